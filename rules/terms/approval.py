"""Tells which changes to a droid keep its approval, and which house rules apply to it once approved."""

from contextlib import suppress
from typing import Any

from rules.document import Document
from rules.registry import SYSTEMS, parse_stored
from rules.result import Result
from rules.schema.declarations import declared, walk
from rules.schema.edits import Edit, edited, part_at
from rules.schema.row_ids import without_ids
from rules.schema.validation import MalformedError, validate
from rules.terms.homebrew import homebrew_needed, homebrew_rows


def only_play_differs(old: Document, new: Document) -> bool:
    """Return whether design and stock are unchanged, except for play fields and entries added to the play log."""
    system, before, after = SYSTEMS[old.system], without_ids(old.as_json()), without_ids(new.as_json())
    back = [Edit("set", path, part_at(before, path)) for path in system.play_fields]
    if log := system.play_log:
        back.append(Edit("set", log, part_at(after, log)[: len(part_at(before, log))]))
    return bool(edited(after, back)["design"] == before["design"] and after.get("stock") == before.get("stock"))


def play_values(document: Document) -> dict[str, str]:
    """Return the value of each of the game's play fields, by its label."""
    paths = SYSTEMS[document.system].play_fields
    parts = walk(declared(type(document.design)), document.design, "design.") if paths else ()
    return {declaration.label: str(value) for path, declaration, value in parts if path in paths}


def log_of(document: Document) -> list[Any]:
    """Return the entries of the droid's play log, or none if its game has no log."""
    log = SYSTEMS[document.system].play_log
    return list(part_at(document, log)) if log else []


def describe_log(result: Result, system_slug: str) -> list[str]:
    """Return a line of text for each entry in the droid's play log, or none if its game has no log."""
    log = SYSTEMS[system_slug].play_log
    return list(result.details[log.rpartition(".")[2]]) if log else []


def rules_in_play(document: Document, todays: dict[str, Any]) -> dict[str, Any]:
    """Return today's house rules, less each change that would alter this droid.

    So an approved droid keeps its figures, and still buys at today's prices and from today's homebrew.
    """
    system = SYSTEMS[document.system]
    todays = validate(type(document.house_rules), todays, system.book, stored=True).model_dump(mode="json")
    rows = homebrew_rows(todays)
    rows |= {(table, row.slug): row.model_dump(mode="json") for table, row in homebrew_needed(document)}
    homebrew = {table: [row for (of, _), row in rows.items() if of == table] for table in todays["homebrew"]}
    figures = _figures(system.evaluate(document))

    def leaves_it_alone(house_rules: dict[str, Any]) -> bool:
        with suppress(MalformedError):
            return _figures(system.evaluate(parse_stored(document.as_json() | {"house_rules": house_rules}))) == figures
        return False

    if leaves_it_alone(todays | {"homebrew": homebrew}):
        return todays | {"homebrew": homebrew}
    own = document.house_rules.model_dump(mode="json")
    gone = {slug for _, slug in homebrew_rows(own)} - {slug for _, slug in rows}
    taken = own | {"prices": {slug: price for slug, price in own["prices"].items() if slug not in gone}}
    # A table at a time, since some act on a droid that names none of their rows.
    tables = [Edit("set", f"homebrew.{table}", held) for table, held in homebrew.items()]
    for change in (*tables, *_changes(taken, todays)):
        if leaves_it_alone(candidate := edited(taken, [change])):
            taken = candidate
    return taken


def _changes(own: dict[str, Any], todays: dict[str, Any]) -> list[Edit]:
    """Return an edit for each setting and price in which today's house rules differ from `own`, homebrew aside."""
    names = [name for name in own if name not in ("homebrew", "prices")]
    old, new = own["prices"], todays["prices"]
    return [
        *(Edit("set", name, todays[name]) for name in names if own[name] != todays[name]),
        *(Edit("set", f"prices.{slug}", price) for slug, price in new.items() if old.get(slug) != price),
        *(Edit("remove", f"prices.{slug}") for slug in old if slug not in new),
    ]


def _figures(result: Result) -> object:
    """Return a Result's totals, prices and problems, for comparing with another's."""
    problems = [(problem.key, problem.message) for problem in result.problems]
    return result.totals, [(line.key, line.amount) for line in result.ledger], problems
