"""Parts from the catalogue or homebrew, and those that a house rule gives free."""

from collections.abc import Iterator, Mapping

from rules.drone.design import Design, Document, HomebrewPart, HouseRules
from rules.drone.rulebook import Book, Part, Shield, Size
from rules.edits import Edit
from rules.result import Line, Origin, Problem, fix
from rules.wording import times


def part_of(slug: str, house: HouseRules, book: Book) -> Part | HomebrewPart:
    return book.parts.get(slug) or next(row for row in house.homebrew.parts if row.slug == slug)


def size_factor(part: Part | HomebrewPart, size: Size) -> int:
    return size.cost_factor if part.by_size else 1


def part_lines(document: Document, size: Size, book: Book) -> Iterator[Line]:
    house = document.house_rules
    for index, row in enumerate(document.design.parts):
        part = part_of(row.item, house, book)
        formula, price = _price(part, row.quantity, size, house)
        origin: Origin = "borrowed" if isinstance(part, Part) and row.item not in house.prices else "house"
        label = times(part.name, row.quantity)
        yield Line(f"part:{row.item}", "Parts", label, formula, price, f"parts.{index}", "parts", origin=origin)


def free_parts(document: Document, size: Size, book: Book) -> Iterator[Line]:
    house = document.house_rules
    if not house.free_parts:
        return
    left = dict(house.free_parts)
    for index, row in enumerate(document.design.parts):
        if count := min(row.quantity, left.get(row.item, 0)):
            left[row.item] -= count
            part = part_of(row.item, house, book)
            formula, price = _price(part, count, size, house)
            label = f"Free: {times(part.name, count)}"
            yield Line(f"free:{row.item}", "Free", label, formula, -price, f"parts.{index}", "free", origin="house")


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


def _price(part: Part | HomebrewPart, quantity: int, size: Size, house: HouseRules) -> tuple[str, int]:
    each = house.prices.get(part.slug, part.cost)
    formula = f"{quantity:,} × {each:,}{f' × {size.cost_factor}' if part.by_size else ''}"
    return formula, quantity * each * size_factor(part, size)


def _only_one(design: Design, noun: str, table: Mapping[str, Part]) -> Iterator[Problem]:
    held = [(index, row) for index, row in enumerate(design.parts) if row.item in table]
    if (count := sum(row.quantity for _, row in held)) > 1:
        # The newest is what the player has just chosen.
        *older, (newest, row) = held
        removals = [Edit("remove", f"design.parts.{index}") for index, _ in reversed(older)]
        mend = fix(f"Keep one {table[row.item].name}", Edit("set", f"design.parts.{newest}.quantity", 1), *removals)
        message = f"A drone takes one {noun}, and this has {count:,}. Keep only one."
        yield Problem(f"one:{noun}", "error", f"parts.{newest}", message, "parts", mend)
