"""Finds options of a role's kits that give a sound droid within a range of cost. The engine prices every try."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from importlib import import_module
from itertools import islice
from typing import Any, NamedTuple

from rules.bans import ban_names, ban_problems
from rules.dice import Source
from rules.document import Document
from rules.generator.draws import one_of, shuffled
from rules.generator.roles import Job, Kit, Role
from rules.result import Problem, Result
from rules.system import AnySystem
from rules.terms import Terms, check
from rules.validation import validate

# The index of one option in each kit.
Picks = tuple[int, ...]

GRADES = 8
# Work is bounded by counts and never by the clock, so that one seed always gives the same droids.
MOST_MENDS = 40


class Fit(NamedTuple):
    picks: Picks
    document: Document
    result: Result
    # Its errors and warnings, the campaign's among them.
    faults: tuple[Problem, ...]
    # How far its cost is from the range.
    gap: int

    @property
    def miss(self) -> tuple[int, int]:
        return len(self.faults), self.gap

    @property
    def fits(self) -> bool:
        return not self.faults and not self.gap


@dataclass(frozen=True)
class Fitter:
    system: AnySystem
    role: Role
    low: int
    high: int
    terms: Terms
    # As `Job.own`.
    own: Document | None = None
    # A batch's droids try many of the same options, and each is priced once.
    _costs: dict[Picks, int] = field(default_factory=dict)

    def search(self, source: Source) -> Fit:
        """Returns a droid that fits or, failing that, the nearest one found."""
        best = self.complete(self._toward_range(self._start(source), source), source)
        for _ in range(MOST_MENDS):
            if not best.faults:
                break
            tries = (picks for picks in self._neighbours(best.picks, source) if self._may_mend(best, picks))
            fits = (self.complete(picks, source) for picks in islice(tries, MOST_MENDS))
            if not (mended := next((fit for fit in fits if fit.miss < best.miss), None)):
                break
            best = mended
        if best.gap and not best.faults:
            best = self._toward_range_soundly(best, source)
        return best

    def complete(self, picks: Picks, source: Source) -> Fit:
        document = self._document(self.role.design(picks))
        if self.role.training:
            job = Job(self.role, source, frozenset(self._banned), self.own)
            document = import_module(f"rules.{self.system.slug}.generating").complete(document, self.system.book, job)
        result = self.system.evaluate(document)
        problems = (*check(document, result, replace(self.terms, budget=None)), *result.problems)
        faults = tuple(problem for problem in problems if problem.severity != "note")
        return Fit(picks, document, result, faults, self._gap(result.cost))

    @cached_property
    def _banned(self) -> dict[str, str]:
        return ban_names(self.system, tuple(self.terms.bans)) if self.terms.bans else {}

    @cached_property
    def _allowed(self) -> list[list[int]]:
        """For each kit, the options that bring no ban. If all do, the droid is made anyway, and its fault says why."""

        def bans_in(kit: Kit, pick: int) -> int:
            design = replace(self.role, kits=(kit,)).design([pick])
            return len(list(ban_problems(self._document(design), self._banned))) if self._banned else 0

        counts = [[bans_in(kit, pick) for pick in range(len(kit.options))] for kit in self.role.kits]
        return [[pick for pick, count in enumerate(each) if count == min(each)] for each in counts]

    def _document(self, design: dict[str, Any]) -> Document:
        data = {"system": self.system.slug, "house_rules": self.terms.house_rules or {}, "design": design}
        document: Document = validate(self.system.document, data, self.system.book, stored=True)
        return document

    def _gap(self, cost: int) -> int:
        return max(self.low - cost, cost - self.high, 0)

    def _gap_of(self, picks: Picks) -> int:
        if picks not in self._costs:
            self._costs[picks] = self.system.cost(self._document(self.role.design(picks)), self.system.book)
        return self._gap(self._costs[picks])

    def _start(self, source: Source) -> Picks:
        """All graded kits rise together, give or take, so that a fine gun comes with the training to use it."""
        tastes = [one_of(allowed, source) for allowed in self._allowed]
        leans = [source.randrange(GRADES // 2 + 1) - GRADES // 4 for _ in self._allowed]

        def at(grade: int) -> Picks:
            return tuple(
                allowed[min(max(grade + lean, 0), GRADES - 1) * len(allowed) // GRADES] if kit.graded else taste
                for kit, allowed, taste, lean in zip(self.role.kits, self._allowed, tastes, leans, strict=True)
            )

        ladder = [at(grade) for grade in shuffled(range(GRADES), source)]
        return next((picks for picks in ladder if not self._gap_of(picks)), None) or min(ladder, key=self._gap_of)

    def _neighbours(self, picks: Picks, source: Source) -> Iterator[Picks]:
        changes = [(kit, pick) for kit, allowed in enumerate(self._allowed) for pick in allowed if pick != picks[kit]]
        return ((*picks[:kit], pick, *picks[kit + 1 :]) for kit, pick in shuffled(changes, source))

    def _nearer(self, picks: Picks, source: Source) -> Iterator[Picks]:
        return (other for other in self._neighbours(picks, source) if self._gap_of(other) < self._gap_of(picks))

    def _toward_range(self, picks: Picks, source: Source) -> Picks:
        while self._gap_of(picks) and (nearer := next(self._nearer(picks, source), None)):
            picks = nearer
        return picks

    def _toward_range_soundly(self, best: Fit, source: Source) -> Fit:
        while best.gap:
            fits = (self.complete(picks, source) for picks in self._nearer(best.picks, source))
            if not (nearer := next((fit for fit in fits if fit.miss < best.miss), None)):
                break
            best = nearer
        return best

    def _may_mend(self, best: Fit, picks: Picks) -> bool:
        """Whether the change touches a part of the design that has a fault."""
        fields = {problem.field.partition(".")[0] for problem in best.faults}
        before, after = self.role.design(best.picks), self.role.design(picks)
        changed = {key for key in before.keys() | after.keys() if before.get(key) != after.get(key)}
        return bool(changed & fields) or "" in fields
