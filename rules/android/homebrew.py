"""Finds the body and the typed items that are copies of homebrew rows: those with a row's name and figures."""

from collections.abc import Iterator

from rules.android.design import Body, Document
from rules.document import HomebrewCopy, HomebrewEquipment

_BODY_KEYS = {name: name for name in Body.model_fields}
_ITEM_KEYS = {"name": "name", "cost": "cost", "weight": "kg"}


def copied_items(document: Document) -> dict[int, HomebrewEquipment]:
    """Return the homebrew row that each typed item is a copy of, by the item's index."""
    # Reversed, so that the first of two equal rows is the one kept.
    rows = {(row.name, row.cost, row.kg): row for row in reversed(document.house_rules.homebrew.equipment)}
    typed = ((index, item) for index, item in enumerate(document.design.items) if item.item is None)
    return {index: row for index, item in typed if (row := rows.get((item.name, item.cost, item.weight)))}


def homebrew_copies(document: Document) -> Iterator[HomebrewCopy]:
    for body in document.house_rules.homebrew.bodies:
        if all(getattr(body, name) == value for name, value in document.design.body):
            yield HomebrewCopy("bodies", body.slug, "body", _BODY_KEYS)
    for index, row in copied_items(document).items():
        yield HomebrewCopy("equipment", row.slug, f"items.{index}", _ITEM_KEYS)
