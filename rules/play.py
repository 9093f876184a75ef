"""A droid in play: which changes are only its record, and which house rules it goes on under."""

from contextlib import suppress
from typing import Any

from rules.document import Document
from rules.edits import Edit, edited, part_at
from rules.homebrew import homebrew_in_use, homebrew_rows
from rules.registry import SYSTEMS, parse_stored
from rules.result import Result
from rules.validation import MalformedError, validate


def only_play_differs(old: Document, new: Document) -> bool:
    """The designs are the same, bar the game's play fields and entries added to its log."""
    system, before, after = SYSTEMS[old.system], old.as_json(), new.as_json()
    back = [Edit("set", path, part_at(before, path)) for path in system.play_fields]
    if log := system.play_log:
        back.append(Edit("set", log, part_at(after, log)[: len(part_at(before, log))]))
    return bool(edited(after, back)["design"] == before["design"])


def log_of(document: Document) -> list[Any]:
    """The entries of the game's log, if it keeps one."""
    log = SYSTEMS[document.system].play_log
    return list(part_at(document, log)) if log else []


def logged(result: Result, system_slug: str) -> list[str]:
    """Each entry of the log in words."""
    log = SYSTEMS[system_slug].play_log
    return list(result.details[log.rpartition(".")[2]]) if log else []


def rules_in_play(document: Document, todays: dict[str, Any]) -> dict[str, Any]:
    """Today's house rules, less each change that would alter this droid.

    So an approved droid keeps its figures, and still buys at today's prices and from today's homebrew.
    """
    system = SYSTEMS[document.system]
    todays = validate(type(document.house_rules), todays, system.book, stored=True).model_dump(mode="json")
    rows = homebrew_rows(todays)
    rows |= {(table, row.slug): row.model_dump(mode="json") for table, _, row in homebrew_in_use(document)}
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
    """One for each house rule and each price that differs."""
    rules = [
        Edit("set", name, todays[name])
        for name in own
        if name not in ("homebrew", "prices") and own[name] != todays[name]
    ]
    prices = [
        Edit("set", f"prices.{slug}", new) for slug, new in todays["prices"].items() if own["prices"].get(slug) != new
    ]
    return [
        *rules,
        *prices,
        *(Edit("remove", f"prices.{slug}") for slug in own["prices"] if slug not in todays["prices"]),
    ]


def _figures(result: Result) -> object:
    problems = [(problem.key, problem.message) for problem in result.problems]
    return result.totals, [(line.key, line.amount) for line in result.ledger], problems
