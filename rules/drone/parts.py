"""The price of parts from the catalogue or homebrew, and of those that a house rule gives free."""

from collections.abc import Iterator, Mapping
from decimal import Decimal

from rules.drone.design import Document, HomebrewPart, HouseRules, PartRow
from rules.drone.part_problems import part_problems as part_problems
from rules.drone.part_problems import shield_fits as shield_fits
from rules.drone.rulebook import Book, Part, Size
from rules.drone.self_destruct import SELF_DESTRUCT, priced_damage
from rules.result import Line, Origin
from rules.wording import number, times

SECTION = "Parts"
AnyPart = Part | HomebrewPart


def parts_table(house: HouseRules, book: Book) -> Mapping[str, AnyPart]:
    own = house.homebrew.parts
    return {**book.parts, **{row.slug: row for row in own}} if own else book.parts


def part_of(slug: str, house: HouseRules, book: Book) -> AnyPart:
    return book.parts.get(slug) or parts_table(house, book)[slug]


def size_factor(part: AnyPart, size: Size) -> int:
    return size.cost_factor if part.by_size else 1


def price_factor(part: AnyPart, size: Size, book: Book) -> int:
    """What the drone's size multiplies the listed price by."""
    return priced_damage(size, book) if part.slug == SELF_DESTRUCT else size_factor(part, size)


def is_telescopic(row: PartRow, book: Book) -> bool:
    return row.telescopic and row.item in book.appendages


def reach_factor(row: PartRow, book: Book) -> int:
    return book.constants.telescopic_factor if is_telescopic(row, book) else 1


def row_name(row: PartRow, part: AnyPart, book: Book) -> str:
    return f"Telescopic {part.name.lower()}" if is_telescopic(row, book) else part.name


def part_kg(part: AnyPart, quantity: int, size: Size) -> Decimal:
    """The printed weight times the cost factor. `weight.part_weight` also knows of flags and house rules."""
    return quantity * part.kg * size_factor(part, size)


def unit_price(slug: str, size: Size, house: HouseRules, book: Book) -> int:
    return _unit_price(part_of(slug, house, book), size, house, book)


def parts_price(document: Document, size: Size, book: Book) -> int:
    """The price of all the parts, less those that are free."""
    house, price = document.house_rules, 0
    parts = parts_table(house, book)
    for row in document.design.parts:
        row_price = row.quantity * _unit_price(parts[row.item], size, house, book)
        price += row_price * reach_factor(row, book) if row.telescopic else row_price
    for _, part, count in _free(document, parts):
        price -= count * _unit_price(part, size, house, book)
    return price


def part_lines(document: Document, size: Size, book: Book) -> Iterator[Line]:
    house = document.house_rules
    parts = parts_table(house, book)
    for index, row in enumerate(document.design.parts):
        part = parts[row.item]
        formula, price = _explained(part, row.quantity, size, house, book)
        if is_telescopic(row, book):
            formula, price = f"{formula} × {reach_factor(row, book)}", price * reach_factor(row, book)
        origin: Origin = "borrowed" if row.item in book.parts and row.item not in house.prices else "house"
        label = times(row_name(row, part, book), row.quantity)
        rule = SELF_DESTRUCT if row.item == SELF_DESTRUCT else "parts"
        yield Line(f"part:{row.item}", SECTION, label, formula, price, f"parts.{index}", rule, origin=origin)


def free_part_lines(document: Document, size: Size, book: Book) -> Iterator[Line]:
    for index, part, count in _free(document, parts_table(document.house_rules, book)):
        formula, price = _explained(part, count, size, document.house_rules, book)
        label = f"Free: {times(part.name, count)}"
        yield Line(f"free:{part.slug}", SECTION, label, formula, -price, f"parts.{index}", "free", origin="house")


def _unit_price(part: AnyPart, size: Size, house: HouseRules, book: Book) -> int:
    return house.prices.get(part.slug, part.cost) * price_factor(part, size, book)


def _free(document: Document, parts: Mapping[str, AnyPart]) -> Iterator[tuple[int, AnyPart, int]]:
    """Each row that has some free: its place, its part and how many. A part that gives a refund keeps it."""
    house = document.house_rules
    left = dict(house.free_parts)
    for index, row in enumerate(document.design.parts if left else ()):
        count = min(row.quantity, left.get(row.item, 0))
        if count and house.prices.get(row.item, parts[row.item].cost) >= 0:
            left[row.item] -= count
            yield index, parts[row.item], count


def _explained(part: AnyPart, quantity: int, size: Size, house: HouseRules, book: Book) -> tuple[str, int]:
    formula = f"{quantity:,} × {number(house.prices.get(part.slug, part.cost))}"
    if part.by_size or part.slug == SELF_DESTRUCT:
        formula += f" × {price_factor(part, size, book)}"
    return formula, quantity * _unit_price(part, size, house, book)
