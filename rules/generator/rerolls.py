"""Picks a design for each droid of a batch, so that no two are alike and a reroll gives a new one.

A design follows from three numbers alone: its place in the batch, its turn (how often it was rerolled) and its draw
(how many tries were passed over). So once its draw is known, other rerolls cannot change it.
"""

from collections.abc import Collection, Hashable, Iterator, Sequence
from itertools import islice, product
from typing import NamedTuple

from rules.dice.source import Sources, shuffled
from rules.generator.kit_search import Fit, Fitter, Picks
from rules.generator.roles import Role
from rules.result import Result

# A role that makes free choices has too many designs to list, so it is searched again this many times.
MOST_SEARCHES = 6
# Any other has its kits' options listed, up to this many.
MOST_LISTED = 500


class Reroll(NamedTuple):
    """How often a droid has been rerolled, and which draw of that reroll it is. None asks for the first new one."""

    turn: int = 0
    draw: int | None = None


class DealtDesign(NamedTuple):
    role: Role
    fit: Fit
    draw: int

    @property
    def likeness(self) -> Hashable:
        return likeness(self.role, self.fit.result)


def likeness(role: Role, result: Result) -> Hashable:
    """Return a key that is equal for droids that count as the same: their costs and, if trained, their main figures."""
    bill = sorted((line.label, line.amount) for line in result.ledger if line.adds_to == "cost")
    blocks = [block for block in result.stat_block if block.essential] if role.training else []
    return tuple(bill), frozenset((figure.label, figure.value) for block in blocks for figure in block.figures)


class Dealer:
    """Picks a design for each place in a batch, and tries again when one repeats another."""

    def __init__(self, fitters: list[Fitter], cast: list[tuple[Fitter, Fit]], sources: Sources) -> None:
        """Deal the first batch. `fitters` are the order's roles; `cast` gives each place a role and a droid."""
        self.fitters, self.cast, self.sources = fitters, cast, sources
        # Searched roles that gave only twins. A large batch would otherwise search them again for every droid.
        self._spent: set[str] = set()
        self._listed: dict[tuple[str, Picks], Fit] = {}
        self._in_range: dict[str, list[Picks]] = {}
        self._firsts: dict[tuple[int, int], DealtDesign] = {}
        self.first: list[DealtDesign] = []
        seen: set[Hashable] = set()
        for place in range(len(cast)):
            self.first.append(self._unlike(place, 0, seen) or self._drawn(place, 0, 0))
            seen.add(self.first[-1].likeness)

    def deal(self, rerolls: Sequence[Reroll], replaced: Sequence[Reroll]) -> list[DealtDesign]:
        """Return each place's design.

        A new reroll differs from all the others, or at least from the one it replaces.
        """
        new = [place for place, (turn, draw) in enumerate(rerolls) if turn and draw is None]
        dealt = {place: self._at(place, each) for place, each in enumerate(rerolls) if place not in new}
        old = {place: self._at(place, each).likeness for place, each in enumerate(replaced) if place in new}
        self._spent.clear()
        for place in new:
            turn, last = rerolls[place].turn, {old[place]} if place in old else set()
            shown = {each.likeness for each in dealt.values()} | last
            found = self._unlike(place, turn, shown) or self._unlike(place, turn, last, is_last_resort=True)
            dealt[place] = found or self._drawn(place, turn, 0)
        return [dealt[place] for place in range(len(rerolls))]

    def _at(self, place: int, reroll: Reroll) -> DealtDesign:
        """Return the design that this place has after this reroll."""
        return self._drawn(place, reroll.turn, reroll.draw or 0) if reroll.turn else self.first[place]

    def _unlike(
        self, place: int, turn: int, seen: Collection[Hashable], *, is_last_resort: bool = False
    ) -> DealtDesign | None:
        """Return the first design for this place whose `likeness` is not in `seen`, or None."""
        if (first := self._drawn(place, turn, 0)).likeness not in seen:
            return first
        for draw, (fitter, pick) in enumerate(self._redraws(place, turn), 1):
            if fitter.role.slug not in self._spent or (is_last_resort and draw <= MOST_SEARCHES):
                dealt = self._redrawn(fitter, pick, place, turn, draw)
                if dealt and dealt.likeness not in seen:
                    return dealt
                if pick == MOST_SEARCHES - 1:
                    self._spent.add(fitter.role.slug)
        return None

    def _drawn(self, place: int, turn: int, draw: int) -> DealtDesign:
        """Return the design of this place, turn and draw or, if that does not meet the order, the design of draw 0."""
        for fitter, pick in islice(self._redraws(place, turn), draw - 1, draw) if draw else ():
            if dealt := self._redrawn(fitter, pick, place, turn, draw):
                return dealt
        if (place, turn) not in self._firsts:
            (fitter, proof), source = self.cast[place], self.sources(f"{place} {turn}")
            fit = fitter.search(source)
            if not fit.fits:
                fit = fitter.complete(proof.picks, source)
            self._firsts[place, turn] = DealtDesign(fitter.role, fit if fit.fits else proof, 0)
        return self._firsts[place, turn]

    def _redraws(self, place: int, turn: int) -> Iterator[tuple[Fitter, Picks | int]]:
        """Yield what to try after a repeat, its own role first: options to take, or the number of a search."""
        own, source = self.cast[place][0], self.sources(f"{place} {turn} redraws")
        for fitter in (own, *shuffled((each for each in self.fitters if each is not own), source)):
            if fitter.role.training:
                yield from ((fitter, search) for search in range(MOST_SEARCHES))
            else:
                yield from ((fitter, picks) for picks in shuffled(self._options(fitter), source))

    def _options(self, fitter: Fitter) -> list[Picks]:
        """Return the sets of a role's options that cost within the range, out of the first MOST_LISTED."""
        if fitter.role.slug not in self._in_range:
            every = islice(product(*fitter.allowed), MOST_LISTED)
            self._in_range[fitter.role.slug] = [picks for picks in every if not fitter.gap_of(picks)]
        return self._in_range[fitter.role.slug]

    def _redrawn(self, fitter: Fitter, pick: Picks | int, place: int, turn: int, draw: int) -> DealtDesign | None:
        """Build one of the tries that `_redraws` yields, and return None if it does not meet the order."""
        if isinstance(pick, int):
            fit = fitter.search(self.sources(f"{place} {turn} {draw}"))
        else:
            if (fitter.role.slug, pick) not in self._listed:
                self._listed[fitter.role.slug, pick] = fitter.complete(pick, self.sources("unused"))
            fit = self._listed[fitter.role.slug, pick]
        return DealtDesign(fitter.role, fit, draw) if fit.fits else None
