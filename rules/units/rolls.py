"""Dice for one action: faces typed from real dice come first, and the source that was passed in rolls the rest."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import NamedTuple

from rules.dice import Source
from rules.units.forms import RefusedError
from rules.wording import counted, number, signed

MAX_DICE = 100


@dataclass(frozen=True)
class Die:
    name: str
    face: int
    text: str
    icons: tuple[str, ...] = ()


@dataclass(frozen=True)
class Roll:
    label: str
    dice: tuple[Die, ...]
    formula: str
    total: str
    outcome: str = ""
    icons: tuple[str, ...] = ()
    typed: bool = False


class Term(NamedTuple):
    """A modifier, with the reason for it."""

    reason: str
    value: int


class Thrown(NamedTuple):
    # The faces added up, before any modifier.
    natural: int
    total: int


class DiceCode(NamedTuple):
    """Such as 3d6+2. A flat figure has no dice."""

    dice: int
    sides: int
    plus: int

    @classmethod
    def read(cls, text: str) -> "DiceCode | None":
        """None unless the text starts with dice that can be rolled, or is a bare number."""
        text = text.replace("−", "-").strip().lower()
        if flat := re.fullmatch(r"([0-9]{1,4}) ?([+-][0-9]{1,4})?", text):
            return cls(0, 0, int(flat[1]) + int(flat[2] or 0))
        found = re.match(r"([0-9]{0,3}) ?d([1-9][0-9]{0,2})(?: ?([+-]) ?([0-9]{1,4}))?(?![0-9d]| ?[-+x×*])", text)
        if not found or int(found[1] or 1) > MAX_DICE:
            return None
        return cls(int(found[1] or 1), int(found[2]), int(found[3] + found[4]) if found[3] else 0)

    def __str__(self) -> str:
        return f"{self.dice}d{self.sides}{signed(self.plus) if self.plus else ''}" if self.dice else number(self.plus)


class Cup:
    def __init__(self, source: Source, faces: str = "") -> None:
        words = re.findall(r"[^\s,;+]+", faces)
        if not all(re.fullmatch(r"\d{1,3}", word) for word in words):
            raise RefusedError("Real dice must be whole numbers with spaces between them, such as 14 3 5.", "faces")
        self.source = source
        self.typed = [int(word) for word in words]
        self.rolls: list[Roll] = []

    def roll(self, label: str, sides: int, terms: Iterable[Term] = (), count: int = 1) -> Thrown:
        typed, terms = bool(self.typed and count), [term for term in terms if term.value]
        faces = [self._face(label, sides) for _ in range(count)]
        total = sum(faces) + added(terms)
        formula = " + ".join(map(str, faces)) + "".join(
            f" {'+' if value > 0 else '−'} {abs(value):,} {reason}" for reason, value in terms
        )
        dice = tuple(Die(f"d{sides}", face, str(face)) for face in faces)
        self.rolls.append(Roll(label, dice, formula.removeprefix(" + ").strip(), number(total), typed=typed))
        return Thrown(sum(faces), total)

    def check(self, label: str, terms: Iterable[Term], dc: int) -> bool:
        """Rolls a twenty-sided die that must reach a DC."""
        passed = self.roll(label, 20, terms).total >= dc
        self.judge(f"{'Passes' if passed else 'Fails'} DC {number(dc)}")
        return passed

    def attack(self, label: str, terms: Iterable[Term], defense: int | None) -> tuple[int, bool | None]:
        """Returns the face rolled, and whether it hits. With no defense given, only a natural 1 or 20 settles that."""
        natural, total = self.roll(label, 20, terms)
        if natural in (1, 20):
            self.judge("A natural 20 hits" if natural == 20 else "A natural 1 misses")
            return natural, natural == 20
        if defense is None:
            return natural, None
        self.judge(f"{'Hits' if total >= defense else 'Misses'} against {number(defense)}")
        return natural, total >= defense

    def test(self, label: str, terms: Iterable[Term], dc: int | None) -> None:
        """A check that changes nothing, and whose DC the player may not know."""
        if dc is None:
            self.roll(label, 20, terms)
        else:
            self.check(label, terms, dc)

    def damage(self, code: DiceCode, terms: Iterable[Term] = ()) -> int:
        """A hit does at least 1."""
        total = self.roll(
            "Damage", code.sides, [Term("bonus" if code.dice else "flat", code.plus), *terms], code.dice
        ).total
        if total < 1:
            self.rolls[-1] = replace(self.rolls[-1], total="1", outcome="A hit does at least 1")
        return max(total, 1)

    def judge(self, outcome: str) -> None:
        """Says what the last roll came to."""
        self.rolls[-1] = replace(self.rolls[-1], outcome=outcome)

    def unused(self) -> str:
        """A sentence on typed faces that nothing called for, such as the damage of a miss."""
        return f"Not needed: {counted(len(self.typed), 'typed face')}." if self.typed else ""

    def _face(self, label: str, sides: int) -> int:
        if not self.typed:
            return self.source.randrange(sides) + 1
        face = self.typed.pop(0)
        # A d10 shows its ten as 0, and percentile dice their hundred as 00.
        if face == 0 and sides in (10, 100):
            return sides
        if not 1 <= face <= sides:
            raise RefusedError(f"“{label}” is rolled on a d{sides}, which has no {face}.", "faces")
        return face


def added(terms: Iterable[Term]) -> int:
    return sum(term.value for term in terms)


def reasons(terms: Iterable[Term]) -> str:
    """Such as "−1 fatigued, +2 aiming". Terms of 0 are left out."""
    return ", ".join(f"{signed(value)} {reason}" for reason, value in terms if value)
