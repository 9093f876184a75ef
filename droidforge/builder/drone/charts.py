"""Lays out the drone builder's charts. Their figures are the engine's."""

from functools import cache, lru_cache
from typing import NamedTuple

from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from rules.drone.comparisons import price_by_speed, price_by_type
from rules.drone.design import HouseRules, Locomotion
from rules.drone.entry import SYSTEM
from rules.drone.locomotion import speed_of
from rules.drone.rulebook import Size
from rules.drone.speeds import distance
from rules.wording import number

WIDTH, FLOOR, TALLEST, LETTER = 300, 68, 54, 6


class Column(NamedTuple):
    x: int
    top: int
    name: str
    value: str
    chosen: bool
    labelled: bool


@cache
def cost_factors() -> SafeString:
    """The stylesheet marks the chosen size, so that a change of size need not send this again."""
    sizes = SYSTEM.book.sizes
    bars = [(size.name if len(size.name) <= 5 else f"{size.name[:3]}.", size.cost_factor) for size in sizes.values()]
    return _columns("Cost factor by size", bars, -1)


def speed_curve(row: Locomotion, size: Size, house: HouseRules) -> SafeString:
    return _speed_curve(row, size.slug, house.doublings, house.biped_factor)


@lru_cache(maxsize=256)
def _speed_curve(row: Locomotion, size_slug: str, doublings: str, biped_factor: int) -> SafeString:
    book, size = SYSTEM.book, SYSTEM.book.sizes[size_slug]
    house = HouseRules.model_validate({"doublings": doublings, "biped_factor": biped_factor})
    prices = price_by_speed(row, size, house, book)
    bars = [(number(speed), price) for speed, price in prices.items()]
    return _columns("Credits at each speed", bars, list(prices).index(speed_of(row, size, book)))


@cache
def types(size_slug: str, chosen: frozenset[str]) -> SafeString:
    book, size = SYSTEM.book, SYSTEM.book.sizes[size_slug]
    prices = price_by_type(size, book)
    dearest = max(price for _, price in prices)
    rows = [
        (kind, distance(kind.table_speed(size), book), price, f"{price / dearest:.1%}", kind.slug in chosen)
        for kind, price in prices
    ]
    return render_to_string("systems/drone/types.html", {"size": size, "rows": rows})


def _columns(title: str, bars: list[tuple[str, int]], chosen: int) -> SafeString:
    step, most = WIDTH // len(bars), max(value for _, value in bars) or 1
    # Where figures are wider than their columns, only some are written: the chosen one always.
    every = -(-len(number(most)) * LETTER // (step + 4))
    columns = []
    for index, (name, value) in enumerate(bars):
        height, labelled = max(round(value / most * TALLEST), 1), (index - chosen) % every == 0
        x = index * step + step // 2
        columns.append(Column(x, FLOOR - height, name, number(value), index == chosen, labelled))
    return render_to_string(
        "systems/drone/columns.html", {"title": title, "columns": columns, "width": step - 6, "floor": FLOOR}
    )
