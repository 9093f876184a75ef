"""A drone's parts: their price, which are free, and which count. With too many of one kind, the best does."""

from collections.abc import Iterator, Mapping

from rules.drone.design import Design, Document, HomebrewPart, HouseRules, PartRow
from rules.drone.engine.self_destruct import SELF_DESTRUCT, priced_damage
from rules.drone.rulebook import Armor, Book, Hardening, Part, Size
from rules.result import Line, Origin
from rules.wording import number, times

COMPARTMENT = "compartment"
SECTION = "Parts"
AnyPart = Part | HomebrewPart


def parts_table(house: HouseRules, book: Book) -> Mapping[str, AnyPart]:
    """Return the listed and homebrew parts, by slug."""
    own = house.homebrew.parts
    return {**book.parts, **{row.slug: row for row in own}} if own else book.parts


def price_factor(part: AnyPart, size: Size, book: Book) -> int:
    """Return what the drone's size multiplies the listed price by."""
    if part.slug == SELF_DESTRUCT:
        return priced_damage(size, book)
    return size.cost_factor if part.by_size else 1


def is_telescopic(row: PartRow, book: Book) -> bool:
    return row.telescopic and row.item in book.appendages


def reach_factor(row: PartRow, book: Book) -> int:
    """Return what being telescopic multiplies a row's price and weight by."""
    return book.constants.telescopic_factor if is_telescopic(row, book) else 1


def row_name(row: PartRow, part: AnyPart, book: Book) -> str:
    return f"Telescopic {part.name.lower()}" if is_telescopic(row, book) else part.name


def parts_price(document: Document, size: Size, book: Book) -> int:
    """Return the price of all the parts, less those that are free."""
    house, price = document.house_rules, 0
    parts = parts_table(house, book)
    for row in document.design.parts:
        row_price = row.quantity * unit_price(parts[row.item], size, house, book)
        price += row_price * reach_factor(row, book) if row.telescopic else row_price
    for _, part, count in _free_rows(document, parts):
        price -= count * unit_price(part, size, house, book)
    return price


def part_lines(document: Document, size: Size, book: Book) -> Iterator[Line]:
    house = document.house_rules
    parts = parts_table(house, book)
    for index, row in enumerate(document.design.parts):
        part = parts[row.item]
        formula, price = _formula_and_price(part, row.quantity, size, house, book)
        if is_telescopic(row, book):
            formula, price = f"{formula} × {reach_factor(row, book)}", price * reach_factor(row, book)
        origin: Origin = "borrowed" if row.item in book.parts and row.item not in house.prices else "house"
        label = times(row_name(row, part, book), row.quantity)
        rule = SELF_DESTRUCT if row.item == SELF_DESTRUCT else "parts"
        yield Line(f"part:{row.item}", SECTION, label, formula, price, f"parts.{index}", rule, origin=origin)


def free_part_lines(document: Document, size: Size, book: Book) -> Iterator[Line]:
    for index, part, count in _free_rows(document, parts_table(document.house_rules, book)):
        formula, price = _formula_and_price(part, count, size, document.house_rules, book)
        label = f"Free: {times(part.name, count)}"
        yield Line(f"free:{part.slug}", SECTION, label, formula, -price, f"parts.{index}", "free", origin="house")


def unit_price(part: AnyPart, size: Size, house: HouseRules, book: Book) -> int:
    return house.prices.get(part.slug, part.cost) * price_factor(part, size, book)


def _free_rows(document: Document, parts: Mapping[str, AnyPart]) -> Iterator[tuple[int, AnyPart, int]]:
    """Yield the index, part and free count of each row that has some free. A part that gives a refund keeps it."""
    house = document.house_rules
    left = dict(house.free_parts)
    for index, row in enumerate(document.design.parts if left else ()):
        count = min(row.quantity, left.get(row.item, 0))
        if count and house.prices.get(row.item, parts[row.item].cost) >= 0:
            left[row.item] -= count
            yield index, parts[row.item], count


def _formula_and_price(part: AnyPart, quantity: int, size: Size, house: HouseRules, book: Book) -> tuple[str, int]:
    formula = f"{quantity:,} × {number(house.prices.get(part.slug, part.cost))}"
    if part.by_size or part.slug == SELF_DESTRUCT:
        formula += f" × {price_factor(part, size, book)}"
    return formula, quantity * unit_price(part, size, house, book)


def armor_of(design: Design, book: Book) -> Armor | None:
    worn = (book.armor[row.item] for row in design.parts if row.item in book.armor)
    return max(worn, key=lambda armor: armor.reflex, default=None)


def shield_rating(design: Design, book: Book) -> int:
    return max((book.shields[row.item].rating for row in design.parts if row.item in book.shields), default=0)


def hardening_of(design: Design, book: Book) -> Hardening | None:
    fitted = (book.hardening[row.item] for row in design.parts if row.item in book.hardening)
    return max(fitted, key=lambda hardening: hardening.multiplier, default=None)


def compartment_kg(design: Design) -> int:
    return sum(row.quantity for row in design.parts if row.item == COMPARTMENT)


def slugs_fitted(design: Design) -> frozenset[str]:
    return frozenset(row.item for row in design.parts)
