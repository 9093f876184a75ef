"""Has the engine measure each option of a Space, and drops those that locks, bans and limits rule out."""

from collections.abc import Callable, Iterable, Iterator
from operator import ge, sub
from typing import Any

from rules.edits import part_at
from rules.result import Problem
from rules.solver.search import SAMENESS, Effect, Start, Tail, Tally
from rules.solver.space import Brief, Choice, Frame, Number, Option, Reading, Rule, Space, is_within, with_options

# Weights have fractions, and a tally is whole.
SCALE = 10**6


def scaled(figure: Number) -> int:
    return int(figure * SCALE)


def tally_of(reading: Reading, steps: int) -> Tally:
    first, second = reading.costs
    return -first, -second, -steps, scaled(reading.spare), *map(scaled, reading.figures)


class Measurer:
    def __init__(
        self, brief: Brief, space: Space, limits: Callable[[Any], Iterable[Problem]], watch: Callable[[], None]
    ) -> None:
        self.brief, self.space, self.limits, self.watch = brief, space, limits, watch
        self._kept = {path: _value_at(brief.document, path) for path in brief.wishes.keep}
        self._effects: dict[Choice, list[Effect]] = {}
        self._tails: dict[tuple[Choice, Tail], Tail] = {}

    def starts(self) -> Iterator[Start]:
        end = None
        for frame in self.space.frames:
            if document := self.permitted(self.brief.document, frame.option, frame.fields):
                reading = self.space.read(document)
                tally = tally_of(reading, frame.option.steps)
                tail = end = end or Tail(len(tally))
                ruled = {choice for rule in frame.rules for choice in rule.choices}
                for choice in reversed(frame.choices):
                    if choice not in self._effects:
                        effects = self._measure(choice, document, tally_of(reading, 0))
                        self._effects[choice] = effects if choice in ruled else _unbeaten(effects)
                    tail = self._tails.setdefault((choice, tail), Tail(tail.width, choice, self._effects[choice], tail))
                yield Start(document, frame.option.sort, tally, tail, _rules_by_last_choice(frame))

    def permitted(self, document: Any, option: Option, fields: tuple[str, ...]) -> Any:
        """Returns the Document with this option, or None if it is ruled out."""
        self.watch()
        if not self.brief.bans.isdisjoint(option.uses) or (self._kept and self._breaks_a_lock(document, option)):
            return None
        changed = with_options(document, [option])
        return None if fields and any(each.field in fields for each in self.limits(changed)) else changed

    def _breaks_a_lock(self, document: Any, option: Option) -> bool:
        """A locked row stays, though it moves up when one above it goes."""
        removed = [edit.path for edit in option.edits if edit.op == "remove"]
        changed = with_options(document, [Option(tuple(edit for edit in option.edits if edit.op != "remove"))])
        return any(
            _value_at(changed, path) != value or any(is_within(path, row) or is_within(row, path) for row in removed)
            for path, value in self._kept.items()
        )

    def _measure(self, choice: Choice, document: Any, before: Tally) -> list[Effect]:
        read, effects = choice.read or self.space.read, []
        before = tally_of(choice.read(document), 0) if choice.read else before
        for option in choice.options:
            if changed := self.permitted(document, option, choice.fields):
                after = tally_of(read(changed), 0) if option.edits else before
                adds = list(map(sub, after, before))
                adds[SAMENESS] = -option.steps
                effects.append(Effect(option, tuple(adds)))
        return effects


def _unbeaten(effects: list[Effect]) -> list[Effect]:
    """Drops each option that another of its sort equals or beats in everything."""
    kept: list[Effect] = []
    for each in sorted(effects, key=lambda effect: effect.adds, reverse=True):
        if not any(other.option.sort == each.option.sort and all(map(ge, other.adds, each.adds)) for other in kept):
            kept.append(each)
    return kept


def _rules_by_last_choice(frame: Frame) -> dict[Choice, list[Rule]]:
    rules: dict[Choice, list[Rule]] = {}
    for rule in frame.rules:
        rules.setdefault(max(rule.choices, key=frame.choices.index), []).append(rule)
    return rules


def _value_at(document: Any, path: str) -> Any:
    try:
        return part_at(document, path)
    except (LookupError, AttributeError):
        return None
