"""Has the engine measure each option of a Space, and drops those that locks, bans and limits rule out."""

from collections.abc import Callable, Iterable, Iterator
from operator import ge, sub
from typing import Any

from rules.result import Problem
from rules.schema.edits import part_at
from rules.solver.search import SAMENESS, MeasuredFrame, MeasuredOption, Tail, Tally
from rules.solver.space import Brief, Choice, Constraint, Number, Reading, SearchOption, Space, is_within, with_options
from rules.solver.work_limit import WorkLimit

# Weights have fractions, and a tally is whole.
SCALE = 10**6
# Measuring stops at this share of the work, so that some is left to search what it has measured.
MEASURING_SHARE = 0.7
# The current frame is then finished with only this many options of each choice.
FEW_OPTIONS = 12


def scaled(figure: Number) -> int:
    """Return a figure in millionths, as a tally holds it."""
    return int(figure * SCALE)


def tally_of(reading: Reading, steps: int) -> Tally:
    """Return a Reading as whole numbers in which more is better: costs and steps negated, then spare and figures."""
    first, second = reading.costs
    return -first, -second, -steps, scaled(reading.spare), *map(scaled, reading.figures)


class Measurer:
    """Runs the engine on each option of a Space, to find how it changes the cost and the figures asked for."""

    def __init__(self, brief: Brief, space: Space, limits: Callable[[Any], Iterable[Problem]], work: WorkLimit) -> None:
        self.brief, self.space, self.limits, self.work = brief, space, limits, work
        self.is_cut_short = False
        self._kept = {path: _value_at(brief.document, path) for path in brief.wishes.keep}
        self._effects: dict[Choice, list[MeasuredOption]] = {}
        self._tails: dict[tuple[Choice, Tail], Tail] = {}

    def starts(self) -> Iterator[MeasuredFrame]:
        """Yield the search's starting points: each permitted frame, with the effect of each of its options.

        It stops early once measuring has used its share of the work limit.
        """
        end = None
        for frame in self.space.frames:
            if end and self._must_stop():
                return
            if document := self.permitted(self.brief.document, frame.option, frame.fields):
                reading = self.space.read(document)
                tally = tally_of(reading, frame.option.steps)
                tail = end = end or Tail(len(tally))
                ruled = {choice for rule in frame.rules for choice in rule.choices}
                for choice in reversed(frame.choices):
                    if choice not in self._effects:
                        effects = self._measure(choice, document, tally_of(reading, 0))
                        self._effects[choice] = effects if choice in ruled else _drop_beaten_options(effects)
                    tail = self._tails.setdefault((choice, tail), Tail(tail.width, choice, self._effects[choice], tail))
                rules: dict[Choice, list[Constraint]] = {}
                for rule in frame.rules:
                    rules.setdefault(max(rule.choices, key=frame.choices.index), []).append(rule)
                yield MeasuredFrame(document, frame.option.sort, tally, tail, rules)

    def _must_stop(self) -> bool:
        self.is_cut_short = self.work.done > self.work.most * MEASURING_SHARE
        return self.is_cut_short

    def permitted(self, document: Any, option: SearchOption, fields: tuple[str, ...]) -> Any:
        """Return the Document with this option, or None if it is ruled out."""
        self.work.ask_engine()
        if not self.brief.bans.isdisjoint(option.uses) or (self._kept and self._breaks_a_lock(document, option)):
            return None
        changed = with_options(document, [option])
        return None if fields and any(each.field in fields for each in self.limits(changed)) else changed

    def _breaks_a_lock(self, document: Any, option: SearchOption) -> bool:
        """Tell whether an option changes what is locked. A locked row may move up when one above it goes."""
        removed = [edit.path for edit in option.edits if edit.op == "remove"]
        changed = with_options(document, [SearchOption(tuple(edit for edit in option.edits if edit.op != "remove"))])
        return any(
            _value_at(changed, path) != value or any(is_within(path, row) or is_within(row, path) for row in removed)
            for path, value in self._kept.items()
        )

    def _measure(self, choice: Choice, document: Any, before: Tally) -> list[MeasuredOption]:
        """Return each permitted option of the choice, with what it adds to the Document's tally."""
        read = choice.read or self.space.read
        effects: list[MeasuredOption] = []
        before = tally_of(choice.read(document), 0) if choice.read else before
        for option in choice.options:
            if len(effects) >= FEW_OPTIONS and self._must_stop():
                break
            if changed := self.permitted(document, option, choice.fields):
                after = tally_of(read(changed), 0) if option.edits else before
                adds = list(map(sub, after, before))
                adds[SAMENESS] = -option.steps
                effects.append(MeasuredOption(option, tuple(adds)))
        return effects


def _drop_beaten_options(effects: list[MeasuredOption]) -> list[MeasuredOption]:
    """Drop each option that another of its sort equals or beats in everything."""
    kept: list[MeasuredOption] = []
    for each in sorted(effects, key=lambda effect: effect.adds, reverse=True):
        if not any(other.option.sort == each.option.sort and all(map(ge, other.adds, each.adds)) for other in kept):
            kept.append(each)
    return kept


def _value_at(document: Any, path: str) -> Any:
    try:
        return part_at(document, path)
    except (LookupError, AttributeError):
        return None
