"""The one comparison of two droids of a game. History, comparison, review and table updates all show it."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from droidforge.sheets.choices import ROW, Entries, choices_of
from droidforge.sheets.editions import in_one_edition
from rules.document import Document
from rules.result import Result
from rules.wording import amount, signed


class Change(NamedTuple):
    """`before` or `after` is None where that side has no such entry."""

    label: str
    before: str | None
    after: str | None
    by: str = ""

    @property
    def differs(self) -> bool:
        return self.before != self.after


@dataclass(frozen=True)
class Diff:
    choices: list[Change]
    lines: list[Change]
    totals: list[Change]
    figures: list[Change]
    problems: list[Change]
    cost_step: int = 0

    @property
    def parts(self) -> list[tuple[str, list[Change]]]:
        named = {
            "Totals": self.totals,
            "Choices": self.choices,
            "Bill": self.lines,
            "Stat block": self.figures,
            "Problems": self.problems,
        }
        return [(title, changes) for title, changes in named.items() if changes]

    def __bool__(self) -> bool:
        return bool(self.parts)


def diff(old: tuple[Document, Result], new: tuple[Document, Result], *, whole: bool = False) -> Diff:
    """With `whole`, entries that are the same on both sides stay in."""
    (old_document, _), (new_document, _) = old, new
    before, after = in_one_edition(old, new)
    choices = _namesakes_matched(choices_of(old_document), choices_of(new_document))
    figures = _figures(before), _figures(after)

    def paired(first: Entries, second: Entries, by: dict[str, str] | None = None) -> list[Change]:
        changes = (
            Change(label, first.get(key, _ABSENT)[1], second.get(key, _ABSENT)[1], (by or {}).get(key, ""))
            for key, (label, _) in _interleaved(first, second)
        )
        return [change for change in changes if whole or change.differs]

    return Diff(
        choices=[*paired(*choices), *_reorderings(*choices)],
        lines=paired(_lines(before), _lines(after), _steps(_amounts(before), _amounts(after))),
        totals=paired(_totals(before), _totals(after), _steps(_sums(before), _sums(after))),
        figures=paired(*figures, _figure_steps(*figures)),
        problems=paired(_problems(before), _problems(after)),
        cost_step=after.cost - before.cost,
    )


_ABSENT = ("", None)
_WHOLE = re.compile(r"([+−]?\d[\d,]{0,24})(?P<unit> [a-z]+)?")


def _namesakes_matched(first: Entries, second: Entries) -> tuple[Entries, Entries]:
    """Among rows of one name, such as a feat taken three times, those that are alike pair off before the rest."""

    def alike(entries: Entries) -> list[str]:
        return _numbered(
            f"{key.rpartition('#')[0]}={text}" if ROW in key else key for key, (_, text) in entries.items()
        )

    def rekeyed(entries: Entries, other: Entries) -> Entries:
        twins = set(alike(other))
        keys = (
            twin if twin in twins or ROW not in key else key.rpartition("#")[0]
            for key, twin in zip(entries, alike(entries), strict=True)
        )
        return dict(zip(_numbered(keys), entries.values(), strict=True))

    return rekeyed(first, second), rekeyed(second, first)


def _numbered(keys: Iterable[str]) -> list[str]:
    """Ends each key with its occurrence."""
    seen: Counter[str] = Counter()
    numbered = []
    for key in keys:
        seen[key] += 1
        numbered.append(f"{key}#{seen[key]}")
    return numbered


def _interleaved(first: Entries, second: Entries) -> Iterator[tuple[str, tuple[str, str]]]:
    """In the second's order, with what only the first has where it stood."""
    following: dict[str | None, list[str]] = defaultdict(list)
    shared = None
    for key in first:
        if key in second:
            shared = key
        else:
            following[shared].append(key)
    for place in (None, *second):
        if place is not None:
            yield place, second[place]
        yield from ((key, first[key]) for key in following[place])


def _reorderings(first: Entries, second: Entries) -> Iterator[Change]:
    """Lists in which the rows that both sides have stand in another order."""
    before: dict[str, list[str]] = defaultdict(list)
    after: dict[str, list[str]] = defaultdict(list)
    for lists, side, other in ((before, first, second), (after, second, first)):
        for key in (key for key in side if ROW in key and key in other):
            lists[key.partition(ROW)[0]].append(key)
    for place, keys in before.items():
        if keys != after[place]:
            old, new = "; ".join(first[key][1] for key in keys), "; ".join(second[key][1] for key in after[place])
            yield Change(f"{first[keys[0]][0]}: order", old, new)


def _lines(result: Result) -> Entries:
    units = {account.total: account.unit for account in result.accounts}
    return {line.key: (line.label, amount(line.amount, units[line.adds_to])) for line in result.ledger}


def _amounts(result: Result) -> dict[str, int]:
    return {line.key: line.amount for line in result.ledger}


def _totals(result: Result) -> Entries:
    return {each.total: (each.label, amount(result.totals[each.total], each.unit)) for each in result.accounts}


def _sums(result: Result) -> dict[str, int]:
    return {account.total: result.totals[account.total] for account in result.accounts}


def _steps(before: dict[str, int], after: dict[str, int]) -> dict[str, str]:
    steps = {key: after.get(key, 0) - before.get(key, 0) for key in before.keys() | after.keys()}
    return {key: signed(step) for key, step in steps.items() if step}


def _figures(result: Result) -> Entries:
    """Notes and bare names are left out: they retell the choices."""
    blocks = (block for block in result.stat_block if block.style != "notes")
    shown = [(block.title, figure) for block in blocks for figure in block.figures if figure.value]
    keys = _numbered(f"{title}.{figure.key or figure.label}" for title, figure in shown)
    figures = {key: (figure.label, figure.value) for key, (_, figure) in zip(keys, shown, strict=True)}
    return figures | {meter.label: (meter.label, meter.text) for meter in result.meters}


def _figure_steps(before: Entries, after: Entries) -> dict[str, str]:
    """For figures that are one whole number on both sides, in the same unit."""
    old, new = {}, {}
    for key in before.keys() & after.keys():
        first, second = _WHOLE.fullmatch(before[key][1]), _WHOLE.fullmatch(after[key][1])
        if first and second and first["unit"] == second["unit"]:
            old[key], new[key] = (int(each[1].replace(",", "").replace("−", "-")) for each in (first, second))
    return _steps(old, new)


def _problems(result: Result) -> Entries:
    return {problem.key: (problem.severity.capitalize(), problem.message) for problem in result.problems}
