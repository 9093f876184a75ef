from typing import Any, NamedTuple

from droidforge.builder.drone import charts, offers
from droidforge.builder.offers import PREVIEWED_ROWS, priced_rows
from rules.drone.design import Document
from rules.drone.locomotion import speed_of
from rules.drone.rulebook import Book
from rules.drone.speeds import distance
from rules.result import Result
from rules.wording import amount


class SystemRow(NamedTuple):
    path: str
    title: str
    price: str
    table_speed: int
    options: list[str]
    chart: str


def context(document: Document, book: Book, result: Result) -> dict[str, Any]:
    design = document.design
    return {
        "cost_factors": charts.cost_factors(),
        "systems": [_system(document, index, book, result) for index in range(len(design.locomotion))],
        "new_systems": offers.new_systems() if len(design.locomotion) < book.constants.most_systems else [],
        "types": charts.types(design.size, frozenset(row.type for row in design.locomotion)),
        "parts": priced_rows(result, "parts"),
        "custom_items": priced_rows(result, "custom_items"),
        "catalogue": offers.catalogue(document, book),
        "presets": offers.presets(),
    }


def _system(document: Document, index: int, book: Book, result: Result) -> SystemRow:
    row, size, field = document.design.locomotion[index], book.sizes[document.design.size], f"locomotion.{index}"
    kind = book.locomotion[row.type]
    # One that no longer fits stays, beside its problem, until the player takes it off.
    add_ons = [each for each in book.add_ons.values() if row.type in each.fits or getattr(row, each.flag)]
    price = sum(line.amount for line in result.ledger if f"{line.field}.".startswith(f"{field}."))
    return SystemRow(
        f"design.{field}",
        f"{kind.name}, {distance(speed_of(row, size, book), book)}",
        amount(price, "cr"),
        kind.table_speed(size),
        [f"design.{field}.{option.flag}" for option in (*add_ons, *book.restrictions.values())],
        charts.speed_curve(row, size, document.house_rules) if index < PREVIEWED_ROWS else "",
    )
