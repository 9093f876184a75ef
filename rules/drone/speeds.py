"""How fast a drone goes in each way that it can."""

from collections.abc import Iterator
from decimal import Decimal
from typing import NamedTuple

from rules.drone.design import Design
from rules.drone.drives import base_speed
from rules.drone.locomotion import speed_of
from rules.drone.rulebook import Book, Size
from rules.wording import counted, number


class Speed(NamedTuple):
    kind: str
    squares: int
    formula: str
    rule: str


def speeds(design: Design, size: Size, book: Book) -> list[Speed]:
    """The fastest of each kind."""
    fastest: dict[str, Speed] = {}
    for speed in _every_speed(design, size, book):
        if speed.kind not in fastest or speed.squares > fastest[speed.kind].squares:
            fastest[speed.kind] = speed
    return list(fastest.values())


def metres(squares: int, book: Book) -> str:
    return f"{number(Decimal(squares * book.constants.square_cm) / 100)} m"


def distance(squares: int, book: Book) -> str:
    return f"{counted(squares, 'square')} ({metres(squares, book)})"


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
