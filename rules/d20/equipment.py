"""The price and weight of each piece of gear."""

from decimal import Decimal
from typing import NamedTuple

from rules.d20.characteristics import speed_steps
from rules.d20.design import (
    Augmentation,
    BackupBox,
    Document,
    HardWiredMemory,
    Item,
    Purchase,
    RestoredLocomotion,
    Sensors,
)
from rules.d20.rulebook import Book, Equipment
from rules.document import CustomItem
from rules.result import Line, Origin
from rules.wording import times

REPULSORLIFT = "repulsorlift"
FLIGHT_ENGINE = "flight-engine"
REMOVED_LOCOMOTION = "removed-locomotion"

Row = Item | CustomItem


class Gear(NamedTuple):
    name: str
    formula: str
    cost: int
    kg: Decimal
    origin: Origin = "rules"
    rule: str = "equipment"


def built_in(document: Document) -> list[tuple[str, Row]]:
    """The gear that the droid starts with, in the order fitted, each with its field."""
    design = document.design
    return [
        *((f"equipment.{index}", row) for index, row in enumerate(design.equipment)),
        *((f"custom_items.{index}", row) for index, row in enumerate(design.custom_items)),
    ]


def bought(event: Purchase, field: str) -> tuple[str, Row]:
    if event.equipment:
        return f"{field}.equipment", event.equipment
    assert event.custom_item
    return f"{field}.custom_item", event.custom_item


def row_name(row: Row) -> str:
    """What a row's lines and problems are keyed by."""
    return row.name if isinstance(row, CustomItem) else row.item


def gear_line(field: str, row: Row, gear: Gear, adds_to: str = "cost") -> Line:
    key, section = ("gear", "Equipment") if adds_to == "cost" else ("purchase", "Bought in play")
    return Line(
        f"{key}:{row_name(row)}", section, gear.name, gear.formula, gear.cost, field, gear.rule, adds_to, gear.origin
    )


def xp_steps(xp: int, book: Book) -> int:
    return -(-xp // book.constants.xp_step)


def gear_of(row: Row, document: Document, book: Book) -> Gear:
    if isinstance(row, CustomItem):
        return _custom(row, book)
    listed = book.equipment.get(row.item)
    if listed is None:
        return _homebrew(row.item, document)
    if isinstance(row, BackupBox | HardWiredMemory):
        return _memory(row, listed, book)
    if isinstance(row, RestoredLocomotion):
        return _restored(row, listed, book)
    base_kg = book.sizes[document.design.size].gear_kg
    kg = listed.kg + Decimal(base_kg * listed.base_gear_percent) / 100
    if isinstance(row, Augmentation):
        name = f"{listed.name} ({book.abilities[row.ability].name})"
        return Gear(name, f"{base_kg} kg base gear × {listed.cost:,}", base_kg * listed.cost, kg, rule="augmentation")
    if row.item == FLIGHT_ENGINE:
        cost, origin = _price(book.equipment[REPULSORLIFT], document)
        factor = book.constants.flight_factor
        return Gear(listed.name, f"Repulsorlift {cost:,} × {factor}", cost * factor, kg, origin, "repulsorlift")
    cost, origin = _price(listed, document)
    if isinstance(row, Sensors) and row.improved:
        factor = book.constants.improved_factor
        return Gear(f"{listed.name}, improved", f"{cost:,} × {factor}", cost * factor, kg * factor, origin)
    formula = "House price" if origin == "house" else "Listed price"
    return Gear(listed.name, formula, cost, kg, origin, "repulsorlift" if listed.borrowed else "equipment")


def _price(listed: Equipment, document: Document) -> tuple[int, Origin]:
    if listed.slug in document.house_rules.prices:
        return document.house_rules.prices[listed.slug], "house"
    return listed.cost, "borrowed" if listed.borrowed else "rules"


def _custom(row: CustomItem, book: Book) -> Gear:
    preset = book.presets_by_name.get(row.name)
    is_preset = preset is not None and preset.cost == row.cost and preset.kg == row.kg
    name = times(row.name, row.quantity)
    kg = row.quantity * row.kg
    return Gear(name, f"{row.quantity:,} × {row.cost:,}", row.price, kg, *(_PRESET if is_preset else _TYPED))


_PRESET: tuple[Origin, str] = ("borrowed", "presets")
_TYPED: tuple[Origin, str] = ("typed", "equipment")


def _homebrew(slug: str, document: Document) -> Gear:
    row = next(row for row in document.house_rules.homebrew.equipment if row.slug == slug)
    return Gear(row.name, "Homebrew price", document.house_rules.prices.get(slug, row.cost), row.kg, "house")


def _memory(row: BackupBox | HardWiredMemory, listed: Equipment, book: Book) -> Gear:
    steps = xp_steps(row.xp, book)
    stays_home = isinstance(row, BackupBox) and not row.carried
    name = f"{listed.name} ({steps * book.constants.xp_step:,} XP{', not carried' if stays_home else ''})"
    formula = f"{steps:,} hundred XP × {listed.cost}"
    return Gear(name, formula, steps * listed.cost, Decimal(0) if stays_home else steps * listed.kg, rule="memory")


def _restored(row: RestoredLocomotion, listed: Equipment, book: Book) -> Gear:
    movement, steps = book.movements[row.movement], speed_steps(row.speed, book)
    base, each = movement.restore_cost or 0, book.constants.restored_speed_cost
    name = f"{listed.name} ({movement.name.lower()}, {row.speed:,} m)"
    return Gear(name, f"{base:,} + {steps} × {each}", base + steps * each, listed.kg, rule="refits")
