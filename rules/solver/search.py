"""Branch and bound over a Space's choices, once the engine has measured what each option adds.

A tally is a row of whole numbers in which more is always better. The search is given a floor for each, finds a design
that reaches them all, raises one floor past it, and goes on until nothing is left. It skips a branch only when even the
best of the remaining choices cannot reach two of the floors at once, so it never skips a better design.
"""

from bisect import bisect_left
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import product
from operator import add
from typing import Any, NamedTuple

from rules.solver.space import Choice, Option, Rule, with_options

Tally = tuple[int, ...]
# A tally's places: the two costs and the steps, each negated; what is spare; then the figures.
THRIFT, OTHER_THRIFT, SAMENESS, SPARE, FIGURES = range(5)
# An aim is the places whose least is to be raised.
Aim = tuple[int, ...]
CHEAPEST: Aim = (THRIFT, OTHER_THRIFT)
LEAST_CHANGED: Aim = (SAMENESS,)
NO_FLOOR = -(10**30)


class OutOfTimeError(Exception):
    pass


class Effect(NamedTuple):
    option: Option
    adds: Tally


class Staircase(NamedTuple):
    """The most of one number that can be had along with each amount of another. `firsts` rise as `seconds` fall."""

    firsts: list[int]
    seconds: list[int]

    @classmethod
    def of(cls, pairs: Iterable[tuple[int, int]]) -> "Staircase":
        firsts: list[int] = []
        seconds: list[int] = []
        for first, second in sorted(pairs, reverse=True):
            if not seconds or second > seconds[-1]:
                firsts.append(first)
                seconds.append(second)
        return cls(firsts[::-1], seconds[::-1])

    def plus(self, other: "Staircase") -> "Staircase":
        if self == NOTHING:
            return other
        steps = list(zip(*other, strict=True))
        return Staircase.of([(a + c, b + d) for a, b in zip(*self, strict=True) for c, d in steps])


NOTHING = Staircase([0], [0])


@dataclass(eq=False)
class Tail:
    """A choice and all that follow it. The last tail has no choice."""

    width: int
    choice: Choice | None = None
    effects: Sequence[Effect] = ()
    rest: "Tail | None" = None
    _orders: dict[Aim, list[Effect]] = field(default_factory=dict)

    @cached_property
    def reach(self) -> dict[tuple[int, int], Staircase]:
        """What these choices can add at best: for each pair of places that pull against each other."""
        if self.rest is None:
            figures = range(FIGURES, self.width)
            pairs = [(place, cost) for place in (*figures, SAMENESS, SPARE) for cost in CHEAPEST]
            pairs += [*product(figures, (SAMENESS, SPARE)), (SPARE, SAMENESS)]
            return dict.fromkeys(pairs, NOTHING)
        return {
            (first, second): Staircase.of({(adds[first], adds[second]) for _, adds in self.effects}).plus(after)
            for (first, second), after in self.rest.reach.items()
        }

    def can_lift(self, tally: Tally, floors: Sequence[int]) -> bool:
        for (first, second), (firsts, seconds) in self.reach.items():
            step = bisect_left(firsts, floors[first] - tally[first])
            if step == len(firsts) or tally[second] + seconds[step] < floors[second]:
                return False
        return True

    def likeliest_first(self, aim: Aim) -> list[Effect]:
        if aim not in self._orders:
            self._orders[aim] = sorted(
                self.effects, key=lambda each: (-each.adds[aim[0]], -each.adds[THRIFT], -sum(each.adds[FIGURES:]))
            )
        return self._orders[aim]


@dataclass(eq=False)
class Start:
    """A measured frame."""

    document: Any
    sort: str
    tally: Tally
    tail: Tail
    # Under the last of the choices that each depends on.
    rules: dict[Choice, list[Rule]]


class Found(NamedTuple):
    start: Start
    effects: tuple[Effect, ...]
    tally: Tally

    @property
    def document(self) -> Any:
        return with_options(self.start.document, (each.option for each in self.effects))

    @property
    def sorts(self) -> set[str]:
        return {self.start.sort, *(each.option.sort for each in self.effects)} - {""}

    def score(self, aim: Aim) -> int:
        return min(self.tally[place] for place in aim)


class Search:
    def __init__(self, starts: list[Start], watch: Callable[[], None]) -> None:
        """`watch` raises OutOfTimeError when the time is up."""
        self.starts, self.watch = starts, watch
        # The best design of the search in hand, which is the answer if the time runs out.
        self.leader: Found | None = None
        # Designs that the engine has turned down.
        self.refused: list[Found] = []
        self._verdicts: dict[tuple[object, ...], bool] = {}

    def best(
        self, floors: Sequence[int], aims: Sequence[Aim], starts: Sequence[Start], unlike: Collection[str]
    ) -> None:
        """Leaves the best design in `leader`. Each aim only breaks the ties of those before it."""
        self.leader, raised = None, list(floors)
        for aim in aims:
            self._raise(raised, aim, 1)
            for start in starts:
                if start.tail.can_lift(start.tally, raised):
                    self._descend(start, start.tail, start.tally, {}, raised, aim, unlike)
            if self.leader is None:
                return
            self._raise(raised, aim, 0)

    def _raise(self, floors: list[int], aim: Aim, past: int) -> None:
        if self.leader:
            for place in aim:
                floors[place] = self.leader.score(aim) + past

    def _descend(
        self,
        start: Start,
        tail: Tail,
        tally: Tally,
        taken: dict[Choice, Effect],
        floors: list[int],
        aim: Aim,
        unlike: Collection[str],
    ) -> None:
        self.watch()
        choice, rest = tail.choice, tail.rest
        if choice is None or rest is None:
            if (found := Found(start, tuple(taken.values()), tally)) not in self.refused:
                self.leader = found
                self._raise(floors, aim, 1)
            return
        rules = start.rules.get(choice, ())
        for effect in tail.likeliest_first(aim):
            after = tuple(map(add, tally, effect.adds))
            if rest.can_lift(after, floors) and effect.option.sort not in unlike:
                taken[choice] = effect
                if all(self._holds(rule, start, taken) for rule in rules):
                    self._descend(start, rest, after, taken, floors, aim, unlike)
        taken.pop(choice, None)

    def _holds(self, rule: Rule, start: Start, taken: dict[Choice, Effect]) -> bool:
        options = [taken[choice].option for choice in rule.choices]
        # An option may hold a map, so it is known by its identity.
        key = (rule, *map(id, options))
        if key not in self._verdicts:
            self.watch()
            self._verdicts[key] = rule.holds(with_options(start.document, options))
        return self._verdicts[key]
