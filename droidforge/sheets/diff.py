"""The one comparison of two droids of a game. History, comparison, review and table updates all show it."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from droidforge.sheets.display.choices import ROW, Entries, choices_of, ids_of
from rules.document import Document
from rules.result import Result
from rules.stored_results import in_one_edition
from rules.wording import amount, signed


class Change(NamedTuple):
    """One entry on both sides of a comparison. `before` or `after` is None where that side lacks it."""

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
        """Return each kind of change that is not empty, with its heading."""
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


def diff(
    old: tuple[Document, Result], new: tuple[Document, Result], *, whole: bool = False, one_droid: bool = True
) -> Diff:
    """Compare two droids. With `whole`, entries that are the same on both sides stay in.

    Rows pair off by id, and those left over by name. Ids mean nothing unless both sides are of `one_droid`.
    """
    (old_document, _), (new_document, _) = old, new
    before, after = in_one_edition(old, new)
    shared = frozenset(ids_of(old_document)).intersection(ids_of(new_document)) if one_droid else frozenset()
    as_bought = one_droid and bool(old_document.stock and new_document.stock)
    choices = _pair_same_names(
        *(choices_of(each, shared, as_bought=as_bought) for each in (old_document, new_document))
    )
    figures = _figures(before), _figures(after)
    amounts = ({line.key: line.amount for line in side.ledger} for side in (before, after))
    sums = ({each.total: side.totals[each.total] for each in side.accounts} for side in (before, after))

    def paired(first: Entries, second: Entries, by: dict[str, str] | None = None) -> list[Change]:
        changes = (
            Change(label, first.get(key, _ABSENT)[1], second.get(key, _ABSENT)[1], (by or {}).get(key, ""))
            for key, (label, _) in _interleave(first, second)
        )
        return [change for change in changes if whole or change.differs]

    return Diff(
        choices=[*paired(*choices), *_reorderings(*choices)],
        lines=paired(_lines(before), _lines(after), _differences(*amounts)),
        totals=paired(_totals(before), _totals(after), _differences(*sums)),
        figures=paired(*figures, _figure_differences(*figures)),
        problems=paired(_problems(before), _problems(after)),
        cost_step=after.cost - before.cost,
    )


_ABSENT = ("", None)
_WHOLE = re.compile(r"([+−]?\d[\d,]{0,24})(?P<unit> [a-z]+)?")


def _pair_same_names(first: Entries, second: Entries) -> tuple[Entries, Entries]:
    """Return both sides with new keys, so that among rows of one name those that are alike pair first."""

    def alike(entries: Entries) -> list[str]:
        return _number_repeats(
            f"{key.rpartition('#')[0]}={text}" if ROW in key else key for key, (_, text) in entries.items()
        )

    def rekeyed(entries: Entries, other: Entries) -> Entries:
        twins = set(alike(other))
        keys = (
            twin if twin in twins or ROW not in key else key.rpartition("#")[0]
            for key, twin in zip(entries, alike(entries), strict=True)
        )
        return dict(zip(_number_repeats(keys), entries.values(), strict=True))

    return rekeyed(first, second), rekeyed(second, first)


def _number_repeats(keys: Iterable[str]) -> list[str]:
    """Return the keys, each with the count of its appearances so far: "a#1", "b#1", "a#2"."""
    seen: Counter[str] = Counter()
    numbered = []
    for key in keys:
        seen[key] += 1
        numbered.append(f"{key}#{seen[key]}")
    return numbered


def _interleave(first: Entries, second: Entries) -> Iterator[tuple[str, tuple[str, str]]]:
    """Yield the entries in the second side's order, with those that only the first has where they stood."""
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
    """Yield a Change for each list whose shared rows stand in another order."""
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
    """Return each ledger line's label and amount, by its key."""
    units = {account.total: account.unit for account in result.accounts}
    return {line.key: (line.label, amount(line.amount, units[line.adds_to])) for line in result.ledger}


def _totals(result: Result) -> Entries:
    return {each.total: (each.label, amount(result.totals[each.total], each.unit)) for each in result.accounts}


def _differences(before: dict[str, int], after: dict[str, int]) -> dict[str, str]:
    """Return the signed change of each number that differs, by its key."""
    steps = {key: after.get(key, 0) - before.get(key, 0) for key in before.keys() | after.keys()}
    return {key: signed(step) for key, step in steps.items() if step}


def _figures(result: Result) -> Entries:
    """Return the stat block's figures and the meters. Notes and bare names only retell the choices."""
    blocks = (block for block in result.stat_block if block.style != "notes")
    shown = [(block.title, figure) for block in blocks for figure in block.figures if figure.value]
    keys = _number_repeats(f"{title}.{figure.key or figure.label}" for title, figure in shown)
    figures = {key: (figure.label, figure.value) for key, (_, figure) in zip(keys, shown, strict=True)}
    return figures | {meter.label: (meter.label, meter.text) for meter in result.meters}


def _figure_differences(before: Entries, after: Entries) -> dict[str, str]:
    """Return the differences of the figures that are one whole number on both sides, in the same unit."""
    old, new = {}, {}
    for key in before.keys() & after.keys():
        first, second = _WHOLE.fullmatch(before[key][1]), _WHOLE.fullmatch(after[key][1])
        if first and second and first["unit"] == second["unit"]:
            old[key], new[key] = (int(each[1].replace(",", "").replace("−", "-")) for each in (first, second))
    return _differences(old, new)


def _problems(result: Result) -> Entries:
    return {problem.key: (problem.severity.capitalize(), problem.message) for problem in result.problems}
