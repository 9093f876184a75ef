"""Fills in picked items' figures from the weapon table or from homebrew equipment."""

from collections.abc import Mapping
from typing import Any

from rules.android.design import Document, HomebrewGear, Item
from rules.android.rulebook import Book, ListedWeapon

Listing = ListedWeapon | HomebrewGear
# A figure typed on the row replaces the listed one.
WEAPON_FIGURES = ("range", "accuracy", "damage", "damage_type", "shots")


def catalogue(document: Document, book: Book) -> Mapping[str, Listing]:
    """Return every listed weapon and all homebrew equipment, by slug."""
    return {**book.weapons, **{row.slug: row for row in document.house_rules.homebrew.equipment}}


def items_price(document: Document, book: Book) -> int:
    items, prices = document.design.items, document.house_rules.prices
    typed = sum([item.cost for item in items if item.item is None])
    slugs = [item.item for item in items if item.item]
    listed = catalogue(document, book) if slugs else {}
    return typed + sum([prices.get(slug, listed[slug].cost) for slug in slugs])


def with_listed_figures(document: Document, book: Book) -> Document:
    """Return the Document with each picked row's figures written in as if typed, for the rest of the engine to read."""
    design, listed, prices = document.design, catalogue(document, book), document.house_rules.prices
    items = tuple(_fill_from_row(item, listed[item.item], prices) if item.item else item for item in design.items)
    weapons = tuple(row.model_copy(update={"kg": listed[row.item].kg}) if row.item else row for row in design.weapons)
    return document.model_copy(update={"design": design.model_copy(update={"items": items, "weapons": weapons})})


def missing_figures(row: Listing) -> list[str]:
    """Return the names of the figures that a weapon's row lacks, which the player has to type."""
    if isinstance(row, ListedWeapon):
        wanted = () if row.passive else ("range", "accuracy", "damage", *(() if row.one_a_turn else ("shots",)))
    else:
        wanted = ("range", "accuracy", "damage", "shots") if row.weapon else ()
    return [name for name in wanted if getattr(row, name) is None]


def _fill_from_row(item: Item, row: Listing, prices: Mapping[str, int]) -> Item:
    """Return the item with its row's name, price and weight, and any figures that were not typed."""
    nickname = item.name.strip()
    figures: dict[str, Any] = {name: getattr(row, name) for name in WEAPON_FIGURES if getattr(item, name) is None}
    figures |= {
        "name": f"{nickname} ({row.name})" if nickname and nickname != row.name else row.name,
        "cost": prices.get(row.slug, row.cost),
        "weight": row.kg,
    }
    if isinstance(row, HomebrewGear):
        figures |= {"weapon": row.weapon, "provides": item.provides or row.provides}
    else:
        figures["weapon"] = True
    return item.model_copy(update=figures)
