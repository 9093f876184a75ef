"""An android's body and items hold their own figures, so homebrew is known by its name and figures."""

from collections.abc import Iterator

from rules.android.design import Body, Document, Item
from rules.document import HomebrewCopy, HomebrewEquipment

_BODY_KEYS = {name: name for name in Body.model_fields}
_ITEM_KEYS = {"name": "name", "cost": "cost", "weight": "kg"}


def homebrew_item(item: Item, document: Document) -> HomebrewEquipment | None:
    rows = document.house_rules.homebrew.equipment
    return next((row for row in rows if (row.name, row.cost, row.kg) == (item.name, item.cost, item.weight)), None)


def copies(document: Document) -> Iterator[HomebrewCopy]:
    for body in document.house_rules.homebrew.bodies:
        if all(getattr(body, name) == value for name, value in document.design.body):
            yield HomebrewCopy("bodies", body.slug, "body", _BODY_KEYS)
    for index, item in enumerate(document.design.items):
        if row := homebrew_item(item, document):
            yield HomebrewCopy("equipment", row.slug, f"items.{index}", _ITEM_KEYS)
