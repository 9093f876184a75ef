"""The effects that a droid has, and which of them hold."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from rules.drone.saga.effects import Effect
from rules.sums import Term, add_up

# The conditions that an attack meets, such as "melee" and its weapon's group.
Situation = frozenset[str]
NO_ATTACK: Situation = frozenset()
# The conditions that depend on the droid alone.
STANDING = frozenset(("armored", "unburdened"))
# Past this many, a formula sums the rest in one term.
MOST_NAMED = 4


class Granted(NamedTuple):
    """An effect, with the feat, talent, class or reason that it comes from."""

    source: str
    effect: Effect
    # The weapon group that its feat or talent was taken for.
    group: str | None = None
    # What its amount is multiplied by.
    repeats: int = 1

    @property
    def amount(self) -> int:
        return self.effect.amount * self.repeats


class Effects:
    """A droid's effects, looked up by kind and by the figure or mode that they change."""

    def __init__(self, granted: Iterable[Granted], standing: Situation) -> None:
        self.standing = standing
        self._granted: dict[tuple[str, str | None], list[Granted]] = defaultdict(list)
        self._holding: dict[tuple[str, str | None, Situation], list[Granted]] = {}
        for each in granted:
            if each.repeats and not each.effect.missing_key:
                self._granted[each.effect.kind, each.effect.subject].append(each)

    @property
    def modes(self) -> list[str]:
        """Return the slug of each mode that an effect gives a line in."""
        return [mode for kind, mode in self._granted if kind == "line" and mode]

    def every(self, kind: str) -> list[Granted]:
        """Return all the effects of a kind that names no figure or mode, whether or not their conditions are met."""
        return self._granted.get((kind, None), [])

    def holding(self, kind: str, to: str | None = None, during: Situation = NO_ATTACK) -> list[Granted]:
        """Return the effects of one kind, on one figure or mode, whose conditions are all met."""
        if (kind, to) not in self._granted:
            return []
        if (kind, to, during) not in self._holding:
            met = self.standing | during
            self._holding[kind, to, during] = [each for each in self._granted[kind, to] if _holds(each, met)]
        return self._holding[kind, to, during]

    def added(self, to: str, during: Situation = NO_ATTACK) -> list[Term]:
        """Return the terms that effects add to the figure `to`."""
        terms = [Term(each.source, each.amount) for each in self.holding("add", to, during)]
        if len(terms) > MOST_NAMED:
            return [*terms[:MOST_NAMED], Term("other effects", add_up(terms[MOST_NAMED:]))]
        return terms

    def counts(self, to: str, during: Situation = NO_ATTACK) -> dict[str, Granted]:
        """Return, for each ability, the effect that counts its bonus most often in a figure."""
        rising = sorted(self.holding("ability", to, during), key=lambda each: each.effect.times)
        return {each.effect.ability: each for each in rising if each.effect.ability}


def _holds(granted: Granted, met: Situation) -> bool:
    return all((granted.group if each == "chosen" else each) in met for each in granted.effect.when)
