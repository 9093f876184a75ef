"""Which homebrew a design uses, and giving it another set of house rules without losing any."""

import re
from collections.abc import Iterator
from typing import Any

from rules.document import Document
from rules.registry import SYSTEMS, parse_stored
from rules.rulebook import Row
from rules.schema.declarations import declared, walk
from rules.schema.edits import Edit, edited
from rules.schema.validation import validate
from rules.system import AnySystem


def homebrew_in_use(document: Document) -> Iterator[tuple[str, str, Any]]:
    """Yield each homebrew row that the design uses, as its table, the field that uses it, and the row."""
    own = [(table, row) for table, rows in document.house_rules.homebrew for row in rows]
    if not own:
        return
    used = {(copy.table, copy.slug): copy.field for copy in SYSTEMS[document.system].homebrew_copies(document)}
    for path, declaration, value in walk(declared(type(document.design)), document.design):
        if declaration.source:
            used.setdefault((declaration.source.homebrew, value), path)
        elif declaration.key and declaration.key.source:
            used.update({(declaration.key.source.homebrew, slug): path for slug in value})
    yield from ((table, used[table, row.slug], row) for table, row in own if (table, row.slug) in used)


def homebrew_needed(document: Document) -> list[tuple[str, Any]]:
    """Return the table and row of the homebrew that the design uses, or used when it was bought."""
    stages = [document, document.as_bought()] if document.stock else [document]
    return [*{(table, row.slug): (table, row) for each in stages for table, _, row in homebrew_in_use(each)}.values()]


def homebrew_lacking(document: Document, house_rules: dict[str, Any]) -> Iterator[tuple[str, str, Any]]:
    """Yield the homebrew in use that these house rules do not have."""
    held = homebrew_rows(house_rules)
    return ((table, field, row) for table, field, row in homebrew_in_use(document) if (table, row.slug) not in held)


def homebrew_rows(house_rules: dict[str, Any]) -> dict[tuple[str, str], dict[str, Any]]:
    """Return the house rules' homebrew rows, by table and slug."""
    return {(table, row["slug"]): row for table, rows in house_rules.get("homebrew", {}).items() for row in rows}


def name_key(name: str) -> str:
    """Return a name without its letter case, spaces and punctuation."""
    return re.sub(r"\W", "", name.casefold())


def priced_items(system: AnySystem) -> dict[str, Row]:
    """Return the listed rows that the house rule `prices` can reprice, by `name_key`."""
    key = declared(system.document).members()["house_rules"].members()["prices"].key
    rows = system.book.table(key.source.table) if key and key.source else {}
    return {name_key(row.name): row for row in rows.values()}


def with_house_rules(document: Document, house_rules: dict[str, Any]) -> Document:
    """Return the Document under these house rules, keeping any homebrew that it uses and they lack."""
    system = SYSTEMS[document.system]
    # Rules that an earlier release stored lack the keys added since.
    house_rules = validate(type(document.house_rules), house_rules, system.book, stored=True).model_dump(mode="json")
    rows = homebrew_rows(house_rules)
    homebrew = {table: list(held) for table, held in house_rules.get("homebrew", {}).items()}
    for table, row in homebrew_needed(document):
        if (table, row.slug) not in rows:
            homebrew.setdefault(table, []).append(row.model_dump(mode="json"))
    designs = {"design": document} | ({"stock.design": document.as_bought()} if document.stock else {})
    edits = [
        Edit("set", f"{path}.{copy.field}.{key}", rows[copy.table, copy.slug][row_key])
        for path, stage in designs.items()
        for copy in system.homebrew_copies(stage)
        if (copy.table, copy.slug) in rows
        for key, row_key in copy.keys.items()
    ]
    return parse_stored(edited(document.as_json(), edits) | {"house_rules": house_rules | {"homebrew": homebrew}})
