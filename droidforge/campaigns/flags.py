"""The GM's checking: all that a review asks them to look at."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from droidforge.campaigns.models import Campaign, Waiver
from rules.document import Document
from rules.marks import mark_of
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
