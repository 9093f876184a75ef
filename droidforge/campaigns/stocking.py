"""Laying a pasted list over a campaign's house rules."""

from dataclasses import dataclass
from typing import Any

from droidforge.campaigns.game_rules import new_slug
from droidforge.campaigns.pasted.columns import Fields
from droidforge.campaigns.pasted.rows import BY_FACTOR, Row, fields_of
from droidforge.sheets.listing import folded
from rules.bans import ban_names
from rules.homebrew import name_key, priced_items
from rules.system import AnySystem
from rules.wording import number

RESTRICTED = "Restricted."


@dataclass(frozen=True)
class Stocked:
    """What becomes of one pasted row."""

    row: Row
    item: dict[str, Any]
    # Its weight and the game's own figures, in words.
    figures: list[str]
    # It updates homebrew that the campaign has.
    replaces: bool
    # It has a listed item's name, and so sets that item's price.
    reprices: bool
    banned: bool


def stock(rows: list[Row], house_rules: dict[str, Any], bans: list[str], system: AnySystem) -> list[Stocked]:
    """Changes `house_rules` in place, but for rows that are left out. A known name keeps whatever is not pasted."""
    table, prices = house_rules["homebrew"][system.equipment_table], house_rules["prices"]
    own = {folded(item["name"]): item for item in table}
    banned = {name_key(name) for name in ban_names(system, tuple(bans)).values()}
    listed_items, fields, stocked = priced_items(system), fields_of(system), []
    for row in rows:
        name, cost = row.item["name"], row.item["cost"]
        known, listed = own.get(folded(name)), listed_items.get(name_key(name))
        item = _described((known or {"slug": new_slug()}) | row.item)
        if listed and not known:
            item = {"name": listed.name, "cost": cost, BY_FACTOR: getattr(listed, BY_FACTOR, False)}
        reprices = bool(listed and not known)
        stocked.append(Stocked(row, item, _figures(item, fields), bool(known), reprices, name_key(name) in banned))
        if row.left_out:
            continue
        if listed:
            prices[listed.slug] = cost
        if known:
            known.update(item)
            prices.pop(known["slug"], None)
        elif not listed:
            table.append(item)
    return stocked


def _described(item: dict[str, Any]) -> dict[str, Any]:
    """Homebrew equipment has no flag for (R), so its description says it."""
    if item.pop("restricted", False) and RESTRICTED not in item.get("description", ""):
        item["description"] = f"{RESTRICTED} {item.get('description', '')}".strip()
    return item


def _figures(item: dict[str, Any], fields: Fields) -> list[str]:
    figures = []
    for name, declaration in fields.items():
        if name in ("name", "description", "cost", BY_FACTOR) or not (value := item.get(name)):
            continue
        if declaration.kind in ("whole", "weight"):
            in_kg = declaration.label.endswith("(kg)")
            figures.append(f"{number(value)} kg" if in_kg else f"{declaration.label} {number(value)}")
        else:
            figures.append(declaration.label if value is True else f"{declaration.label} {value}")
    return figures
