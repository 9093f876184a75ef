"""How fast a drone goes in each way that it can."""

from collections.abc import Iterator
from decimal import Decimal
from typing import NamedTuple

from rules.drone.design import Design
from rules.drone.engine.drives import base_speed
from rules.drone.engine.locomotion import speed_of
from rules.drone.rulebook import Book, Size
from rules.sums import Term, add_up
from rules.wording import counted, number, signed


class Speed(NamedTuple):
    kind: str
    squares: int
    formula: str
    rule: str


def speeds(design: Design, size: Size, book: Book) -> list[Speed]:
    """Return the fastest speed of each kind of movement, such as walking or climbing."""
    fastest: dict[str, Speed] = {}
    for speed in _every_speed(design, size, book):
        if speed.kind not in fastest or speed.squares > fastest[speed.kind].squares:
            fastest[speed.kind] = speed
    return list(fastest.values())


def quickened(moves: list[Speed], bonuses: list[Term]) -> list[Speed]:
    """Return the speeds with what a character's effects add to each."""
    if not bonuses:
        return moves
    said = "".join(f". {signed(term.value)} ({term.name})" for term in bonuses)
    return [
        each._replace(squares=max(each.squares + add_up(bonuses), 0), formula=each.formula + said) for each in moves
    ]


def distance(squares: int, book: Book) -> str:
    """Return a distance in words, such as "6 squares (9 m)"."""
    metres = Decimal(squares * book.constants.square_cm) / 100
    return f"{counted(squares, 'square')} ({number(metres)} m)"


def _every_speed(design: Design, size: Size, book: Book) -> Iterator[Speed]:
    half = book.constants.half_speed_divisor
    for row in design.locomotion:
        top = f"The table gives a {size.name} drone {book.locomotion[row.type].table_speed(size)}"
        yield Speed(row.type, speed_of(row, size, book), top if row.speed is None else f"As chosen. {top}", "speed")
    for row in design.locomotion:
        if row.climbing_claws:
            speed = speed_of(row, size, book)
            yield Speed("climb", speed // half, f"{speed:,} {row.type} ÷ {half}, rounded down", "half-speeds")
    base = base_speed(design, size, book)
    if base is not None and design.burrower_drive:
        yield Speed("burrow", base // half, f"Base speed {base:,} ÷ {half}, rounded down", "half-speeds")
    if base is not None and design.underwater_drive:
        yield Speed("swim", base, f"Base speed {base:,}", "drives")
