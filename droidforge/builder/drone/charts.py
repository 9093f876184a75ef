"""Lays out the drone builder's charts. Their figures are the engine's."""

from typing import NamedTuple

from rules.drone.design import Design, HouseRules, Locomotion
from rules.drone.engine.locomotion import price_by_speed, price_by_type, speed_of
from rules.drone.engine.speeds import distance
from rules.drone.rulebook import Book, LocomotionType, Size
from rules.wording import number

WIDTH, FLOOR, TALLEST, LETTER = 300, 68, 54, 6


class Column(NamedTuple):
    """One column of a chart, placed in SVG units."""

    x: int
    top: int
    name: str
    value: str
    chosen: bool
    labelled: bool


class Chart(NamedTuple):
    title: str
    columns: list[Column]
    column_width: int
    floor: int = FLOOR


class TypeBar(NamedTuple):
    kind: LocomotionType
    speed: str
    price: int
    share: str
    chosen: bool


def cost_factors(chosen: Size, book: Book) -> Chart:
    """Return a chart of each size's cost factor, with the chosen size marked."""
    sizes = book.sizes.values()
    bars = [(size.name if len(size.name) <= 5 else f"{size.name[:3]}.", size.cost_factor) for size in sizes]
    return _chart("Cost factor by size", bars, book.size_rank[chosen.slug])


def speed_curve(row: Locomotion, size: Size, house: HouseRules, book: Book) -> Chart:
    """Return a chart of a locomotion system's price at each speed, with its own speed marked."""
    prices = price_by_speed(row, size, house, book)
    bars = [(number(speed), price) for speed, price in prices.items()]
    return _chart("Credits at each speed", bars, list(prices).index(speed_of(row, size, book)))


def types(design: Design, book: Book) -> list[TypeBar]:
    """Return a bar for each type of locomotion, priced at this drone's size."""
    size, chosen = book.sizes[design.size], {row.type for row in design.locomotion}
    prices = price_by_type(size, book)
    dearest = max(price for _, price in prices)
    return [
        TypeBar(kind, distance(kind.table_speed(size), book), price, f"{price / dearest:.1%}", kind.slug in chosen)
        for kind, price in prices
    ]


def _chart(title: str, bars: list[tuple[str, int]], chosen: int) -> Chart:
    """Lay out named values as columns, with the one at index `chosen` marked."""
    step, most = WIDTH // len(bars), max(value for _, value in bars) or 1
    # Where figures are wider than their columns, only some are written: the chosen one always.
    every = -(-len(number(most)) * LETTER // (step + 4))
    columns = []
    for index, (name, value) in enumerate(bars):
        height, labelled = max(round(value / most * TALLEST), 1), (index - chosen) % every == 0
        x = index * step + step // 2
        columns.append(Column(x, FLOOR - height, name, number(value), index == chosen, labelled))
    return Chart(title, columns, step - 6)
