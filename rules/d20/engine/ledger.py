"""A d20 droid's ledger: what it cost to build, its characteristic points, and what it has bought in play."""

from collections.abc import Iterator

from rules.d20.design import Weapon
from rules.d20.engine.characteristics import point_lines, points_price_line, total_points
from rules.d20.engine.droid import Droid
from rules.d20.engine.equipment import gear_line
from rules.d20.engine.training.levels import level_lines
from rules.result import Account, Line

ACCOUNTS = (
    Account("cost", "Cost", "cr"),
    Account("points", "Characteristic points", "pts"),
    Account("spent_in_play", "Spent in play", "cr"),
)


def ledger_lines(droid: Droid) -> Iterator[Line]:
    design, book, size = droid.design, droid.book, droid.size
    yield from level_lines(design, book)
    yield Line("size", "Size", f"{size.name} chassis", "From the size table", size.cost, "size", "sizes")
    yield points_price_line(total_points(design, book), book)
    for field, row, gear in droid.gear:
        # A typed weapon with no price has no line.
        if not field.startswith("service_log") and (not isinstance(row, Weapon) or row.item or row.cost):
            yield gear_line(field, row, gear)
    yield from point_lines(design, book)
    yield from (gear_line(*fitted, "spent_in_play") for fitted in droid.gear if fitted[0].startswith("service_log"))
