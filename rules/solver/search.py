"""Branch and bound over a Space's choices, once the engine has measured what each option adds.

A tally is a row of whole numbers in which more is always better. The search is given a floor for each, finds a design
that reaches them all, raises one floor past it, and goes on until nothing is left. It skips a branch only when even the
best of the remaining choices cannot reach two of the floors at once, so it never skips a better design.
"""

from bisect import bisect_left
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import product
from operator import add
from typing import Any, NamedTuple

from rules.solver.space import Choice, Constraint, SearchOption, with_options
from rules.solver.work_limit import WorkLimit

Tally = tuple[int, ...]
# A tally's places: the two costs and the steps, each negated; what is spare; then the figures.
THRIFT, OTHER_THRIFT, SAMENESS, SPARE, FIGURES = range(5)
# An aim is the places whose least is to be raised.
Aim = tuple[int, ...]
CHEAPEST: Aim = (THRIFT, OTHER_THRIFT)
LEAST_CHANGED: Aim = (SAMENESS,)
NO_FLOOR = -(10**30)
# The work of going one choice deeper, besides a step for each of its options.
DESCENT_STEPS = 5


class MeasuredOption(NamedTuple):
    """An option, with what it adds to each number of a tally."""

    option: SearchOption
    adds: Tally


class Staircase(NamedTuple):
    """The most of one number that can be had along with each amount of another. `firsts` rise as `seconds` fall."""

    firsts: list[int]
    seconds: list[int]

    @classmethod
    def of(cls, pairs: Iterable[tuple[int, int]]) -> "Staircase":
        """Return the staircase of the pairs that no other pair beats in both numbers."""
        firsts: list[int] = []
        seconds: list[int] = []
        for first, second in sorted(pairs, reverse=True):
            if not seconds or second > seconds[-1]:
                firsts.append(first)
                seconds.append(second)
        return cls(firsts[::-1], seconds[::-1])

    def plus(self, other: "Staircase") -> "Staircase":
        """Return the best sums of one pair from each staircase."""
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
    effects: Sequence[MeasuredOption] = ()
    rest: "Tail | None" = None
    _orders: dict[Aim, list[MeasuredOption]] = field(default_factory=dict)

    @cached_property
    def reach(self) -> dict[tuple[int, int], Staircase]:
        """Return the best that these choices can add, for each pair of places that pull against each other."""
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
        """Tell whether these choices might still raise a tally to the floors."""
        for (first, second), (firsts, seconds) in self.reach.items():
            step = bisect_left(firsts, floors[first] - tally[first])
            if step == len(firsts) or tally[second] + seconds[step] < floors[second]:
                return False
        return True

    def likeliest_first(self, aim: Aim) -> list[MeasuredOption]:
        """Return this choice's options, those that add most to the aim first."""
        if aim not in self._orders:
            self._orders[aim] = sorted(
                self.effects, key=lambda each: (-each.adds[aim[0]], -each.adds[THRIFT], -sum(each.adds[FIGURES:]))
            )
        return self._orders[aim]


@dataclass(eq=False)
class MeasuredFrame:
    """A starting point of the search, such as one size, with its tally and the choices still to make."""

    document: Any
    sort: str
    tally: Tally
    tail: Tail
    # Under the last of the choices that each depends on.
    rules: dict[Choice, list[Constraint]]


class Found(NamedTuple):
    """A design that the search found: its starting point, the options taken, and their tally."""

    start: MeasuredFrame
    effects: tuple[MeasuredOption, ...]
    tally: Tally

    @property
    def document(self) -> Any:
        return with_options(self.start.document, (each.option for each in self.effects))

    @property
    def sorts(self) -> set[str]:
        """Return what sort of droid it is, such as its size and its main class."""
        return {self.start.sort, *(each.option.sort for each in self.effects)} - {""}

    @property
    def cost(self) -> int:
        return -self.score(CHEAPEST)

    def score(self, aim: Aim) -> int:
        """Return how well it meets an aim: the least of the tally's numbers that the aim names."""
        return min(self.tally[place] for place in aim)


class BranchAndBound:
    """Searches the measured choices for the best design, skipping each branch that cannot beat the best so far."""

    def __init__(self, starts: list[MeasuredFrame], work: WorkLimit) -> None:
        self.starts, self.work = starts, work
        # The best design of the current search.
        self.leader: Found | None = None
        # Every design that has led. If the work runs out, the answer is among them.
        self.leaders: list[Found] = []
        # Designs that the engine has turned down.
        self.refused: list[Found] = []
        self._verdicts: dict[tuple[object, ...], bool] = {}

    def best(
        self, floors: Sequence[int], aims: Sequence[Aim], starts: Sequence[MeasuredFrame], unlike: Collection[str]
    ) -> None:
        """Leave the best design in `leader`. Each aim only breaks the ties of those before it."""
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
        """Set the aim's floors to the best score so far plus `past`, which is 1 to demand a better design."""
        if self.leader:
            for place in aim:
                floors[place] = self.leader.score(aim) + past

    def _descend(
        self,
        start: MeasuredFrame,
        tail: Tail,
        tally: Tally,
        taken: dict[Choice, MeasuredOption],
        floors: list[int],
        aim: Aim,
        unlike: Collection[str],
    ) -> None:
        """Try each option of the next choice that could still reach the floors, and record each design completed."""
        self.work.spend(DESCENT_STEPS + len(tail.effects))
        choice, rest = tail.choice, tail.rest
        if choice is None or rest is None:
            if (found := Found(start, tuple(taken.values()), tally)) not in self.refused:
                self.leader = found
                self.leaders.append(found)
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

    def _holds(self, rule: Constraint, start: MeasuredFrame, taken: dict[Choice, MeasuredOption]) -> bool:
        """Return whether the options taken pass a constraint. The answer is cached."""
        options = [taken[choice].option for choice in rule.choices]
        # An option may hold a map, so it is known by its identity.
        key = (rule, *map(id, options))
        if key not in self._verdicts:
            self.work.ask_engine()
            self._verdicts[key] = rule.holds(with_options(start.document, options))
        return self._verdicts[key]
