"""Which of a drone's parts count. With too many of one kind, the best does."""

from rules.drone.design import Design
from rules.drone.rulebook import Armor, Book, Hardening

COMPARTMENT = "compartment"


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
