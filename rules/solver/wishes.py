"""Reads what is asked of the solver, names whatever it cannot use, and names what is locked."""

from collections.abc import Iterable
from decimal import Decimal
from difflib import get_close_matches
from typing import Annotated

from pydantic import Field

from rules.document import Document
from rules.fields import MAX_AMOUNT, Amount, Flag, Map, Model, Rows, Text
from rules.registry import SYSTEMS, parse
from rules.schema.declarations import declared, walk
from rules.schema.validation import MalformedError, validate
from rules.solver.space import Solvable, Wishes
from rules.system import AnySystem
from rules.terms.bans import bannable
from rules.wording import listed

MOST_MINIMUMS = 8


class Asked(Model):
    budget: Amount | None = Field(None, description="Null is the Document's own, if it has one.")
    maximise: Text | None = Field(None, description="A path in `totals`. Null asks for the cheapest.")
    at_least: Map[Text, Annotated[float, Field(strict=True, ge=-MAX_AMOUNT, le=MAX_AMOUNT)]] = {}
    keep: Rows[Text] = Field((), description="Paths in the Document, such as `design.size`.")
    avoid: Rows[Text] = Field((), description="Bans, such as `option:limited`.")
    playable: Flag = Field(False, description="Leaves out the savings that spoil a droid as a character.")
    allow_cautions: Flag = Field(False, description="Lets in sizes and levels that need a GM's leave.")


def read_request(data: object) -> tuple[Document, Wishes]:
    """Return the Document and Wishes in a request's JSON, or raise MalformedError."""
    if not isinstance(data, dict) or "document" not in data:
        raise MalformedError({"document": "is required, in a JSON object"})
    try:
        document = parse(data["document"])
    except MalformedError as error:
        faults = {f"document.{field}".rstrip("."): fault for field, fault in error.faults.items()}
        raise type(error)(faults) from None
    return document, read_wishes(document, {key: value for key, value in data.items() if key != "document"})


def read_wishes(document: Document, data: object) -> Wishes:
    system = SYSTEMS[document.system]
    if not system.solver:
        games = listed((slug for slug, each in SYSTEMS.items() if each.solver), "or")
        raise MalformedError({"document.system": f"is {system.slug}, which has no solver; it must be {games}"})
    asked = validate(Asked, data, system.book)
    goals, what = system.solver.goals(document, system.book), "no figure that the solver can raise"
    bans = [ban for group in bannable(system).values() for ban in group]
    lockable = _lockable_paths(document, goals) if asked.keep else ()
    faults = {
        "maximise": _unknown_name_fault([] if asked.maximise is None else [asked.maximise], goals, what),
        "at_least": _unknown_name_fault(asked.at_least, goals, what),
        "keep": _unknown_name_fault(asked.keep, lockable, "no path in this Document"),
        "avoid": _unknown_name_fault(asked.avoid, bans, "nothing that can be ruled out"),
    }
    if len(asked.at_least) > MOST_MINIMUMS:
        faults["at_least"] = f"has {len(asked.at_least)} minimums, and the limit is {MOST_MINIMUMS}"
    if any(faults.values()):
        raise MalformedError({field: fault for field, fault in faults.items() if fault})
    return Wishes(
        document.budget if asked.budget is None else asked.budget,
        asked.maximise,
        {path: Decimal(str(least)) for path, least in asked.at_least.items()},
        tuple(dict.fromkeys(asked.keep)),
        tuple(dict.fromkeys(asked.avoid)),
        asked.playable,
        asked.allow_cautions,
    )


def _lockable_paths(document: Document, goals: Iterable[str]) -> list[str]:
    """Return the paths that can be locked. A skill can be, at no ranks, though the design's map then lacks it."""
    paths = labels_by_path(document)
    return [*paths, *(f"design.{goal}" for goal in goals if f"design.{goal.rpartition('.')[0]}" in paths)]


def _unknown_name_fault(names: Iterable[str], known: Iterable[str], what: str) -> str:
    choices = list(known)
    for name in names:
        if name not in choices:
            nearest = get_close_matches(name, choices, 3, 0)
            return f"names “{name}”, which is {what}; the nearest are {listed(nearest)}"
    return ""


def solvable(system: AnySystem) -> Solvable:
    """Return the solver of a game that is known to have one."""
    assert system.solver
    return system.solver


def labels_by_path(document: Document) -> dict[str, str]:
    return {path: declaration.label for path, declaration, _ in walk(declared(type(document)), document)}


def lock_name(document: Document, path: str) -> str:
    """Return the name under which the user sees the lock on this path."""
    system = SYSTEMS[document.system]
    names = (name for name, paths in solvable(system).locks(document, system.book).items() if path in paths)
    return next(names, "") or labels_by_path(document).get(path) or "what is locked"
