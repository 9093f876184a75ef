"""The one comparison of two droids of a game. History, comparison, review and table updates all show it."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

from rules.declarations import Declaration, children, members_of
from rules.document import Document
from rules.fields import Model
from rules.registry import SYSTEMS
from rules.result import Result
from rules.rulebook import Rulebook
from rules.wording import amount, number, signed

# Key to label and text. A key holds a row's own name, never its place, so an inserted row changes one entry.
Entries = dict[str, tuple[str, str]]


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
    (old_document, before), (new_document, after) = old, new
    figures = _figures(before), _figures(after)

    def paired(first: Entries, second: Entries, by: dict[str, str] | None = None) -> list[Change]:
        changes = (
            Change(label, first.get(key, _ABSENT)[1], second.get(key, _ABSENT)[1], (by or {}).get(key, ""))
            for key, (label, _) in _interleaved(first, second)
        )
        return [change for change in changes if whole or change.differs]

    return Diff(
        choices=paired(_choices(old_document), _choices(new_document)),
        lines=paired(_lines(before), _lines(after), _steps(_amounts(before), _amounts(after))),
        totals=paired(_totals(before), _totals(after), _steps(_sums(before), _sums(after))),
        figures=paired(*figures, _figure_steps(*figures)),
        problems=paired(_problems(before), _problems(after)),
        cost_step=after.cost - before.cost,
    )


def house_rules_in_force(document: Document) -> list[tuple[str, str]]:
    """Each house rule that is not the default, as label and value."""
    usual = type(document.house_rules)()
    if document.house_rules == usual:
        return []
    describer, declaration = _describer(document), members_of(type(document))["house_rules"]
    defaults = dict(describer.entries(declaration, usual))
    return [entry for key, entry in describer.entries(declaration, document.house_rules) if defaults.get(key) != entry]


_ABSENT = ("", None)
_WHOLE = re.compile(r"([+−]?\d[\d,]{0,24})(?P<unit> [a-z]+)?")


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


def _choices(document: Document) -> Entries:
    entries: Entries = {}
    for name, declaration, value in children(Declaration("group", model=type(document)), document):
        if name not in ("format", "system"):
            label = declaration.label if name != "design" else ""
            entries.update(_describer(document).entries(declaration, value, name, label))
    return entries


def _describer(document: Document) -> "_Describer":
    return _Describer(SYSTEMS[document.system].book, document.house_rules.homebrew)


@dataclass(frozen=True)
class _Describer:
    book: Rulebook
    homebrew: Model

    def entries(
        self, declaration: Declaration, value: Any, key: str = "", label: str = ""
    ) -> Iterator[tuple[str, tuple[str, str]]]:
        if declaration.kind not in ("group", "map", "rows", "set"):
            if value not in ("", None):
                yield key, (label, self.text(declaration, value))
            return
        seen: Counter[str] = Counter()
        for name, member, part in children(declaration, value):
            if declaration.kind in ("rows", "set"):
                text = self.text(member, part)
                identity = text.partition(" (")[0]
                seen[identity] += 1
                yield f"{key}.{identity}#{seen[identity]}", (label, text)
            else:
                title = self.text(declaration.key, name) if declaration.key else member.label
                yield from self.entries(member, part, f"{key}.{name}", f"{label}: {title}" if label else title)

    def text(self, declaration: Declaration, value: Any) -> str:
        if value is None:
            return "none"
        match declaration.kind:
            case "flag":
                return "Yes" if value else "No"
            case "whole" | "weight":
                return number(value)
            case "choice":
                return declaration.option_name(value, self.book, self.homebrew)
            case "group":
                return self._row(declaration, value)
            case "rows" | "set":
                return ", ".join(self.text(member, part) for _, member, part in children(declaration, value))
            case "map" if declaration.key:
                key = declaration.key
                return ", ".join(
                    sorted(f"{self.text(key, n)} {self.text(m, p)}" for n, m, p in children(declaration, value))
                )
        return str(value)

    def _row(self, declaration: Declaration, row: Model) -> str:
        """Its name, then in brackets whatever is not the default."""
        head, details = "", []
        for name, member, part in children(declaration, row):
            if not head and name != "slug" and member.kind in ("text", "choice"):
                head = self.text(member, part)
            elif name != "slug" and part != type(row).model_fields[name].default:
                label = member.label[0].lower() + member.label[1:] if member.label[1:2].islower() else member.label
                details.append(label if part is True else f"{label} {self.text(member, part)}")
        return f"{head} ({', '.join(details)})".strip() if details else head or "as usual"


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
    """Notes are left out: they retell the choices."""
    blocks = (block for block in result.stat_block if block.style != "notes")
    figures: Entries = {}
    seen: Counter[str] = Counter()
    for key, figure in ((f"{block.title}.{each.label}", each) for block in blocks for each in block.figures):
        seen[key] += 1
        figures[f"{key}#{seen[key]}"] = (figure.label, figure.value)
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
