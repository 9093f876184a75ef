"""What a GM may ban, and where a design uses it. A ban is "<table>:<slug>" or "option:<field>"."""

import re
from collections.abc import Iterator
from typing import Any

from rules.declarations import declared, walk
from rules.document import CustomItem, Document
from rules.edits import Edit, edited
from rules.result import Fix, Problem, fix
from rules.system import AnySystem


def bannable(system: AnySystem) -> dict[str, dict[str, str]]:
    """By heading, the name of each ban."""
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
    aliases = system.ban_aliases(system.book) if system.ban_aliases else {}
    meant = {*bans, *(aliases[ban] for ban in bans if ban in aliases)}
    return {ban: name for group in bannable(system).values() for ban, name in group.items() if ban in meant}


def ban_problems(document: Document, names: dict[str, str]) -> Iterator[Problem]:
    tables = {ban.partition(":")[0] for ban in names}
    for path, declaration, value in walk(declared(type(document.design)), document.design):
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


def brings_a_ban(document: Document, edits: tuple[Edit, ...], names: dict[str, str]) -> bool:
    """Asked of every choice on offer, so most are cleared by their text alone."""
    text = repr(edits)
    if not any(ban.partition(":")[2] in text or name in text for ban, name in names.items()):
        return False
    return len(list(ban_problems(edited(document, edits), names))) > len(list(ban_problems(document, names)))


def _removal(path: str, value: Any) -> Fix | None:
    """None for one choice among several, which needs another in its place."""
    if value is True:
        return fix("Turn it off", Edit("set", f"design.{path}", False))
    row = re.fullmatch(r"(.*\.\d+)(\.((equipment|weapon)\.item|custom_item|item|part|option|feat|class))?", path)
    return fix("Remove it", Edit("remove", f"design.{row[1]}")) if row else None
