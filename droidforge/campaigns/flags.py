"""The GM's checking: all that a review asks them to look at."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from droidforge.accounts.keys import hashed
from droidforge.campaigns.models import Campaign, Waiver
from rules.document import Document, field_path
from rules.edits import part_at
from rules.fields import Model
from rules.registry import SYSTEMS
from rules.result import Problem, Result, keyed
from rules.terms import Terms, check
from rules.wording import amount

GRAVEST_FIRST = ("error", "warning", "note")


@dataclass(frozen=True)
class Flag:
    problem: Problem
    # The same for as long as the problem is unchanged.
    mark: str
    waiver: Waiver | None


def flags_of(
    document: Document,
    result: Result,
    terms: Terms,
    campaign: Campaign,
    waivers: Iterable[Waiver] = (),
    of_dice: Iterable[Problem] = (),
) -> list[Flag]:
    problems = [
        *_game_not_allowed(document, campaign),
        *check(document, result, terms),
        *result.problems,
        *of_dice,
        *_typed_lines(result),
        *keyed(_typed_figures(result)),
    ]
    problems.sort(key=lambda problem: GRAVEST_FIRST.index(problem.severity))
    waived = {waiver.mark: waiver for waiver in waivers}
    marks = [mark_of(problem, document) for problem in problems]
    return [Flag(problem, mark, waived.get(mark)) for problem, mark in zip(problems, marks, strict=True)]


def standing(flags: Iterable[Flag]) -> list[Flag]:
    return [flag for flag in flags if flag.waiver is None]


def mark_of(problem: Problem, document: Document) -> str:
    """A message may not say how far a choice goes, so the choice is part of the mark. Its place in a list is not."""
    return hashed(repr((problem.key, problem.message, _choice(document, problem.field))))


def _choice(document: Document, field: str) -> Any:
    value = None
    if field_path(field).startswith("design."):
        with suppress(AttributeError, LookupError, ValueError):
            value = part_at(document, field_path(field))
    if isinstance(value, Model):
        return value.model_dump_json()
    if not isinstance(value, str | int):
        return None
    homebrew = (row for _, rows in document.house_rules.homebrew for row in rows)
    return next((row.model_dump_json() for row in homebrew if row.slug == value), value)


def _game_not_allowed(document: Document, campaign: Campaign) -> Iterator[Problem]:
    if document.system not in campaign.system_slugs:
        yield Problem("game", "error", "", f"This campaign does not use {SYSTEMS[document.system].game} now.")


def _typed_lines(result: Result) -> Iterator[Problem]:
    units = {account.total: account.unit for account in result.accounts}
    for line in result.ledger:
        if line.origin == "typed":
            message = f"Typed by the player: {line.label}, {amount(line.amount, units[line.adds_to])}."
            yield Problem(f"typed:{line.key}", "note", "", message)


def _typed_figures(result: Result) -> Iterator[Problem]:
    for block in result.stat_block:
        if typed := [
            f"{figure.label}: {figure.value.rstrip('.')}" for figure in block.figures if figure.origin == "typed"
        ]:
            message = f"Typed by the player, under {block.title}: {' · '.join(typed)}."
            yield Problem(f"typed-figures:{block.title}", "note", "", message)
