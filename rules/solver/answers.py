"""Turns wishes into designs that the engine has priced, a chart of the budgets nearby, or what to relax."""

import time
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from decimal import Decimal
from typing import Any, NamedTuple

from rules.bans import ban_names, ban_problems
from rules.document import Document
from rules.registry import SYSTEMS
from rules.result import Problem, Result
from rules.solver.games import lock_name, solvable
from rules.solver.measuring import Measurer, scaled
from rules.solver.search import (
    CHEAPEST,
    FIGURES,
    LEAST_CHANGED,
    NO_FLOOR,
    Aim,
    Found,
    OutOfTimeError,
    Search,
    Start,
)
from rules.solver.space import Brief, Wishes, figure_at
from rules.terms import Terms, check, under_terms
from rules.validation import MalformedError, validate
from rules.wording import amount, plain_number

# The rest of two seconds is for pricing and showing what was found.
SECONDS = 1.7
# Measuring stops sooner, so that there is time to search what it has measured.
MEASURING_SHARE = 0.8
MOST_DESIGNS = 3
STEPS_BELOW, STEPS_ABOVE = 3, 2
# The engine turns down every design when the fault lies outside the space, as in a service log.
MOST_REFUSED = 5
NO_TERMS = Terms()


class Design(NamedTuple):
    document: Document
    result: Result
    # Only cautions, and only where the wishes allow them.
    new_warnings: tuple[str, ...]


class Step(NamedTuple):
    """The least that this much of the goal costs."""

    cost: int
    figure: Decimal


@dataclass
class Answer:
    budget: int | None
    # The choices that were searched, in the user's words.
    space: str
    designs: list[Design] = field(default_factory=list)
    # Whether the first design is proved the best, or it is proved that there is none.
    optimal: bool = False
    # With no designs: why, and each change that alone would give one.
    reason: str = ""
    chart: list[Step] = field(default_factory=list)

    @property
    def verdict(self) -> str:
        if not self.designs:
            return self.reason
        if self.optimal:
            return "The first is proved the best of all the choices searched."
        return "Time ran out, so this is the best found. There may be a better one."

    def as_json(self) -> dict[str, Any]:
        designs = [
            {"document": document.as_json(), "result": result.as_json(), "new_warnings": list(warnings)}
            for document, result, warnings in self.designs
        ]
        return {
            "designs": designs,
            "optimal": self.optimal,
            **({} if designs else {"reason": self.reason}),
            "chart": [{"cost": cost, "figure": plain_number(figure)} for cost, figure in self.chart],
            "space": self.space,
        }


class RefusedError(Exception):
    """The engine turned down too many designs in a row. The text is its objection."""


def solve(document: Document, wishes: Wishes, terms: Terms = NO_TERMS, seconds: float = SECONDS) -> Answer:
    """The wishes must have passed `rules.solver.wishes.read_wishes`. The lower of the two budgets holds."""
    watch, early_watch = _watch(seconds), _watch(seconds * MEASURING_SHARE)
    budget = min((each for each in (wishes.budget, terms.budget) if each is not None), default=None)
    solver = Solver(under_terms(document, terms), replace(wishes, budget=budget), terms, watch)
    answer = Answer(budget, solver.game.scope)
    answer.reason = "The search ran out of time before it found a design. Ask for fewer figures, or lock more."
    with suppress(OutOfTimeError):
        solver.measure(early_watch)
        answer.optimal = True
    try:
        best = solver.best(solver.floors(), solver.aims)
    except OutOfTimeError:
        best, answer.optimal = solver.search.leader, False
    except RefusedError as refusal:
        return Answer(budget, answer.space, reason=f"The design has a problem that the solver cannot mend. {refusal}")
    if best is None:
        return replace(answer, reason=" ".join(_reasons(solver))) if answer.optimal else answer
    found = [best]
    if answer.optimal:
        # What there is no time for is left out: the first design is proved already.
        with suppress(OutOfTimeError, RefusedError):
            found.extend(solver.others(best))
            answer.chart.extend(solver.chart(best) if wishes.maximise else ())
    found.sort(key=lambda each: [-each.score(aim) for aim in solver.aims])
    answer.chart.sort()
    answer.designs = [solver.design(each) for each in found if not solver.objection(each)]
    return replace(answer, reason="") if answer.designs else answer


