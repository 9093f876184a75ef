"""The sets of rules that a droid can be priced by. Each is a few house rules, and perhaps a budget."""

from collections.abc import Mapping
from typing import NamedTuple

from rules.drone.design import Document
from rules.drone.rulebook import Book


class Pricing(NamedTuple):
    slug: str
    name: str
    description: str
    biped_factor: int
    free_locomotion: bool
    free_parts: Mapping[str, int]
    budget: int | None


SAGA = Pricing("saga", "Saga Edition", "Two legs cost no extra, and nothing is free.", 1, False, {}, None)
VARIANT = Pricing("variant", "Fan variant for drones", "Two legs cost four times the price.", 4, False, {}, None)


def pricings(document: Document, book: Book) -> list[tuple[Pricing, bool]]:
    """Return each set of rules, and whether the Document's house rules are that set."""
    rules = document.house_rules
    held = rules.biped_factor, rules.free_locomotion, dict(rules.free_parts)
    return [(each, held == (each.biped_factor, each.free_locomotion, dict(each.free_parts))) for each in _all(book)]


def price_by(document: Document, book: Book, slug: str) -> Document:
    """Return the Document under the set of rules with this slug. A budget that the user chose is kept."""
    chosen = next((each for each in _all(book) if each.slug == slug), None)
    if chosen is None:
        return document
    was = next((each for each, is_chosen in pricings(document, book) if is_chosen), VARIANT)
    rules = {name: getattr(chosen, name) for name in ("biped_factor", "free_locomotion")}
    house_rules = document.house_rules.model_copy(update=rules | {"free_parts": dict(chosen.free_parts)})
    budget = chosen.budget if document.budget in (None, was.budget) else document.budget
    return document.model_copy(update={"house_rules": house_rules, "budget": budget})


def _all(book: Book) -> list[Pricing]:
    presets = [Pricing(*(getattr(preset, name) for name in Pricing._fields)) for preset in book.presets.values()]
    return [*presets, SAGA, VARIANT]
