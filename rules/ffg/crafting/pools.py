"""Dice pools, and the symbols that they show."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from rules.ffg.design import Roll
from rules.ffg.rulebook import Book
from rules.wording import counted

MAX_DICE = 30


class Pool(NamedTuple):
    """How many dice of each kind are rolled. Each field is a slug of the dice table."""

    proficiency: int = 0
    ability: int = 0
    boost: int = 0
    challenge: int = 0
    difficulty: int = 0
    setback: int = 0

    @property
    def dice(self) -> dict[str, int]:
        return {die: count for die, count in zip(self._fields, self, strict=True) if count}

    @property
    def words(self) -> str:
        return ", ".join(f"{count:,} {die.capitalize()}" for die, count in self.dice.items()) or "no dice"

    @property
    def icons(self) -> tuple[str, ...]:
        return icons(self.dice)


def skill_dice(characteristic: int, rank: int) -> tuple[int, int]:
    """Return the numbers of Proficiency and Ability dice."""
    return min(characteristic, rank), abs(characteristic - rank)


def difficulty_dice(difficulty: int, upgrades: int) -> tuple[int, int]:
    """Return the numbers of Challenge and Difficulty dice after the upgrades.

    Once every die is a Challenge die, one upgrade adds a Difficulty die and the next makes it a Challenge die.
    """
    if upgrades <= difficulty:
        return upgrades, difficulty - upgrades
    turned, added = divmod(upgrades - difficulty, 2)
    return difficulty + turned, added


def icons(counts: Mapping[str, int]) -> tuple[str, ...]:
    """Return an icon's name for each die or symbol, or nothing if there are too many to take in."""
    if sum(counts.values()) > MAX_DICE:
        return ()
    return tuple(f"ffg/{name}" for name, count in counts.items() for _ in range(count))


def symbol_words(counts: Mapping[str, int], nothing: str = "nothing") -> str:
    """Return the symbols as text such as "2 successes, 1 threat"."""
    return ", ".join(_symbols(name, count) for name, count in counts.items() if count) or nothing


def _symbols(name: str, count: int) -> str:
    if name in ("advantage", "threat"):
        return f"{count:,} {name}"
    if name == "success":
        return f"{count:,} {'success' if count == 1 else 'successes'}"
    return counted(count, name if name == "failure" else name.capitalize())


def face_symbols(faces: Mapping[str, Sequence[int]], book: Book) -> list[tuple[str, tuple[str, ...]]]:
    """Return each die with the symbols on its rolled face, or nothing if any number is not a face of its die."""
    if any(number > len(book.faces[die]) for die, numbers in faces.items() for number in numbers):
        return []
    return [(die, book.faces[die][number - 1]) for die in Pool._fields for number in faces.get(die, ())]


def tally(shown: Iterable[tuple[str, tuple[str, ...]]]) -> dict[str, int]:
    """Count each symbol on the rolled faces."""
    counts = Counter(symbol for _, symbols in shown for symbol in symbols)
    return {symbol: counts[symbol] for symbol in Roll.model_fields}


def most_shown(pool: Pool, symbol: str, book: Book) -> int:
    """Return the most of this symbol that the pool can show."""
    return sum(count * max(face.count(symbol) for face in book.faces[die]) for die, count in pool.dice.items())
