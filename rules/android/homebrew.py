"""A body, or a typed item, that has a homebrew row's name and figures is a copy of that row."""

from collections.abc import Iterator
from decimal import Decimal

from rules.android.design import Body, Document, Item
from rules.document import HomebrewCopy, HomebrewEquipment

_BODY_KEYS = {name: name for name in Body.model_fields}
_ITEM_KEYS = {"name": "name", "cost": "cost", "weight": "kg"}


def homebrew_item(item: Item, document: Document) -> HomebrewEquipment | None:
    return _by_figures(document).get((item.name, item.cost, item.weight))


def copied_items(document: Document) -> dict[int, HomebrewEquipment]:
    """By its place in `items`, the row that each typed item is a copy of."""
    rows = _by_figures(document)
    typed = ((index, item) for index, item in enumerate(document.design.items) if item.item is None)
    return {index: row for index, item in typed if (row := rows.get((item.name, item.cost, item.weight)))}


def copies(document: Document) -> Iterator[HomebrewCopy]:
    for body in document.house_rules.homebrew.bodies:
        if all(getattr(body, name) == value for name, value in document.design.body):
            yield HomebrewCopy("bodies", body.slug, "body", _BODY_KEYS)
    for index, row in copied_items(document).items():
        yield HomebrewCopy("equipment", row.slug, f"items.{index}", _ITEM_KEYS)


def _by_figures(document: Document) -> dict[tuple[str, int, Decimal], HomebrewEquipment]:
    # Reversed, so that the first of two equal rows is the one kept.
    return {(row.name, row.cost, row.kg): row for row in reversed(document.house_rules.homebrew.equipment)}
