"""Reads what is asked of the solver, and names whatever it cannot use."""

from collections.abc import Iterable
from decimal import Decimal
from difflib import get_close_matches
from typing import Annotated

from pydantic import Field

from rules.bans import bannable
from rules.document import Document
from rules.fields import MAX_AMOUNT, Amount, Flag, Map, Model, Rows, Text
from rules.registry import SYSTEMS, parse
from rules.solver.games import has_solver, labels_by_path, solvable
from rules.solver.space import Wishes
from rules.validation import MalformedError, validate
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
    if not has_solver(system):
        games = listed((slug for slug, each in SYSTEMS.items() if has_solver(each)), "or")
        raise MalformedError({"document.system": f"is {system.slug}, which has no solver; it must be {games}"})
    asked = validate(Asked, data, system.book)
    goals, what = solvable(system).goals(document, system.book), "no figure that the solver can raise"
    bans = [ban for group in bannable(system).values() for ban in group]
    faults = {
        "maximise": _unknown([] if asked.maximise is None else [asked.maximise], goals, what),
        "at_least": _unknown(asked.at_least, goals, what),
        "keep": _unknown(asked.keep, _paths(document, goals) if asked.keep else (), "no path in this Document"),
        "avoid": _unknown(asked.avoid, bans, "nothing that can be ruled out"),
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


def _paths(document: Document, goals: Iterable[str]) -> list[str]:
    """A skill can be locked at no ranks, though the design's map then lacks it."""
    paths = labels_by_path(document)
    return [*paths, *(f"design.{goal}" for goal in goals if f"design.{goal.rpartition('.')[0]}" in paths)]


def _unknown(names: Iterable[str], known: Iterable[str], what: str) -> str:
    choices = list(known)
    for name in names:
        if name not in choices:
            nearest = get_close_matches(name, choices, 3, 0)
            return f"names “{name}”, which is {what}; the nearest are {listed(nearest)}"
    return ""
