"""What a GM may ban, and where a design uses it. A ban is "<table>:<slug>" or "option:<field>"."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from rules.document import CustomItem, Document
from rules.result import Fix, Problem, fix
from rules.schema.declarations import Declaration, declared, walk
from rules.schema.edits import Edit, edited
from rules.system import AnySystem


def bannable(system: AnySystem) -> dict[str, dict[str, str]]:
    """Return the name of everything that a GM may ban, by heading and then by ban."""
    groups = {
        table.replace("_", " ").capitalize(): {f"{table}:{row.slug}": row.name for row in rows.values()}
        for table in system.bannable
        if (rows := system.book.table(table))
    }
    design = declared(system.document).members()["design"]
    rows_too = [design, *(member.item for member in design.members().values() if member.item and member.item.model)]
    flags = {
        f"option:{name}": member.label
        for group in rows_too
        for name, member in group.members().items()
        if member.kind == "flag"
    }
    return {**groups, "Options": groups.get("Options", {}) | flags} if flags else groups


def ban_names(system: AnySystem, bans: tuple[str, ...]) -> dict[str, str]:
    """Return the display name of each of these bans that the game knows, by ban."""
    return {ban: name for group in bannable(system).values() for ban, name in group.items() if ban in bans}


def with_listed_items(system: AnySystem, bans: Sequence[str]) -> list[str]:
    """Return the bans, and a ban on the listed equipment that each banned row names as its `item`."""
    rows = {f"{table}:{slug}": row for table in system.bannable for slug, row in system.book.table(table).items()}
    items = (getattr(rows.get(ban), "item", "") for ban in bans)
    return list(dict.fromkeys([*bans, *(f"{system.equipment_table}:{item}" for item in items if item)]))


def ban_problems(document: Document, names: dict[str, str]) -> Iterator[Problem]:
    """Yield an error for each place where the design uses one of the named bans."""
    tables = {ban.partition(":")[0] for ban in names}
    for path, declaration, value in walk(declared(type(document.design)), document.design):
        if path.partition(".")[0] in document.design.unused_keys:
            continue
        if declaration.kind == "flag":
            uses = [f"option:{path.rpartition('.')[2]}"] if value else []
        elif declaration.source:
            uses = [f"{declaration.source.table}:{value}"]
        elif declaration.literals and path.endswith((".item", ".feat")):
            # A row with keys of its own names its slug in a Literal.
            uses = [f"{table}:{value}" for table in tables]
        elif isinstance(value, CustomItem):
            # A preset fills one in, and is then known only by its name.
            uses = [ban for ban, name in names.items() if name.casefold() == value.name.strip().casefold()][:1]
        else:
            continue
        for ban in names.keys() & uses:
            message = f"{names[ban]} is banned in this campaign, so it has to go."
            yield Problem(f"ban:{ban}", "error", path, message, fix=_removal(path, value))


def granted_problems(system: AnySystem, document: Document, names: dict[str, str]) -> Iterator[Problem]:
    """Yield an error for each banned row that the droid has through another choice."""
    for ban, path in system.granted(document, system.book) if system.granted else ():
        if ban in names:
            yield Problem(f"ban:{ban}", "error", path, f"{names[ban]} is banned in this campaign, so it has to go.")


def namesake_problems(document: Document, names: dict[str, str]) -> Iterator[Problem]:
    """Yield an error for a typed name with just a banned thing's words, and a warning for one with more besides."""
    banned = {ban: name_words(name) for ban, name in names.items() if not ban.startswith("option:")}
    for path, declaration, value in walk(declared(type(document.design)), document.design) if banned else ():
        name = _typed_name(path, declaration, value)
        if not name or (isinstance(value, CustomItem) and name.casefold() in map(str.casefold, names.values())):
            continue  # `ban_problems` has flagged that custom item.
        words = name_words(name)
        alike = [ban for ban in banned if banned[ban] <= words or name_letters(names[ban]) == name_letters(name)]
        if alike:
            ban = max(alike, key=lambda each: len(banned[each]))
            if words == banned[ban] or name_letters(names[ban]) == name_letters(name):
                message = f"“{name}” is typed, and {names[ban]} is banned in this campaign, so it has to go."
                yield Problem(f"ban-name:{ban}", "error", path, message, fix=_removal(path, value))
            else:
                message = f"“{name}” is named like {names[ban]}, which is banned in this campaign. Ask the GM."
                yield Problem(f"ban-like:{ban}", "warning", path, message)


def name_words(name: str) -> frozenset[str]:
    """Return a name's words, without their order, letter case, punctuation or plural s."""
    return frozenset(word.removesuffix("s") for word in re.findall(r"[^\W_]+", name.casefold())) - {""}


def name_letters(name: str) -> str:
    """Return a name's letters and digits alone, so that "Vibro-blade" matches "Vibroblade"."""
    return re.sub(r"[\W_]", "", name.casefold()).removesuffix("s")


def _typed_name(path: str, declaration: Declaration, value: Any) -> str:
    """Return the name of a priced row that is not picked from a table, or a row that is only a name."""
    if declaration.kind == "text":
        return str(value).strip() if path.rpartition(".")[2].isdigit() else ""
    is_typed = declaration.kind == "group" and hasattr(value, "cost") and getattr(value, "item", None) is None
    return str(getattr(value, "name", "")).strip() if is_typed else ""


def brings_a_ban(system: AnySystem, document: Document, edits: tuple[Edit, ...], names: dict[str, str]) -> bool:
    """Tell whether these edits add something banned. Every choice on offer asks, so most are cleared by text."""
    text = repr(edits)
    if not any(ban.partition(":")[2] in text or name in text for ban, name in names.items()):
        return False
    before, after = (
        len([*ban_problems(each, names), *granted_problems(system, each, names)])
        for each in (document, edited(document, edits))
    )
    return after > before


def _removal(path: str, value: Any) -> Fix | None:
    """Return a fix that removes the banned thing, or None if it needs another choice in its place."""
    if value is True:
        return fix("Turn it off", Edit("set", f"design.{path}", False))
    row = re.fullmatch(
        r"(.*\.\d+)(\.((equipment|weapon)\.item|weapon|custom_item|item|part|option|feat|talent|class))?", path
    )
    return fix("Remove it", Edit("remove", f"design.{row[1]}")) if row else None
