"""What a drone's fittings weigh. Its locomotion systems weigh nothing."""

from collections.abc import Iterator
from decimal import Decimal
from math import prod
from typing import NamedTuple

from rules.drone.design import Document, HouseRules, PartRow
from rules.drone.engine.drives import working_drives
from rules.drone.engine.locomotion import add_ons_of
from rules.drone.engine.parts import AnyPart, parts_table, price_factor, reach_factor, row_name
from rules.drone.engine.weapons import weapons_table
from rules.drone.rulebook import Accessory, Book, Size
from rules.weapons import weapon_name
from rules.wording import number


class ItemWeight(NamedTuple):
    """The weight of one row, kept as its factors so that it can give its formula."""

    name: str
    quantity: int
    each: int | Decimal
    factors: tuple[int | Decimal, ...] = ()

    @property
    def kg(self) -> Decimal:
        return Decimal(self.quantity * self.each * prod(self.factors))

    @property
    def formula(self) -> str:
        count = [self.quantity] if self.quantity != 1 else []
        figures = [*count, self.each, *(factor for factor in self.factors if factor != 1)]
        return f"{' × '.join(map(number, figures))} ({self.name})"


def weight_kg(document: Document, size: Size, book: Book) -> tuple[Decimal, str]:
    weighings = [each for each in _item_weights(document, size, book) if each.kg]
    formula = " + ".join(each.formula for each in weighings)
    return Decimal(sum(each.kg for each in weighings)), formula or "Locomotion systems weigh nothing"


def weight_factor(size: Size, house: HouseRules, book: Book) -> int | Decimal:
    """Return what size multiplies a weight by: the cost factor, unless a house rule makes small drones lighter."""
    return book.frames[size.slug].divided_weight_factor if house.small_weights == "divided" else size.cost_factor


def part_weight(row: PartRow, part: AnyPart, size: Size, house: HouseRules, book: Book) -> ItemWeight:
    by_size = weight_factor(size, house, book) if part.by_size else price_factor(part, size, book)
    return ItemWeight(row_name(row, part, book), row.quantity, part.kg, (by_size, reach_factor(row, book)))


def _item_weights(document: Document, size: Size, book: Book) -> Iterator[ItemWeight]:
    design, house = document.design, document.house_rules
    by_size = (weight_factor(size, house, book),)
    for system in design.locomotion:
        yield from (ItemWeight(add_on.name, 1, add_on.kg, by_size) for add_on in add_ons_of(system, book))
    yield from (ItemWeight(drive.name, 1, drive.kg, by_size) for drive, _ in working_drives(design, size, book))
    parts = parts_table(house, book)
    for row in design.parts:
        part = parts[row.item]
        if not isinstance(part, Accessory) or part.carried:
            yield part_weight(row, part, size, house, book)
    yield from (ItemWeight(item.name, item.quantity, item.kg) for item in design.custom_items)
    weapons = weapons_table(house, book)
    for weapon in design.weapons:
        each = weapons[weapon.item].kg if weapon.item else weapon.kg
        yield ItemWeight(weapon_name(weapon, weapons), weapon.quantity, each)
