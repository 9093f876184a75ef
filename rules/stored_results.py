"""Reads the Results that any release stored. Their prices and figures stand; only their shape is brought up to date."""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from typing import Any

from pydantic import TypeAdapter

from rules.document import Document
from rules.registry import SYSTEMS, evaluate, parse_stored
from rules.result import RESULT, Block, Figure, Result
from rules.sketch import Sketch
from rules.system import AnySystem
from rules.wording import number

Path = tuple[str, ...]
_SKETCH = TypeAdapter(Sketch)
# The formula of a skill with no ranks, to which nothing adds but its ability, size and armor.
_UNTRAINED = re.compile(r"Ranks \+0, \w+ \S+(, (size|armor) \S+)*")


def read_result(stored: Mapping[str, Any], document: Callable[[], Any]) -> Result:
    """Return a stored Result in today's shape. `document` fetches its Document's JSON, which only old ones need."""
    result = RESULT.validate_python(stored)
    result = replace(result, stat_block=tuple(map(_without_blank_bonuses, result.stat_block)))
    if not any("fold" in figure for block in stored["stat_block"] for figure in block["figures"]):
        result = replace(result, stat_block=tuple(map(_with_folds, result.stat_block)))
    if "edition" in stored:
        return result
    # Release 1.0.0 had no `aside`, and put every note that was not essential after the bill.
    blocks = (replace(block, aside=block.style == "notes" and not block.essential) for block in result.stat_block)
    result = replace(result, stat_block=tuple(blocks), sketch=read_sketch(stored["sketch"], document))
    system = SYSTEMS[document()["system"]]
    return system.upgrade_result(result, parse_stored(document()), system.book) if system.upgrade_result else result


def _without_blank_bonuses(block: Block) -> Block:
    """Return the block without what release 1.1.0 printed for a bonus that was not filled in: "+0 (Unnamed)"."""
    if block.title != "Typed bonuses":
        return block
    figures = (replace(figure, value=figure.value.removesuffix(" (Unnamed)")) for figure in block.figures)
    return replace(block, figures=tuple(figure for figure in figures if figure.value != "+0"))


def _with_folds(block: Block) -> Block:
    """Return a block saved before figures had folds, with those that the engines now give."""
    return replace(block, figures=tuple(replace(figure, fold=_fold(block, figure)) for figure in block.figures))


def _fold(block: Block, figure: Figure) -> str:
    """Return a figure's fold. It is told from the Result alone, so that a list of droids need run no engine."""
    if block.title == "Untrained" or (block.title == "Skills" and _UNTRAINED.fullmatch(figure.formula)):
        return "Untrained skills"
    if block.title == "Character" and figure.origin != "typed":
        return "Limbs and programming"
    return "Loads" if block.title == "Loads" else ""


def read_sketch(stored: Mapping[str, Any], document: Callable[[], Any]) -> Sketch:
    """Return a stored Result's Sketch in today's shape, for a page that needs no more of the Result."""
    sketch = _SKETCH.validate_python(stored)
    if not sketch_needs_document(stored):
        return sketch
    todays = evaluate(parse_stored(document())).sketch
    return replace(sketch, limbs=todays.limbs, held=todays.held)


def sketch_needs_document(stored: Mapping[str, Any]) -> bool:
    """Tell whether release 1.0.0 drew a weapon here as an arm. Only the Document can then say how many arms it has."""
    return "held" not in stored and "gun" in stored["limbs"]


def result_for_play(stored: Mapping[str, Any], document: dict[str, Any], system: AnySystem) -> Mapping[str, Any]:
    """Return the stored Result or, if its edition lacks figures that play needs, a fresh one that is never stored."""
    return stored if stored.get("edition", 1) >= system.play.edition else evaluate(parse_stored(document)).as_json()


def in_one_edition(old: tuple[Document, Result], new: tuple[Document, Result]) -> tuple[Result, Result]:
    """Return two Results in the same wording, so that a diff does not take new wording for a change."""
    if old[1].edition == new[1].edition:
        return old[1], new[1]
    before, after = _as_laid_out_today(*old), _as_laid_out_today(*new)
    if before.edition == after.edition:
        return before, after
    # A correction has changed one side since it was saved, so only what both editions state can be compared.
    wording = {problem.key: problem.message for problem in after.problems}
    return _common_part(before, after, wording), _common_part(after, before, wording)


def _as_laid_out_today(document: Document, saved: Result) -> Result:
    """Return today's Result if it has the saved one's totals, prices and problems, or else the saved one."""
    today = evaluate(document)
    return today if _prices_and_problems(saved, today) == _prices_and_problems(today, saved) else saved


def _prices_and_problems(result: Result, other: Result) -> tuple[object, ...]:
    """Return the totals that both Results have, with this one's prices, errors and warnings, for comparing."""
    return (
        _common_totals(result, other),
        {line.key: line.amount for line in result.ledger if line.amount},
        {problem.key: problem.severity for problem in result.problems if problem.severity != "note"},
    )


def _common_part(result: Result, other: Result, wording: dict[str, str]) -> Result:
    """Return a Result cut down to what both editions state."""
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
    """Yield each total with its path. Lists of rows are left out, since an upgrade may have made them."""
    for key, value in totals.items():
        if isinstance(value, dict):
            yield from _flattened(value, (*path, key))
        elif not (isinstance(value, list) and any(isinstance(row, dict) for row in value)):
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
