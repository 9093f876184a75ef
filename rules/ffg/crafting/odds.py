"""A pool's exact odds, by counting every way that its dice can fall.

Ways are kept by net successes. Those for each amount of advantage sit side by side in one integer, a fixed number of
bits each, so that adding a die is a few shifts of whole rows.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from itertools import accumulate
from math import comb, prod

from rules.ffg.crafting.payment import common_needed
from rules.ffg.crafting.pools import Pool
from rules.ffg.rulebook import Book, Option

Faces = tuple[tuple[str, ...], ...]
DiceFaces = tuple[tuple[Faces, int], ...]


@dataclass(frozen=True)
class PassCounts:
    """The number of ways that a pool can pass, out of `total` ways that it can fall."""

    total: int
    # By Triumphs, then by the least advantage that is left after cancelling. The first of each row asks for none.
    ways: tuple[tuple[int, ...], ...]

    def chance_to_afford(self, options: Sequence[Option]) -> Fraction:
        """Return the chance to pass with enough symbols to buy all these options."""
        ways = 0
        for triumphs, row in enumerate(self.ways):
            needed = common_needed(options, triumphs)
            if needed is not None and needed < len(row):
                ways += row[needed]
        return Fraction(ways, self.total)

    def chances_by_advantage(self) -> list[Fraction]:
        """Return the chances to pass with at least 0, 1, 2... advantage."""
        longest = max(map(len, self.ways))
        return [Fraction(sum(row[n] for row in self.ways if n < len(row)), self.total) for n in range(longest)]


def success_ways(pool: Pool, book: Book) -> tuple[dict[int, int], int]:
    """Return the number of ways to roll each count of net successes, and the number of ways in all."""
    dice = _dice(pool, book)
    return _success_ways(dice), _total_ways(dice)


def chance_to_pass(pool: Pool, book: Book) -> Fraction:
    ways, total = success_ways(pool, book)
    return Fraction(sum(count for net, count in ways.items() if net > 0), total)


def count_passes(pool: Pool, book: Book) -> PassCounts:
    return _count_passes(_dice(pool, book))


def chance_to_show(symbol: str, pool: Pool, book: Book) -> Fraction:
    """Return the chance that at least one die shows this symbol."""
    dice = _dice(pool, book)
    without = prod(sum(symbol not in face for face in faces) ** count for faces, count in dice)
    return 1 - Fraction(without, _total_ways(dice))


def mean_advantage(pool: Pool, book: Book) -> Fraction:
    means = (Fraction(count * sum(map(_advantage, faces)), len(faces)) for faces, count in _dice(pool, book))
    return sum(means, Fraction())


def _dice(pool: Pool, book: Book) -> DiceFaces:
    """Return the faces and the number of each kind of die in the pool."""
    return tuple((book.faces[die], count) for die, count in pool.dice.items())


def _total_ways(dice: DiceFaces) -> int:
    return prod(len(faces) ** count for faces, count in dice)


def _successes(face: tuple[str, ...]) -> int:
    return face.count("success") + face.count("triumph") - face.count("failure") - face.count("despair")


def _advantage(face: tuple[str, ...]) -> int:
    return face.count("advantage") - face.count("threat")


# Without this cache, a live update of the medic example took 13.0 ms in place of 11.3.
@lru_cache(maxsize=256)
def _success_ways(dice: DiceFaces) -> dict[int, int]:
    rows = {0: 1}
    for faces, count in dice:
        moves = Counter((_successes(face), 0) for face in faces)
        for _ in range(count):
            rows = _with_die(rows, moves)
    return rows


# Without this cache, that update took 16.7 ms: each option on offer asks for the same pool.
@lru_cache(maxsize=128)
def _count_passes(dice: DiceFaces) -> PassCounts:
    """Count the ways to pass, by Triumphs and advantage.

    Dice that can show a Triumph go in last, without that face: each one still to go in stands for a Triumph.
    """
    total = _total_ways(dice)
    bits, rows, zero = total.bit_length(), {0: 1}, 0
    triumphant: tuple[Faces, int] = ((), 0)
    for faces, count in dice:
        if any("triumph" in face for face in faces):
            triumphant = faces, count
            continue
        lowest = min(0, *map(_advantage, faces))
        moves = Counter((_successes(face), (_advantage(face) - lowest) * bits) for face in faces)
        zero -= lowest * count
        for _ in range(count):
            rows = _with_die(rows, moves)
    faces, count = triumphant
    moves = Counter((_successes(face), _advantage(face) * bits) for face in faces if "triumph" not in face)
    by_triumphs = []
    for triumphs in range(count, -1, -1):
        placings = comb(count, triumphs) * (len(faces) - moves.total()) ** triumphs
        packed = placings * sum(ways for net, ways in rows.items() if net + triumphs > 0)
        by_triumphs.append(_unpack_at_least(packed, bits, zero))
        if triumphs:
            rows = _with_die(rows, moves)
    return PassCounts(total, tuple(reversed(by_triumphs)))


def _with_die(rows: dict[int, int], moves: Counter[tuple[int, int]]) -> dict[int, int]:
    """Return the counts after one more die. `moves` counts its faces by their successes and their shift in bits."""
    after: dict[int, int] = {}
    for (successes, shift), faces in moves.items():
        for net, ways in rows.items():
            after[net + successes] = after.get(net + successes, 0) + (ways * faces << shift)
    return after


def _unpack_at_least(packed: int, bits: int, zero: int) -> tuple[int, ...]:
    """Unpack a row into the ways to have any advantage or threat, then at least 1, 2... advantage.

    `zero` is the place of no advantage and no threat.
    """
    mask = (1 << bits) - 1
    exact = [packed >> shift & mask for shift in range(0, packed.bit_length(), bits)]
    tails = list(accumulate(reversed(exact[zero + 1 :])))
    return (sum(exact), *reversed(tails))
