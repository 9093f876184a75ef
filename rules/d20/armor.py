"""Armor and shields. Of each, only the strongest counts."""

from rules.d20.rulebook import Armor, Shield
from rules.d20.service import Droid


def armor_of(droid: Droid) -> Armor | None:
    fitted = [row for row in droid.book.armor.values() if droid.has(row.item)]
    return max(fitted, key=lambda row: row.damage_reduction, default=None)


def shield_of(droid: Droid) -> Shield | None:
    fitted = [row for row in droid.book.shields.values() if droid.has(row.slug)]
    return max(fitted, key=lambda row: row.damage_reduction, default=None)
