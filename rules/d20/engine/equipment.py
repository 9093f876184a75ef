"""The price and weight of each piece of gear."""

from collections.abc import Mapping
from decimal import Decimal
from typing import NamedTuple

from rules.d20.design import (
    Augmentation,
    BackupBox,
    Document,
    HardWiredMemory,
    Item,
    PlainItem,
    Purchase,
    RestoredLocomotion,
    Weapon,
)
from rules.d20.engine.characteristics import speed_steps
from rules.d20.rulebook import Book, Equipment
from rules.document import CustomItem, HomebrewEquipment
from rules.result import Line, Origin
from rules.weapons import weapon_cost, weapon_kg, weapon_name, weapon_origin, weapons_price
from rules.wording import times

REPULSORLIFT = "repulsorlift"
FLIGHT_ENGINE = "flight-engine"
REMOVED_LOCOMOTION = "removed-locomotion"

FittedRow = Item | CustomItem | Weapon
HomebrewRows = Mapping[str, HomebrewEquipment]


class Gear(NamedTuple):
    """One row of gear once it is priced and weighed."""

    name: str
    formula: str
    cost: int
    kg: Decimal
    origin: Origin = "rules"
    rule: str = "equipment"


def built_in(document: Document) -> list[tuple[str, FittedRow]]:
    """Return the gear that the droid starts with, in the order fitted, each row after its field."""
    design = document.design
    return [
        *((f"equipment.{index}", row) for index, row in enumerate(design.equipment)),
        *((f"custom_items.{index}", row) for index, row in enumerate(design.custom_items)),
        *((f"weapons.{index}", row) for index, row in enumerate(design.weapons)),
    ]


def purchased_row(event: Purchase, field: str) -> tuple[str, FittedRow]:
    """Return the field and the row of what a logged purchase bought."""
    if event.equipment:
        return f"{field}.equipment", event.equipment
    if event.weapon:
        return f"{field}.weapon", event.weapon
    assert event.custom_item
    return f"{field}.custom_item", event.custom_item


def row_name(row: FittedRow) -> str:
    """Return the slug or typed name that goes in the keys of a row's ledger lines and problems."""
    if isinstance(row, Weapon):
        return row.item or row.name
    return row.name if isinstance(row, CustomItem) else row.item


def gear_line(field: str, row: FittedRow, gear: Gear, adds_to: str = "cost") -> Line:
    built = ("weapon", "Weapons") if isinstance(row, Weapon) else ("gear", "Equipment")
    key, section = built if adds_to == "cost" else ("purchase", "Bought in play")
    return Line(
        f"{key}:{row_name(row)}", section, gear.name, gear.formula, gear.cost, field, gear.rule, adds_to, gear.origin
    )


