"""Turns wishes into designs that the engine has priced, a chart of the budgets nearby, or what to relax."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from decimal import Decimal
from typing import Any, NamedTuple

from rules.document import Document
from rules.registry import SYSTEMS
from rules.result import Problem, Result
from rules.schema.validation import MalformedError, validate
from rules.solver.measurement import Measurer, scaled
from rules.solver.search import CHEAPEST, FIGURES, LEAST_CHANGED, NO_FLOOR, Aim, BranchAndBound, Found, MeasuredFrame
from rules.solver.space import Brief, Wishes, figure_at
from rules.solver.wishes import lock_name, solvable
from rules.solver.work_limit import MOST_STEPS, OutOfWorkError, WorkLimit
from rules.terms.bans import ban_names, ban_problems, with_listed_items
from rules.terms.checks import Terms, apply_terms, check
from rules.wording import amount, plain_number

MOST_DESIGNS = 3
STEPS_BELOW, STEPS_ABOVE = 3, 2
# The engine turns down every design when the fault lies outside the space, as in a service log.
MOST_REFUSED = 5
NO_TERMS = Terms()
BUILT_ANEW = "Each answer is built from parts, so the stock price does not apply to it."


class SolvedDesign(NamedTuple):
    document: Document
    result: Result
    # Only cautions, and only where the wishes allow them.
    new_warnings: tuple[str, ...]


class ChartStep(NamedTuple):
    """A point on the chart of budgets: a value of the figure being raised, and the least that it costs."""

    cost: int
    figure: Decimal

    @classmethod
    def of(cls, found: Found) -> "ChartStep":
        return cls(found.cost, Decimal(found.tally[FIGURES]) / scaled(1))


@dataclass
class Answer:
    """What the solver found: its designs and chart, or why there is no design."""

    budget: int | None
    # The choices that were searched, in the user's words.
    space: str
    designs: list[SolvedDesign] = field(default_factory=list)
    # Whether the first design is proved the best, or it is proved that there is none.
    optimal: bool = False
    # With no designs: why, and each change that alone would give one.
    reason: str = ""
    chart: list[ChartStep] = field(default_factory=list)

    @property
    def verdict(self) -> str:
        if not self.designs:
            return self.reason
        if self.optimal:
            return "The first is proved the best of all the choices searched."
        return "The search reached its limit, so this is the best found. There may be a better one."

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


class EngineRefusedError(Exception):
    """The engine turned down too many designs in a row. The text is its objection."""


def solve(document: Document, wishes: Wishes, terms: Terms = NO_TERMS, most_steps: int = MOST_STEPS) -> Answer:
    """Find the best designs that `most_steps` of work allow, for wishes from `read_wishes`. The lower budget holds."""
    budget = min((each for each in (wishes.budget, terms.budget) if each is not None), default=None)
    was_bought = document.stock is not None
    # The search adds up the prices of parts, so what it finds is a droid to build.
    document = apply_terms(document, terms).model_copy(update={"stock": None})
    solver = Solver(document, replace(wishes, budget=budget), terms, WorkLimit(document, most_steps, len(wishes.asked)))
    answer = Answer(budget, f"{solver.game.scope} {BUILT_ANEW}" if was_bought else solver.game.scope)
    reason = "The search reached its limit before it found a design. Ask for fewer figures, or lock more."
    try:
        is_all_measured = solver.measure()
        best = solver.best(solver.floors(), solver.aims)
        answer.optimal = is_all_measured
    except OutOfWorkError:
        best = solver.best_so_far()
    except EngineRefusedError as refusal:
        best, reason = solver.best_so_far(), f"The design has a problem that the solver cannot mend. {refusal}"
    found = [best] if best else []
    if best and answer.optimal:
        # What there is no work left for is left out: the first design is proved already.
        with suppress(OutOfWorkError, EngineRefusedError):
            found.extend(solver.others(best))
            answer.chart.extend(solver.chart(best) if wishes.maximise else ())
    answer.chart.sort()
    answer.designs = [solver.design(each) for each in sorted(found, key=solver.rank, reverse=True)]
    if solver.prefers_design_in_hand(best, is_proved=answer.optimal):
        answer.designs = [SolvedDesign(document, solver.before, ()), *answer.designs][:MOST_DESIGNS]
    if not answer.designs:
        answer.reason = " ".join(_explain_no_design(solver)) if answer.optimal else reason
    return answer


class Solver:
    """Searches for the designs that best meet one set of wishes, and has the engine check each."""

    def __init__(self, document: Document, wishes: Wishes, terms: Terms, work: WorkLimit) -> None:
        self.document, self.wishes, self.campaign, self.work = document, wishes, terms, work
        self.system = system = SYSTEMS[document.system]
        self.terms = Terms(None, terms.limits, [*terms.bans, *with_listed_items(system, wishes.avoid)])
        self.before = system.evaluate(document)
        bans = ban_names(system, tuple(self.terms.bans))
        banned_fields = tuple(problem.field for problem in ban_problems(document, bans)) if bans else ()
        warnings = frozenset(each.message for each in self.before.problems if each.severity == "warning")
        roles = tuple(system.roles.values())
        self.brief = Brief(document, system.book, wishes, frozenset(bans), banned_fields, warnings, roles)
        self.game = solvable(system)
        self.aims: list[Aim] = [(FIGURES,), LEAST_CHANGED, CHEAPEST] if wishes.maximise else [CHEAPEST, LEAST_CHANGED]
        self.search = BranchAndBound([], work)

    def measure(self) -> bool:
        """Work out what each option adds to cost and figures, and return whether the work limit allowed all."""
        limits = validate(self.system.limits, self.terms.limits, self.system.book)

        def beyond_limits(document: Document) -> Iterator[Problem]:
            if self.terms.limits:
                yield from limits.problems(document, self.before, self.system.book)

        self.space = self.game.space(self.brief)
        measurer = Measurer(self.brief, self.space, beyond_limits, self.work)
        self.search.starts.extend(measurer.starts())
        return not measurer.is_cut_short

    def floors(self, wishes: Wishes | None = None) -> list[int]:
        """Return the wishes as a minimum for each number of a `Tally`: the budget, negated, and the asked figures."""
        wishes = wishes or self.wishes
        thrift = NO_FLOOR if wishes.budget is None else -wishes.budget
        figures = (scaled(wishes.at_least[path]) if path in wishes.at_least else NO_FLOOR for path in self.wishes.asked)
        return [thrift, thrift, NO_FLOOR, 0, *figures]

    def best(
        self,
        floors: list[int],
        aims: Sequence[Aim],
        starts: Sequence[MeasuredFrame] | None = None,
        unlike: Collection[str] = (),
    ) -> Found | None:
        """Return the best design that the engine accepts. One that it refuses is struck out, and the search rerun."""
        while True:
            self.search.best(floors, aims, self.search.starts if starts is None else starts, unlike)
            found = self.search.leader
            if found is None or not (objection := self.objection(found)):
                return found
            self.search.refused.append(found)
            if len(self.search.refused) >= MOST_REFUSED:
                raise EngineRefusedError(objection)

    def rank(self, found: Found) -> list[int]:
        """Return a sort key that is greater for a better design."""
        return [found.score(aim) for aim in self.aims]

    def best_so_far(self) -> Found | None:
        """Return the best design that the search has met and that the engine accepts."""
        leaders = [each for each in self.search.leaders if each not in self.search.refused]
        leaders.sort(key=self.rank, reverse=True)
        return next((each for each in leaders[:MOST_REFUSED] if not self.objection(each)), None)

    def prefers_design_in_hand(self, best: Found | None, *, is_proved: bool) -> bool:
        """Say whether the user's own design meets the wishes and beats `best`."""
        wishes, before = self.wishes, self.before
        figures = {path: figure_at(before.totals, path) for path in wishes.asked}
        problems = [*before.problems, *check(self.document, before, replace(self.terms, budget=wishes.budget))]
        falls_short = any(now is None or now < wishes.at_least.get(path, now) for path, now in figures.items())
        if falls_short or not self.brief.accepts(problems):
            return False
        if wishes.playable and not self.game.has_arms(self.document, self.system.book):
            return best is None and not is_proved
        if best is None:
            return True
        own = [scaled(figures[wishes.maximise] or 0), 0, -before.cost] if wishes.maximise else [-before.cost, 0]
        return own > self.rank(best) and best.document != self.document

    def objection(self, found: Found) -> str:
        """Return why the engine refuses a design, or "" if it accepts it."""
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

    def design(self, found: Found) -> SolvedDesign:
        """Return a found design with its free choices made, its Result and its new warnings."""
        document = self.system.parse(self.space.finish(found.document).as_json())
        result = self.system.evaluate(document)
        warnings = (each.message for each in result.problems if each.severity == "warning")
        return SolvedDesign(document, result, tuple(each for each in warnings if each not in self.brief.warnings))

    def others(self, best: Found) -> Iterator[Found]:
        """Yield alternatives: the best of another sort, such as another class, then the best of other sizes."""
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

    def chart(self, best: Found) -> Iterator[ChartStep]:
        """Yield the chart's points: the best design's own, then higher figures, then those of lower budgets."""
        goal: Aim = (FIGURES,)
        floors = self.floors(replace(self.wishes, budget=None))
        floors[FIGURES] = best.score(goal)
        steps: list[Found] = []
        while len(steps) <= STEPS_ABOVE and (found := self.best(floors, (CHEAPEST, goal))):
            steps.append(found)
            yield ChartStep.of(found)
            floors[FIGURES] = found.score(goal) + 1
        found = steps[0]
        for _ in range(STEPS_BELOW):
            found = self.best(self.floors(replace(self.wishes, budget=found.cost - 1)), (goal, CHEAPEST))
            if found is None:
                return
            yield ChartStep.of(found)


