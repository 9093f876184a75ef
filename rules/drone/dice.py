"""Damage dice, as the tables print them and as players type them."""

import re
from typing import NamedTuple

_DICE = re.compile(r"\s*(\d{0,4})\s*d\s*(\d{1,4})(?!\d)(?:\s*([+\-−–])\s*(\d{1,4})(?![\dd]))?(.*)", re.IGNORECASE)


class Dice(NamedTuple):
    """With no dice, `plus` is a flat amount."""

    number: int
    sides: int
    plus: int = 0

    @property
    def highest(self) -> int:
        return self.number * self.sides + self.plus

    def __str__(self) -> str:
        if not self.number:
            return str(max(self.plus, 1))
        return f"{self.number}d{self.sides}{f'{self.plus:+}' if self.plus else ''}"


def read_dice(text: str) -> tuple[Dice, str] | None:
    """The dice that `text` starts with, and the words after them: "3d6+1 fire". A bare number is flat damage."""
    if text.strip().isdecimal():
        return Dice(0, 0, int(text)), ""
    found = _DICE.match(text)
    if found is None:
        return None
    number, sides, sign, plus, words = found.groups()
    return Dice(int(number or 1), int(sides), int(plus or 0) * (1 if sign == "+" else -1)), words.strip(" ,;")


def listed_dice(text: str) -> Dice:
    """For a table's entry, which is always well formed."""
    number, _, sides = text.partition("d")
    return Dice(int(number), int(sides)) if sides else Dice(0, 0, int(number))
