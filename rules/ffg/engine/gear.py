"""What a droid carries, its price, and what armor and weapons do for its soak and defense."""

from collections.abc import Iterator
from typing import NamedTuple

from rules.ffg.design import Document
from rules.ffg.engine.droid import Droid, FittedTerm, add_term
from rules.ffg.engine.weapons import WeaponProfile
from rules.ffg.rulebook import Book
from rules.result import Line, Origin
from rules.wording import times

DEFENSE_QUALITIES = {"melee_defense": "defensive", "ranged_defense": "deflection"}


class GearItem(NamedTuple):
    key: str
    field: str
    name: str
    description: str
    cost: int
    quantity: int
    soak: int
    defense: int
    origin: Origin


def items_of(document: Document, book: Book) -> list[GearItem]:
    """Return the design's gear: what was picked from the table or from homebrew, and then what was typed."""
    design, rules, items = document.design, document.house_rules, []
    homebrew = {row.slug: row for row in rules.homebrew.equipment} if design.equipment else {}
    for index, picked in enumerate(design.equipment):
        row = homebrew.get(picked.item) or book.equipment[picked.item]
        origin: Origin = "house" if row.slug in homebrew or row.slug in rules.prices else "rules"
        figures = rules.prices.get(row.slug, row.cost), picked.quantity, row.soak, row.defense
        key, field = f"equipment:{row.slug}", f"equipment.{index}"
        items.append(GearItem(key, field, row.name, row.description, *figures, origin))
    for index, typed in enumerate(design.custom_items):
        figures = typed.cost, typed.quantity, typed.soak, typed.defense
        items.append(GearItem(f"custom:{typed.name}", f"custom_items.{index}", typed.name, "", *figures, "typed"))
    return items


def gear_price(document: Document, book: Book) -> int:
    return sum([item.quantity * item.cost for item in items_of(document, book)])


def gear_lines(document: Document, book: Book) -> Iterator[Line]:
    for item in items_of(document, book):
        label, formula = times(item.name, item.quantity), f"{item.quantity:,} × {item.cost:,}"
        yield Line(item.key, "Gear", label, formula, item.quantity * item.cost, item.field, "gear", origin=item.origin)


def wear_armor(droid: Droid, items: list[GearItem]) -> None:
    """Add the best soak among the items, and raise each defense to the best among them."""
    if not items:
        return
    thickest, safest = max(items, key=lambda item: item.soak), max(items, key=lambda item: item.defense)
    if thickest.soak:
        add_term(droid.stats, "soak", FittedTerm(thickest.name, thickest.soak, thickest.origin))
    for slug in ("melee_defense", "ranged_defense"):
        if (more := safest.defense - droid.stat(slug)) > 0:
            source = safest.name if more == safest.defense else f"up to the {safest.defense:,} of {safest.name}"
            add_term(droid.stats, slug, FittedTerm(source, more, safest.origin))


def add_weapon_defense(droid: Droid, weapons: list[WeaponProfile]) -> None:
    """Add the best Defensive rating to melee defense and the best Deflection to ranged, up to their limit."""
    top = droid.book.constants.top_wielded_defense
    for slug, quality in DEFENSE_QUALITIES.items() if weapons else ():
        best = max(weapons, key=lambda weapon: weapon.rating(quality))
        if (more := min(best.rating(quality), top - droid.stat(slug))) > 0:
            limit = f", to at most {top}" if more < best.rating(quality) else ""
            listed = best.item and quality in droid.book.weapons[best.item].ranked_qualities
            source = f"{best.name}, {droid.book.qualities[quality].name}{limit}"
            add_term(droid.stats, slug, FittedTerm(source, more, "rules" if listed else "typed"))
