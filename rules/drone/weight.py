"""What a drone's fittings weigh. Its locomotion systems weigh nothing."""

from collections.abc import Iterator
from decimal import Decimal

from rules.drone.design import Document
from rules.drone.drives import working_drives
from rules.drone.locomotion import add_ons_of
from rules.drone.parts import part_kg, part_of
from rules.drone.rulebook import Book, Size
from rules.wording import number


def weight_kg(document: Document, size: Size, book: Book) -> tuple[Decimal, str]:
    weights = [(name, kg) for name, kg in _weights(document, size, book) if kg]
    formula = " + ".join(f"{number(kg)} ({name})" for name, kg in weights)
    return Decimal(sum(kg for _, kg in weights)), formula or "Locomotion systems weigh nothing"


def _weights(document: Document, size: Size, book: Book) -> Iterator[tuple[str, int | Decimal]]:
    design = document.design
    for system in design.locomotion:
        yield from ((add_on.name, add_on.kg * size.cost_factor) for add_on in add_ons_of(system, book))
    yield from ((drive.name, drive.kg * size.cost_factor) for drive, _ in working_drives(design, size, book))
    for row in design.parts:
        part = part_of(row.item, document.house_rules, book)
        yield part.name, part_kg(part, row.quantity, size)
    yield from ((item.name, item.quantity * item.kg) for item in design.custom_items)
