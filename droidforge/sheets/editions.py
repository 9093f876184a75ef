"""Makes Results of two editions of a game's stat block comparable, so that new wording is not taken for a change."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from rules.document import Document
from rules.registry import SYSTEMS
from rules.result import Block, Figure, Result
from rules.wording import number

Path = tuple[str, ...]


def in_one_edition(old: tuple[Document, Result], new: tuple[Document, Result]) -> tuple[Result, Result]:
    if old[1].edition == new[1].edition:
        return old[1], new[1]
    before, after = _as_laid_out_today(*old), _as_laid_out_today(*new)
    if before.edition == after.edition:
        return before, after
    # A correction has changed one side since it was saved, so only what both editions state can be compared.
    wording = {problem.key: problem.message for problem in after.problems}
    return _common_part(before, after, wording), _common_part(after, before, wording)


def _as_laid_out_today(document: Document, saved: Result) -> Result:
    """Today's Result, if it has the saved one's totals, prices, errors and warnings. Otherwise the saved one."""
    today = SYSTEMS[document.system].evaluate(document)
    return today if _substance(saved, today) == _substance(today, saved) else saved


def _substance(result: Result, other: Result) -> tuple[object, ...]:
    return (
        _common_totals(result, other),
        {line.key: line.amount for line in result.ledger if line.amount},
        {problem.key: problem.severity for problem in result.problems if problem.severity != "note"},
    )


def _common_part(result: Result, other: Result, wording: dict[str, str]) -> Result:
    accounts = {account.total for account in result.accounts}
    figures = tuple(
        Figure(": ".join(part.replace("_", " ").replace("-", " ") for part in path).capitalize(), _in_words(value))
        for path, value in _common_totals(result, other).items()
        if path[0] not in accounts
    )
    problems = (problem for problem in result.problems if problem.severity != "note")
    return replace(
        result,
        ledger=tuple(line for line in result.ledger if line.amount),
        problems=tuple(replace(problem, message=wording.get(problem.key, problem.message)) for problem in problems),
        stat_block=(Block("Totals", "rows", figures),),
        meters=(),
    )


def _common_totals(result: Result, other: Result) -> dict[Path, Any]:
    theirs = dict(_flattened(other.totals))
    return {path: value for path, value in _flattened(result.totals) if path in theirs}


def _flattened(totals: dict[str, Any], path: Path = ()) -> Iterator[tuple[Path, Any]]:
    for key, value in totals.items():
        if isinstance(value, dict):
            yield from _flattened(value, (*path, key))
        else:
            yield (*path, key), value


def _in_words(value: object) -> str:
    match value:
        case bool():
            return "Yes" if value else "No"
        case int() | float():
            return number(round(value, 4))
        case list():
            return ", ".join(map(_in_words, value)) or "none"
    return "none" if value is None else str(value)