def xp_steps(xp: int, book: Book) -> int:
    """Return how many steps of memory it takes to hold this XP, rounded up."""
    return -(-xp // book.constants.xp_step)


def homebrew_of(document: Document) -> HomebrewRows:
    return {row.slug: row for row in document.house_rules.homebrew.equipment}


def gear_price(document: Document, book: Book) -> int:
    """Return the price of its built gear. Plain items skip their wording, as every price preview runs this."""
    design, homebrew = document.design, homebrew_of(document)
    equipment = [
        row.quantity * _unit_price(row.item, document, book, homebrew)
        if type(row) is PlainItem
        else gear_of(row, document, book, homebrew).cost
        for row in design.equipment
    ]
    weapons = weapons_price(design.weapons, book.weapons, document.house_rules.prices)
    return sum(equipment) + sum([item.price for item in design.custom_items]) + weapons


def gear_of(row: FittedRow, document: Document, book: Book, homebrew: HomebrewRows) -> Gear:
    """Work out a row's name, price and weight. `homebrew` is `homebrew_of(document)`."""
    if isinstance(row, CustomItem):
        return _custom_gear(row, book)
    if isinstance(row, Weapon):
        return _weapon_gear(row, document, book)
    if isinstance(row, PlainItem):
        return _plain_gear(row, document, book, homebrew)
    listed = book.equipment[row.item]
    if isinstance(row, BackupBox | HardWiredMemory):
        return _memory_gear(row, listed, book)
    if isinstance(row, RestoredLocomotion):
        return _locomotion_gear(row, listed, book)
    if isinstance(row, Augmentation):
        name, base_kg = f"{listed.name} ({book.abilities[row.ability].name})", book.sizes[document.design.size].gear_kg
        formula = f"{base_kg} kg base gear × {listed.cost:,}"
        return Gear(name, formula, base_kg * listed.cost, _weight(listed, document, book), rule="augmentation")
    gear = _listed_gear(listed, document, book)
    if row.improved:
        factor = book.constants.improved_factor
        formula = f"{gear.cost:,} × {factor}"
        return Gear(f"{listed.name}, improved", formula, gear.cost * factor, gear.kg * factor, gear.origin)
    return gear


def _unit_price(slug: str, document: Document, book: Book, homebrew: HomebrewRows) -> int:
    if slug in document.house_rules.prices:
        return document.house_rules.prices[slug]
    if slug == FLIGHT_ENGINE:
        return _unit_price(REPULSORLIFT, document, book, homebrew) * book.constants.flight_factor
    if slug == REPULSORLIFT:
        return book.sizes[document.design.size].repulsorlift_cost
    return (book.equipment.get(slug) or homebrew[slug]).cost


def _weight(listed: Equipment, document: Document, book: Book) -> Decimal:
    if listed.weight == "elsewhere":
        return Decimal(0)
    return listed.kg + Decimal(book.sizes[document.design.size].gear_kg * listed.base_gear_percent) / 100


def _plain_gear(row: PlainItem, document: Document, book: Book, homebrew: HomebrewRows) -> Gear:
    if row.item in book.equipment:
        one = _listed_gear(book.equipment[row.item], document, book)
    else:
        own = homebrew[row.item]
        one = Gear(own.name, "Homebrew price", _unit_price(row.item, document, book, homebrew), own.kg, "house")
    if row.quantity == 1:
        return one
    name, formula = times(one.name, row.quantity), f"{row.quantity:,} × {one.cost:,}"
    return Gear(name, formula, row.quantity * one.cost, row.quantity * one.kg, one.origin, one.rule)


def _listed_gear(listed: Equipment, document: Document, book: Book) -> Gear:
    is_lift = listed.slug in (REPULSORLIFT, FLIGHT_ENGINE)
    repriced = (REPULSORLIFT if is_lift else listed.slug) in document.house_rules.prices
    if listed.slug == FLIGHT_ENGINE:
        formula = f"Repulsorlift {_unit_price(REPULSORLIFT, document, book, {}):,} × {book.constants.flight_factor}"
    elif repriced:
        formula = "House price"
    else:
        formula = f"Listed price for a {book.sizes[document.design.size].name} droid" if is_lift else "Listed price"
    origin: Origin = "house" if repriced else "unconfirmed" if listed.unconfirmed else "rules"
    cost, kg = _unit_price(listed.slug, document, book, {}), _weight(listed, document, book)
    return Gear(listed.name, formula, cost, kg, origin, "repulsorlift" if is_lift else "equipment")


def _weapon_gear(row: Weapon, document: Document, book: Book) -> Gear:
    prices = document.house_rules.prices
    name, each = times(weapon_name(row, book.weapons), row.quantity), weapon_cost(row, book.weapons, prices)
    origin = "house" if row.item in prices else weapon_origin(row, "unconfirmed")
    formula = f"{row.quantity:,} × {each:,}"
    return Gear(name, formula, row.quantity * each, weapon_kg(row, book.weapons), origin, "weapons")


def _custom_gear(row: CustomItem, book: Book) -> Gear:
    preset = book.presets_by_name.get(row.name)
    is_preset = preset is not None and preset.cost == row.cost and preset.kg == row.kg
    gear = Gear(times(row.name, row.quantity), f"{row.quantity:,} × {row.cost:,}", row.price, row.quantity * row.kg)
    return gear._replace(origin="borrowed", rule="presets") if is_preset else gear._replace(origin="typed")


def _memory_gear(row: BackupBox | HardWiredMemory, listed: Equipment, book: Book) -> Gear:
    steps = xp_steps(row.xp, book)
    stays_home = isinstance(row, BackupBox) and not row.carried
    name = f"{listed.name} ({steps * book.constants.xp_step:,} XP{', not carried' if stays_home else ''})"
    formula = f"{steps:,} hundred XP × {listed.cost}"
    return Gear(name, formula, steps * listed.cost, Decimal(0) if stays_home else steps * listed.kg, rule="memory")


def _locomotion_gear(row: RestoredLocomotion, listed: Equipment, book: Book) -> Gear:
    movement, steps = book.movements[row.movement], speed_steps(row.speed, book)
    base, each = movement.restore_cost or 0, book.constants.restored_speed_cost
    name = f"{listed.name} ({movement.name.lower()}, {row.speed:,} m)"
    return Gear(name, f"{base:,} + {steps} × {each}", base + steps * each, listed.kg, rule="refits")
