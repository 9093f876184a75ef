"""Picks one option of each kit (a choice that a role leaves open) to make a legal droid within a range of cost."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import islice
from typing import Any, NamedTuple

from rules.dice.source import Source, one_of, shuffled
from rules.document import Document
from rules.generator.roles import CompletionJob, Kit, Role
from rules.result import Problem, Result, unnumbered
from rules.schema.validation import validate
from rules.system import AnySystem
from rules.terms.bans import ban_names, ban_problems, granted_problems
from rules.terms.checks import Terms, check

# The index of one option in each kit.
Picks = tuple[int, ...]

GRADES = 8
# Work is bounded by counts and never by the clock, so that one seed always gives the same droids.
MOST_MENDS = 40


class Fit(NamedTuple):
    """One try at a droid, with how far it is from the order."""

    picks: Picks
    document: Document
    result: Result
    # Its errors and warnings, the campaign's among them.
    faults: tuple[Problem, ...]
    # How far its cost is from the range.
    gap: int

    @property
    def miss(self) -> tuple[int, int]:
        """Return how far it is from the order, to compare tries by: its count of faults, then its gap in cost."""
        return len(self.faults), self.gap

    @property
    def fits(self) -> bool:
        return not self.faults and not self.gap


@dataclass(frozen=True)
class Fitter:
    """Searches one role's kits for a droid that costs from `low` to `high`."""

    system: AnySystem
    role: Role
    low: int
    high: int
    terms: Terms
    # As `CompletionJob.own`.
    own: Document | None = None
    # The keys of warnings that are no fault in this order.
    accepted: frozenset[str] = frozenset()
    # A batch's droids try many of the same options, and each is priced once.
    _costs: dict[Picks, int] = field(default_factory=dict)

    def search(self, source: Source) -> Fit:
        """Return a droid that fits or, failing that, the nearest one found."""
        picks = self._start(source)
        while self.gap_of(picks) and (nearer := next(self._nearer(picks, source), None)):
            picks = nearer
        best = self.complete(picks, source)
        for _ in range(MOST_MENDS):
            if not best.faults:
                break
            tries = (picks for picks in self._neighbours(best.picks, source) if self._may_mend(best, picks))
            if not (mended := self._first_better(best, islice(tries, MOST_MENDS), source)):
                break
            best = mended
        if not best.faults:
            while best.gap and (closer := self._first_better(best, self._nearer(best.picks, source), source)):
                best = closer
        return best

    def _first_better(self, best: Fit, tries: Iterator[Picks], source: Source) -> Fit | None:
        """Return the first of the tries that comes nearer to the order than `best`, or None."""
        fits = (self.complete(picks, source) for picks in tries)
        return next((fit for fit in fits if fit.miss < best.miss), None)

    def complete(self, picks: Picks, source: Source) -> Fit:
        """Build and check the droid that has these options."""
        document = self._document(self.role.design(picks))
        if self.role.training:
            job = CompletionJob(self.role, source, frozenset(self._banned), self.own)
            assert self.system.complete_generated, "A role with `training` needs the entry's `complete_generated`."
            document = self.system.complete_generated(document, self.system.book, job)
        result = self.system.evaluate(document)
        problems = (*check(document, result, replace(self.terms, budget=None)), *result.problems)
        faults = tuple(
            each for each in problems if each.severity != "note" and unnumbered(each.key) not in self.accepted
        )
        return Fit(picks, document, result, faults, self._gap(result.cost))

    @cached_property
    def _banned(self) -> dict[str, str]:
        return ban_names(self.system, tuple(self.terms.bans)) if self.terms.bans else {}

    @cached_property
    def allowed(self) -> list[list[int]]:
        """Return, for each kit, the indexes of the options that break the fewest of the campaign's bans."""

        def bans_in(kit: Kit, pick: int) -> int:
            design = replace(self.role, kits=(kit,)).design([pick])
            if not self._banned:
                return 0
            document = self._document(design)
            return len([*ban_problems(document, self._banned), *granted_problems(self.system, document, self._banned)])

        counts = [[bans_in(kit, pick) for pick in range(len(kit.options))] for kit in self.role.kits]
        return [[pick for pick, count in enumerate(each) if count == min(each)] for each in counts]

    def _document(self, design: dict[str, Any]) -> Document:
        data = {"system": self.system.slug, "house_rules": self.terms.house_rules or {}, "design": design}
        document: Document = validate(self.system.document, data, self.system.book, stored=True)
        return document

    def _gap(self, cost: int) -> int:
        return max(self.low - cost, cost - self.high, 0)

    def gap_of(self, picks: Picks) -> int:
        """Return how far the cost of a droid with these options is outside the range, or 0."""
        if picks not in self._costs:
            self._costs[picks] = self.system.cost(self._document(self.role.design(picks)), self.system.book)
        return self._gap(self._costs[picks])

    def _start(self, source: Source) -> Picks:
        """Return the options to try first.

        Kits that run from plain to fine rise together, as a gun and its training.
        """
        tastes = [one_of(allowed, source) for allowed in self.allowed]
        leans = [source.randrange(GRADES // 2 + 1) - GRADES // 4 for _ in self.allowed]

        def at(grade: int) -> Picks:
            return tuple(
                allowed[min(max(grade + lean, 0), GRADES - 1) * len(allowed) // GRADES] if kit.graded else taste
                for kit, allowed, taste, lean in zip(self.role.kits, self.allowed, tastes, leans, strict=True)
            )

        ladder = [at(grade) for grade in shuffled(range(GRADES), source)]
        return next((picks for picks in ladder if not self.gap_of(picks)), None) or min(ladder, key=self.gap_of)

    def _neighbours(self, picks: Picks, source: Source) -> Iterator[Picks]:
        """Yield, in random order, each set of options that differs from this one in one kit."""
        changes = [(kit, pick) for kit, allowed in enumerate(self.allowed) for pick in allowed if pick != picks[kit]]
        return ((*picks[:kit], pick, *picks[kit + 1 :]) for kit, pick in shuffled(changes, source))

    def _nearer(self, picks: Picks, source: Source) -> Iterator[Picks]:
        """Yield the changes of one kit that bring the cost nearer to the range."""
        return (other for other in self._neighbours(picks, source) if self.gap_of(other) < self.gap_of(picks))

    def _may_mend(self, best: Fit, picks: Picks) -> bool:
        """Tell whether the change touches a part of the design that has a fault."""
        fields = {problem.field.partition(".")[0] for problem in best.faults}
        before, after = self.role.design(best.picks), self.role.design(picks)
        changed = {key for key in before.keys() | after.keys() if before.get(key) != after.get(key)}
        return bool(changed & fields) or "" in fields
