"""The self-destruct's blast, which also sets its price and weight."""

from typing import NamedTuple

from rules.dice.codes import listed_dice
from rules.drone.rulebook import Book, Size

SELF_DESTRUCT = "self-destruct"


class Blast(NamedTuple):
    bonus: int
    damage: str
    burst_squares: int


def blast(size: Size, book: Book) -> Blast | None:
    """Return the self-destruct's blast, or None for a drone too small to harm anyone else."""
    if not size.burrower_damage:
        return None
    figures = book.saga_constants
    squares = len(listed_dice(size.burrower_damage).dice) // figures.burst_dice * figures.burst_squares
    return Blast(figures.self_destruct_attack, size.burrower_damage, squares)


def priced_damage(size: Size, book: Book) -> int:
    """Return the highest that the blast can roll. A size with no dice pays as the smallest that has some."""
    dice = size.burrower_damage or next(each.burrower_damage for each in book.sizes.values() if each.burrower_damage)
    return listed_dice(dice).highest