def _watch(seconds: float) -> Callable[[], None]:
    deadline = time.monotonic() + seconds

    def watch() -> None:
        if time.monotonic() > deadline:
            raise OutOfTimeError

    return watch


class Solver:
    def __init__(self, document: Document, wishes: Wishes, terms: Terms, watch: Callable[[], None]) -> None:
        self.document, self.wishes, self.campaign, self.watch = document, wishes, terms, watch
        self.system = system = SYSTEMS[document.system]
        self.terms = Terms(None, terms.limits, [*terms.bans, *wishes.avoid])
        self.before = system.evaluate(document)
        bans = ban_names(system, tuple(self.terms.bans))
        banned_fields = tuple(problem.field for problem in ban_problems(document, bans)) if bans else ()
        warnings = frozenset(each.message for each in self.before.problems if each.severity == "warning")
        self.brief = Brief(document, system.book, wishes, frozenset(bans), banned_fields, warnings)
        self.game = solvable(system)
        self.aims: Sequence[Aim] = (
            ((FIGURES,), LEAST_CHANGED, CHEAPEST) if wishes.maximise else (CHEAPEST, LEAST_CHANGED)
        )
        self.search = Search([], watch)

    def measure(self, watch: Callable[[], None]) -> None:
        limits = validate(self.system.limits, self.terms.limits, self.system.book)

        def beyond_limits(document: Document) -> Iterator[Problem]:
            if self.terms.limits:
                yield from limits.problems(document, self.before, self.system.book)

        self.space = self.game.space(self.brief)
        self.search.starts.extend(Measurer(self.brief, self.space, beyond_limits, watch).starts())

    def floors(self, wishes: Wishes | None = None) -> list[int]:
        """The least that each number of a tally may be."""
        wishes = wishes or self.wishes
        thrift = NO_FLOOR if wishes.budget is None else -wishes.budget
        figures = (scaled(wishes.at_least[path]) if path in wishes.at_least else NO_FLOOR for path in self.wishes.asked)
        return [thrift, thrift, NO_FLOOR, 0, *figures]

    def best(
        self,
        floors: list[int],
        aims: Sequence[Aim],
        starts: Sequence[Start] | None = None,
        unlike: Collection[str] = (),
    ) -> Found | None:
        """The engine has the last word: a design that it turns down is struck out, and the search is run again."""
        while True:
            self.search.best(floors, aims, self.search.starts if starts is None else starts, unlike)
            found = self.search.leader
            if found is None or not (objection := self.objection(found)):
                return found
            self.search.refused.append(found)
            if len(self.search.refused) >= MOST_REFUSED:
                raise RefusedError(objection)

    def objection(self, found: Found) -> str:
        try:
            document = self.system.parse(found.document.as_json())
        except MalformedError:
            return "It has no room for more rows."
        result = self.system.evaluate(document)
        for problem in self.brief.objections([*result.problems, *check(document, result, self.terms)]):
            return problem.message
        figures = [figure_at(result.totals, path) for path in self.wishes.asked]
        priced = [-result.cost, *(None if figure is None else scaled(figure) for figure in figures)]
        return "" if priced == [found.score(CHEAPEST), *found.tally[FIGURES:]] else "Its figures cannot be foreseen."

    def design(self, found: Found) -> Design:
        document = self.system.parse(self.space.finish(found.document).as_json())
        result = self.system.evaluate(document)
        warnings = (each.message for each in result.problems if each.severity == "warning")
        return Design(document, result, tuple(each for each in warnings if each not in self.brief.warnings))

    def others(self, best: Found) -> Iterator[Found]:
        """The best of another sort, then the best of each size that has yet to be shown."""
        shown = [best]
        sorts = best.sorts - {best.start.sort}
        if sorts and (other := self.best(self.floors(), self.aims, unlike=sorts)):
            shown.append(other)
            yield other
        while len(shown) < MOST_DESIGNS:
            starts = [start for start in self.search.starts if all(start.sort != each.start.sort for each in shown)]
            if not (other := self.best(self.floors(), self.aims, starts)):
                return
            shown.append(other)
            yield other

    def chart(self, best: Found) -> Iterator[Step]:
        """The best design's own step, then the next ones up, then the next ones down."""
        goal: Aim = (FIGURES,)
        floors = self.floors(replace(self.wishes, budget=None))
        floors[FIGURES] = best.score(goal)
        steps: list[Found] = []
        while len(steps) <= STEPS_ABOVE and (found := self.best(floors, (CHEAPEST, goal))):
            steps.append(found)
            yield self._step(found)
            floors[FIGURES] = found.score(goal) + 1
        found = steps[0]
        for _ in range(STEPS_BELOW):
            found = self.best(self.floors(replace(self.wishes, budget=-found.score(CHEAPEST) - 1)), (goal, CHEAPEST))
            if found is None:
                return
            yield self._step(found)

    def _step(self, found: Found) -> Step:
        return Step(-found.score(CHEAPEST), Decimal(found.tally[FIGURES]) / scaled(1))


