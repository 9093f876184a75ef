"""Merges a pasted list's items into a campaign's house rules."""

from dataclasses import dataclass
from typing import Any

from droidforge.campaigns.house_rules.price_lists.catalog import ListedName, find_listed, similar_listed_name
from droidforge.campaigns.house_rules.price_lists.columns import Fields
from droidforge.campaigns.house_rules.price_lists.rows import BY_FACTOR, PastedRow, fields_of
from droidforge.library.search import fold_text
from droidforge.sheets.new_ids import new_slug
from rules.system import AnySystem
from rules.terms.bans import ban_names
from rules.terms.homebrew import name_key
from rules.wording import number

RESTRICTED = "Restricted."


@dataclass(frozen=True)
class MergedRow:
    """What becomes of one pasted row."""

    row: PastedRow
    item: dict[str, Any]
    # Its weight and the game's own figures, in words.
    figures: list[str]
    # It updates homebrew that the campaign has.
    replaces: bool
    # It has a listed item's name, and so sets that item's price.
    reprices: bool
    banned: bool
    # The name of something listed that new homebrew could be taken for.
    similar: str


def merge_rows(
    rows: list[PastedRow], house_rules: dict[str, Any], bans: list[str], system: AnySystem
) -> list[MergedRow]:
    """Merge the rows that are not left out into `house_rules`, in place, and return what becomes of each.

    A row that cannot be merged is given a fault. An item that the campaign has keeps whatever is not pasted.
    """
    table, prices = house_rules["homebrew"][system.equipment_table], house_rules["prices"]
    own = {fold_text(item["name"]): item for item in table}
    homebrew = {fold_text(item["name"]) for items in house_rules["homebrew"].values() for item in items}
    banned = {name_key(name) for name in ban_names(system, tuple(bans)).values()}
    fields, stocked = fields_of(system), []
    repriced: set[str] = set()
    for row in rows:
        name, cost = row.item["name"], row.item["cost"]
        known, listed = own.get(fold_text(name)), find_listed(name, system)
        if not known and (fault := _name_clash(row.item, listed, homebrew, repriced)):
            row.fault = f"Row {row.number}: {fault}."
            continue
        priced = listed.priced if listed else None
        item = _mark_restricted((known or {"slug": new_slug()}) | row.item)
        if priced and not known:
            item = {"name": priced.name, "cost": cost, BY_FACTOR: getattr(priced, BY_FACTOR, False)}
        reprices = bool(priced and not known)
        similar = "" if reprices else similar_listed_name(name, system)
        is_banned = name_key(item["name"]) in banned
        stocked.append(MergedRow(row, item, _describe_figures(item, fields), bool(known), reprices, is_banned, similar))
        if row.left_out:
            continue
        if priced:
            prices[priced.slug] = cost
            repriced.add(priced.slug)
        if known:
            known.update(item)
            prices.pop(known["slug"], None)
        elif not priced:
            table.append(item)
    return stocked


def _name_clash(item: dict[str, Any], listed: ListedName | None, homebrew: set[str], repriced: set[str]) -> str:
    """Return why a row can neither be new homebrew nor set the price of what has its name."""
    if fold_text(item["name"]) in homebrew:
        return f"“{item['name']}” is homebrew of another kind. Change it on the rules page, or use another name"
    if listed is None:
        return ""
    if listed.priced is None:
        return (
            f"the game already has “{listed.name}”, and a list cannot set its price. "
            "A new item of that name would do nothing, so leave it out or rename it"
        )
    if listed.priced.slug in repriced:
        return f"an earlier row sets the price of “{listed.name}”"
    if item.get(BY_FACTOR) and not getattr(listed.priced, BY_FACTOR, False):
        return f"the listed “{listed.name}” has one price at every size, so write it without the cost factor"
    return ""


def _mark_restricted(item: dict[str, Any]) -> dict[str, Any]:
    """Move an item's restricted mark into its description, since homebrew has no field for it."""
    if item.pop("restricted", False) and RESTRICTED not in item.get("description", ""):
        item["description"] = f"{RESTRICTED} {item.get('description', '')}".strip()
    return item


def _describe_figures(item: dict[str, Any], fields: Fields) -> list[str]:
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
