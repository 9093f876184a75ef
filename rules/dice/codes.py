"""Dice as tables print them and players type them, such as "3d6+1d4-1 fire". Every game reads them here."""

import re
from collections import Counter
from typing import NamedTuple

MAX_DICE = 100

_TERM = re.compile(r"\s*(?P<sign>[-+−–—]|plus|)\s*(?:(?P<count>\d*)\s*d\s*(?P<sides>\d+)|(?P<flat>\d+))", re.IGNORECASE)
# After the last term, these show that the sum goes on in a way that cannot be rolled: "×2", "+Str", "fire + 1d4 ion".
_MORE = re.compile(r"[.,]\d|\s*(?:[-−–—×*/÷]|x\s*\d|\d*d\s*\d|\d+\s*$)|[^,;(]*(?:\+|\bplus\s*d?\d)", re.IGNORECASE)
# More dice among the words: "and 1d4 fire", "fire, +1d4". A remark is not one: "(stun 2d6)", ", stun 2d6".
_MORE_DICE = re.compile(r"(?:[^,;(]*|[^(]*[,;]\s*(?:(?:\+|and|plus)\s*)?)\b\d*d\d", re.IGNORECASE)
_LONGEST_NUMBER = 6


class Handful(NamedTuple):
    """Dice of one kind."""

    number: int
    sides: int


class DiceCode(NamedTuple):
    """Dice and a bonus to add up. With no dice, `plus` is a flat amount."""

    handfuls: tuple[Handful, ...]
    plus: int = 0

    @property
    def dice(self) -> list[int]:
        """Return the sides of each die, in the order written."""
        return [sides for number, sides in self.handfuls for _ in range(number)]

    @property
    def highest(self) -> int:
        """Return the highest total that it can roll."""
        return sum(self.dice) + self.plus

    @property
    def shown(self) -> str:
        """Return the code with a true minus sign, for people to read."""
        return str(self).replace("-", "−")

    def adding(self, bonus: int) -> "DiceCode":
        return self._replace(plus=self.plus + bonus)

    def with_more_dice(self, count: int) -> "DiceCode":
        """Add dice of the first kind, which is the weapon's own."""
        if not count:
            return self
        first, *others = self.handfuls
        return self._replace(handfuls=(Handful(first.number + count, first.sides), *others))

    def __str__(self) -> str:
        dice = "+".join(f"{number}d{sides}" for number, sides in self.handfuls)
        return f"{dice}{self.plus:+}" if dice and self.plus else dice or str(self.plus)


def read_dice(text: str) -> tuple[DiceCode, str] | None:
    """Return the sum that `text` starts with, and the words after it.

    Return None unless the whole sum can be rolled, so that no part of it is ever left out or taken for a word.
    """
    numbers, plus, end = Counter[int](), 0, 0
    while (term := _TERM.match(text, end)) and bool(term["sign"]) == bool(end):
        is_added = term["sign"].lower() in ("", "+", "plus")
        if any(len(term[part] or "") > _LONGEST_NUMBER for part in ("count", "sides", "flat")):
            return None
        if term["flat"]:
            plus += int(term["flat"]) if is_added else -int(term["flat"])
        elif is_added and (number := int(term["count"] or 1)) and 0 < int(term["sides"]) < 1000:
            numbers[int(term["sides"])] += number
        else:
            return None
        end = term.end()
    if _MORE.match(text, end) or _MORE_DICE.match(text, end):
        return None
    words = text[end:].strip().strip(",;.").strip()
    # A number with words and no dice, such as "2 squares", may be anything.
    if not end or numbers.total() > MAX_DICE or (words and not numbers):
        return None
    return DiceCode(tuple(Handful(number, sides) for sides, number in numbers.items()), plus), words


def dice_in(text: str) -> DiceCode | None:
    """Read the dice alone, without the words after them."""
    found = read_dice(text)
    return found[0] if found else None


def listed_dice(text: str) -> DiceCode:
    """Read a table's entry, which is always well formed."""
    code = dice_in(text)
    assert code, text
    return code