def _reasons(solver: Solver) -> list[str]:
    ways: list[str] = []
    with suppress(OutOfTimeError, RefusedError):
        ways.extend(_figures_to_relax(solver))
        ways.extend(_rules_to_relax(solver))
    if ways:
        return ["Nothing fits.", *(["Any one of these would do."] if ways[1:] else []), *ways]
    return ["Nothing fits, and no single change was found that would help. Relax several minimums, locks or bans."]


def _figures_to_relax(solver: Solver) -> Iterator[str]:
    wishes, unit = solver.wishes, solver.system.currency
    if wishes.budget is not None and (found := solver.best(solver.floors(replace(wishes, budget=None)), [CHEAPEST])):
        cost = -found.score(CHEAPEST)
        yield f"Raise the budget by {amount(cost - wishes.budget, unit)}, to {amount(cost, unit)}."
    goals = solver.game.goals(solver.document, solver.system.book)
    for path, least in wishes.at_least.items():
        others = {each: figure for each, figure in wishes.at_least.items() if each != path}
        place = FIGURES + wishes.asked.index(path)
        if found := solver.best(solver.floors(replace(wishes, at_least=others)), [(place,)]):
            most, goal = Decimal(found.tally[place]) / scaled(1), goals[path]
            by = goal._replace(unit=goal.unit.strip("+")).shown(least - most)
            yield f"Lower the minimum for {goal.name} by {by}, to {goal.shown(most)}."


def _rules_to_relax(solver: Solver) -> Iterator[str]:
    wishes, system = solver.wishes, solver.system
    relaxed: dict[str, Wishes] = {}
    if wishes.playable:
        relaxed["Let it be less playable"] = replace(wishes, playable=False)
    names = {path: lock_name(solver.document, path) for path in wishes.keep}
    for name in dict.fromkeys(names.values()):
        relaxed[f"Unlock {name}"] = replace(wishes, keep=tuple(path for path in names if names[path] != name))
    for ban in wishes.avoid:
        name = ban_names(system, (ban,))[ban]
        relaxed[f"Allow {name}"] = replace(wishes, avoid=tuple(each for each in wishes.avoid if each != ban))
    if solver.game.cautions and not wishes.allow_cautions:
        relaxed["Allow what needs a GM’s leave"] = replace(wishes, allow_cautions=True)
    for words, looser in relaxed.items():
        other = Solver(solver.document, looser, solver.campaign, solver.watch)
        other.measure(solver.watch)
        if found := other.best(other.floors(), [CHEAPEST]):
            yield f"{words}, and there is one for {amount(-found.score(CHEAPEST), system.currency)}."
