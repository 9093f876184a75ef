"""Dice for one action: faces typed from real dice come first, and the source that was passed in rolls the rest."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from rules.dice.codes import DiceCode
from rules.dice.source import Source
from rules.play.forms import RefusedError
from rules.sums import Term, add_up
from rules.wording import counted, number, signed


@dataclass(frozen=True)
class LoggedDie:
    name: str
    face: int
    text: str
    icons: tuple[str, ...] = ()


@dataclass(frozen=True)
class LoggedRoll:
    label: str
    dice: tuple[LoggedDie, ...]
    formula: str
    total: str
    outcome: str = ""
    icons: tuple[str, ...] = ()
    typed: bool = False


class Thrown(NamedTuple):
    # The faces added up, before any modifier.
    natural: int
    total: int


class Cup:
    """Rolls one action's dice, and keeps a record of each roll."""

    def __init__(self, source: Source, faces: str = "") -> None:
        words = re.findall(r"[^\s,;+]+", faces)
        if not all(re.fullmatch(r"\d{1,3}", word) for word in words):
            raise RefusedError("Real dice must be whole numbers with spaces between them, such as 14 3 5.", "faces")
        self.source = source
        self.typed = [int(word) for word in words]
        self.rolls: list[LoggedRoll] = []

    def roll(self, label: str, sides: int, terms: Iterable[Term] = (), count: int = 1) -> Thrown:
        return self._throw(label, [sides] * count, terms)

    def _throw(self, label: str, kinds: Sequence[int], terms: Iterable[Term]) -> Thrown:
        """Roll one die for each of `kinds`, which gives its sides."""
        typed, terms = bool(self.typed and kinds), [term for term in terms if term.value]
        faces = [self._face(label, sides) for sides in kinds]
        total = sum(faces) + add_up(terms)
        formula = " + ".join(map(str, faces)) + "".join(
            f" {'+' if term.value > 0 else '−'} {abs(term.value):,} {term.name}" for term in terms
        )
        dice = tuple(LoggedDie(f"d{sides}", face, str(face)) for sides, face in zip(kinds, faces, strict=True))
        self.rolls.append(LoggedRoll(label, dice, formula.removeprefix(" + ").strip(), number(total), typed=typed))
        return Thrown(sum(faces), total)

    def check(self, label: str, terms: Iterable[Term], dc: int) -> bool:
        """Roll a twenty-sided die that must reach a DC."""
        passed = self.roll(label, 20, terms).total >= dc
        self.judge(f"{'Passes' if passed else 'Fails'} DC {number(dc)}")
        return passed

    def attack(self, label: str, terms: Iterable[Term], defense: int | None) -> tuple[int, bool | None]:
        """Return the face rolled, and whether it hits. With no defense given, only a natural 1 or 20 settles that."""
        natural, total = self.roll(label, 20, terms)
        if natural in (1, 20):
            self.judge("A natural 20 hits" if natural == 20 else "A natural 1 misses")
            return natural, natural == 20
        if defense is None:
            return natural, None
        self.judge(f"{'Hits' if total >= defense else 'Misses'} against {number(defense)}")
        return natural, total >= defense

    def test(self, label: str, terms: Iterable[Term], dc: int | None) -> None:
        """Roll a check that changes nothing, and whose DC the player may not know."""
        if dc is None:
            self.roll(label, 20, terms)
        else:
            self.check(label, terms, dc)

    def damage(self, code: DiceCode, terms: Iterable[Term] = ()) -> int:
        """Roll damage, which is at least 1."""
        total = self._throw("Damage", code.dice, [Term("bonus" if code.dice else "flat", code.plus), *terms]).total
        if total < 1:
            self.rolls[-1] = replace(self.rolls[-1], total="1", outcome="A hit does at least 1")
        return max(total, 1)

    def judge(self, outcome: str) -> None:
        """Set the outcome that the log shows for the last roll, such as "Passes DC 15"."""
        self.rolls[-1] = replace(self.rolls[-1], outcome=outcome)

    def unused(self) -> str:
        """Return a sentence on typed faces that nothing called for, such as the damage of a miss."""
        return f"Not needed: {counted(len(self.typed), 'typed face')}." if self.typed else ""

    def _face(self, label: str, sides: int) -> int:
        """Return the next face that was typed or, with none left, roll one."""
        if not self.typed:
            return self.source.randrange(sides) + 1
        face = self.typed.pop(0)
        # A d10 shows its ten as 0, and percentile dice their hundred as 00.
        if face == 0 and sides in (10, 100):
            return sides
        if not 1 <= face <= sides:
            raise RefusedError(f"“{label}” is rolled on a d{sides}, which has no {face}.", "faces")
        return face


def reasons(terms: Iterable[Term]) -> str:
    """Return the terms that are not 0 as text such as "−1 fatigued, +2 aiming"."""
    return ", ".join(f"{signed(term.value)} {term.name}" for term in terms if term.value)
