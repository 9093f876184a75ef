"""What a droid carries, and what armor and weapons do for its soak and defense."""

from typing import NamedTuple

from rules.ffg.choices import Choices
from rules.ffg.droid import Droid, Part, add
from rules.ffg.rulebook import Book
from rules.result import Origin


class Item(NamedTuple):
    key: str
    field: str
    name: str
    description: str
    cost: int
    quantity: int
    soak: int
    defense: int
    origin: Origin


def items_of(document: Choices, book: Book) -> list[Item]:
    """Those picked from the table or from homebrew, and then those typed."""
    design, rules, items = document.design, document.house_rules, []
    homebrew = {row.slug: row for row in rules.homebrew.equipment} if design.equipment else {}
    for index, picked in enumerate(design.equipment):
        row = homebrew.get(picked.item) or book.equipment[picked.item]
        origin: Origin = "house" if row.slug in homebrew or row.slug in rules.prices else "rules"
        figures = rules.prices.get(row.slug, row.cost), picked.quantity, row.soak, row.defense
        items.append(Item(f"equipment:{row.slug}", f"equipment.{index}", row.name, row.description, *figures, origin))
    for index, typed in enumerate(design.custom_items):
        figures = typed.cost, typed.quantity, typed.soak, typed.defense
        items.append(Item(f"custom:{typed.name}", f"custom_items.{index}", typed.name, "", *figures, "typed"))
    return items


def wear_armor(droid: Droid, items: list[Item]) -> None:
    """The best soak is added. The best defense stands in for the droid's own, where it is higher."""
    if not items:
        return
    thickest, safest = max(items, key=lambda item: item.soak), max(items, key=lambda item: item.defense)
    if thickest.soak:
        add(droid.stats, "soak", Part(thickest.soak, thickest.name, True, thickest.origin))
    for slug in ("melee_defense", "ranged_defense"):
        if (more := safest.defense - droid.stat(slug)) > 0:
            source = safest.name if more == safest.defense else f"up to the {safest.defense:,} of {safest.name}"
            add(droid.stats, slug, Part(more, source, True, safest.origin))


def parry(droid: Droid) -> None:
    """The best Defensive rating in the table counts. What is typed in a weapon's notes changes no total."""
    rows = [droid.book.weapons[weapon.item] for weapon in droid.document.design.weapons if weapon.item]
    rating, name = max(((row.ranked_qualities.get("defensive", 0), row.name) for row in rows), default=(0, ""))
    if rating:
        add(droid.stats, "melee_defense", Part(rating, f"{name}, Defensive", True))