def _explain_no_design(solver: Solver) -> list[str]:
    ways: list[str] = []
    with suppress(OutOfWorkError, EngineRefusedError):
        ways.extend(_figures_to_relax(solver))
        ways.extend(_rules_to_relax(solver))
    if ways:
        return ["Nothing fits.", *(["Any one of these would do."] if ways[1:] else []), *ways]
    return ["Nothing fits, and no single change was found that would help. Relax several minimums, locks or bans."]


def _figures_to_relax(solver: Solver) -> Iterator[str]:
    """Yield a sentence for each change to the budget or to a minimum that would give a design."""
    wishes, unit = solver.wishes, solver.system.currency
    if wishes.budget is not None and (found := solver.best(solver.floors(replace(wishes, budget=None)), [CHEAPEST])):
        yield f"Raise the budget by {amount(found.cost - wishes.budget, unit)}, to {amount(found.cost, unit)}."
    goals = solver.game.goals(solver.document, solver.system.book)
    for path, least in wishes.at_least.items():
        others = {each: figure for each, figure in wishes.at_least.items() if each != path}
        place = FIGURES + wishes.asked.index(path)
        if found := solver.best(solver.floors(replace(wishes, at_least=others)), [(place,)]):
            most, goal = Decimal(found.tally[place]) / scaled(1), goals[path]
            by = goal._replace(unit=goal.unit.strip("+")).shown(least - most)
            yield f"Lower the minimum for {goal.name} by {by}, to {goal.shown(most)}."


def _rules_to_relax(solver: Solver) -> Iterator[str]:
    """Yield a sentence for each lock, ban or option whose removal would give a design."""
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
        other = Solver(solver.document, looser, solver.campaign, solver.work)
        other.measure()
        if found := other.best(other.floors(), [CHEAPEST]):
            yield f"{words}, and there is one for {amount(found.cost, system.currency)}."
