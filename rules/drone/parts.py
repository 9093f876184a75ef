"""Parts from the catalogue or homebrew, and those that a house rule gives free."""

from collections.abc import Iterator, Mapping
from decimal import Decimal

from rules.drone.design import Design, Document, HomebrewPart, HouseRules
from rules.drone.rulebook import Book, Part, Shield, Size
from rules.edits import Edit
from rules.result import Line, Origin, Problem, fix
from rules.wording import times


def part_of(slug: str, house: HouseRules, book: Book) -> Part | HomebrewPart:
    return book.parts.get(slug) or next(row for row in house.homebrew.parts if row.slug == slug)


def size_factor(part: Part | HomebrewPart, size: Size) -> int:
    return size.cost_factor if part.by_size else 1


def part_kg(part: Part | HomebrewPart, quantity: int, size: Size) -> Decimal:
    return quantity * part.kg * size_factor(part, size)


def unit_price(slug: str, size: Size, house: HouseRules, book: Book) -> int:
    part = part_of(slug, house, book)
    return house.prices.get(slug, part.cost) * size_factor(part, size)


def parts_price(document: Document, size: Size, book: Book) -> int:
    """Less those that are free."""
    house, rows = document.house_rules, document.design.parts
    price = sum([row.quantity * unit_price(row.item, size, house, book) for row in rows])
    return price - sum([count * unit_price(slug, size, house, book) for _, slug, count in _free(document)])


def part_lines(document: Document, size: Size, book: Book) -> Iterator[Line]:
    house = document.house_rules
    for index, row in enumerate(document.design.parts):
        label, formula, price = _explained(row.item, row.quantity, size, house, book)
        origin: Origin = "borrowed" if row.item in book.parts and row.item not in house.prices else "house"
        yield Line(f"part:{row.item}", "Parts", label, formula, price, f"parts.{index}", "parts", origin=origin)


def free_part_lines(document: Document, size: Size, book: Book) -> Iterator[Line]:
    for index, slug, count in _free(document):
        label, formula, price = _explained(slug, count, size, document.house_rules, book)
        yield Line(f"free:{slug}", "Free", f"Free: {label}", formula, -price, f"parts.{index}", "free", origin="house")


def shield_fits(shield: Shield, size: Size, book: Book) -> bool:
    order = list(book.sizes)
    return order.index(size.slug) >= order.index(shield.smallest)


def part_problems(design: Design, size: Size, book: Book) -> Iterator[Problem]:
    yield from _only_one(design, "armor", book.armor)
    yield from _only_one(design, "shield", book.shields)
    for index, row in enumerate(design.parts):
        shield = book.shields.get(row.item)
        if shield and not shield_fits(shield, size, book):
            best = [each for each in book.shields.values() if shield_fits(each, size, book)][-1]
            message = f"{shield.name} needs a drone of {book.sizes[shield.smallest].name} or larger, not {size.name}."
            mend = fix(f"Swap for {best.name}", Edit("set", f"design.parts.{index}.item", best.slug))
            yield Problem(f"shield:{row.item}", "error", f"parts.{index}", message, "parts", mend)


def _free(document: Document) -> Iterator[tuple[int, str, int]]:
    """Each row that has some free: its place, its slug and how many."""
    left = dict(document.house_rules.free_parts)
    for index, row in enumerate(document.design.parts if left else ()):
        if count := min(row.quantity, left.get(row.item, 0)):
            left[row.item] -= count
            yield index, row.item, count


def _explained(slug: str, quantity: int, size: Size, house: HouseRules, book: Book) -> tuple[str, str, int]:
    part = part_of(slug, house, book)
    formula = f"{quantity:,} × {house.prices.get(slug, part.cost):,}{f' × {size.cost_factor}' if part.by_size else ''}"
    return times(part.name, quantity), formula, quantity * unit_price(slug, size, house, book)


def _only_one(design: Design, noun: str, table: Mapping[str, Part]) -> Iterator[Problem]:
    held = [(index, row) for index, row in enumerate(design.parts) if row.item in table]
    if (count := sum(row.quantity for _, row in held)) > 1:
        # The newest is what the player has just chosen.
        *older, (newest, row) = held
        removals = [Edit("remove", f"design.parts.{index}") for index, _ in reversed(older)]
        mend = fix(f"Keep one {table[row.item].name}", Edit("set", f"design.parts.{newest}.quantity", 1), *removals)
        message = f"A drone takes one {noun}, and this has {count:,}. Keep only one."
        yield Problem(f"one:{noun}", "error", f"parts.{newest}", message, "parts", mend)
