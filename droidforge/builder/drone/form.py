"""The variables of the drone's form."""

from collections import Counter
from typing import Any, NamedTuple

from droidforge.builder.drone import charts, offers
from droidforge.builder.drone.character import character_context
from droidforge.builder.drone.pricing import pricings
from droidforge.builder.drone.weapons import weapon_catalogue, weapon_rows
from droidforge.builder.form.offers import priced_rows
from rules.drone.design import Document
from rules.drone.engine.locomotion import speed_of
from rules.drone.engine.speeds import distance
from rules.drone.rulebook import Book
from rules.result import Result
from rules.wording import amount


class SystemRow(NamedTuple):
    path: str
    title: str
    price: str
    table_speed: int
    options: list[str]
    chart: charts.Chart | None


def context(document: Document, book: Book, result: Result) -> dict[str, Any]:
    """Return the form's variables. A lambda is called only if its region is drawn."""
    design, size = document.design, book.sizes[document.design.size]
    may_reach = [row.telescopic or row.item in book.appendages for row in design.parts]
    return {
        "pricings": lambda: pricings(document, book),
        "size": size,
        "cost_factors": lambda: charts.cost_factors(size, book),
        "systems": lambda: _systems(document, book, result),
        "has_room": len(design.locomotion) < book.constants.most_systems,
        "new_systems": lambda: offers.new_systems(book),
        "chosen_types": sorted({row.type for row in design.locomotion}),
        "types": lambda: charts.types(design, book),
        "parts": [(*row, reaches) for row, reaches in zip(priced_rows(result, "parts"), may_reach, strict=True)],
        "custom_items": priced_rows(result, "custom_items"),
        "rows_with_room": offers.rows_with_room(design),
        "catalogue": lambda: offers.catalogue(document, book),
        "weapons": weapon_rows(document, book, result),
        "weapon_catalogue": lambda: weapon_catalogue(document, book),
        **character_context(document, book, result),
    }


def _systems(document: Document, book: Book, result: Result) -> list[SystemRow]:
    """Return the form's row for each locomotion system."""
    prices: Counter[str] = Counter()
    for line in result.ledger:
        prices[".".join(line.field.split(".")[:2])] += line.amount
    size, systems = book.sizes[document.design.size], []
    for index, row in enumerate(document.design.locomotion):
        kind, path = book.locomotion[row.type], f"design.locomotion.{index}"
        title, price = f"{kind.name}, {distance(speed_of(row, size, book), book)}", prices[f"locomotion.{index}"]
        # One that no longer fits stays, beside its problem, until the player takes it off.
        add_ons = [each for each in book.add_ons.values() if row.type in each.fits or getattr(row, each.flag)]
        options = [f"{path}.{option.flag}" for option in (*add_ons, *book.restrictions.values())]
        chart = (
            charts.speed_curve(row, size, document.house_rules, book) if index < book.constants.most_systems else None
        )
        systems.append(SystemRow(path, title, amount(price, "cr"), kind.table_speed(size), options, chart))
    return systems
