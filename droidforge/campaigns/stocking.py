"""Laying a pasted list over a campaign's house rules."""

from dataclasses import dataclass
from typing import Any

from droidforge.campaigns.game_rules import new_slug
from droidforge.sheets.listing import folded
from rules.bans import ban_names
from rules.homebrew import name_key, priced_items
from rules.system import AnySystem


@dataclass(frozen=True)
class Stocked:
    """What becomes of one pasted row."""

    item: dict[str, Any]
    # It updates homebrew that the campaign has.
    replaces: bool
    # It has a listed item's name, and so sets that item's price.
    reprices: bool
    banned: bool


def stock(
    items: list[dict[str, Any]], house_rules: dict[str, Any], bans: list[str], system: AnySystem
) -> list[Stocked]:
    """Changes `house_rules` in place. A known name keeps whatever is not pasted."""
    tables, prices = house_rules["homebrew"], house_rules["prices"]
    own = {folded(row["name"]): row for row in tables[system.equipment_table]}
    banned = {name_key(name) for name in ban_names(system, tuple(bans)).values()}
    listed_items, stocked = priced_items(system), []
    for item in items:
        known, listed = own.get(folded(item["name"])), listed_items.get(name_key(item["name"]))
        if listed:
            prices[listed.slug] = item["cost"]
        if known:
            known.update(item)
            prices.pop(known["slug"], None)
        elif not listed:
            tables[system.equipment_table].append({"slug": new_slug(), **item})
        shown = known or ({"name": listed.name, "cost": item["cost"]} if listed else item)
        stocked.append(Stocked(shown, bool(known), bool(listed and not known), name_key(item["name"]) in banned))
    return stocked
