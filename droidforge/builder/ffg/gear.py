"""The weapons and gear that a droid has, and those on offer."""

from typing import NamedTuple

from droidforge.builder.form.offers import UNNAMED, Offer
from rules.ffg.design import CustomItem, Document, Equipment, HomebrewEquipment, Weapon
from rules.ffg.engine.gear import items_of
from rules.ffg.engine.stat_block import item_words
from rules.ffg.engine.weapons import listed_profile
from rules.ffg.rulebook import Book, ListedItem, ListedWeapon
from rules.result import Result
from rules.schema.edits import Edit
from rules.wording import amount

TYPED_WEAPON = ("name", "attack", "damage", "critical", "range", "cost", "quantity", "notes")
TYPED_ITEM = ("name", "cost", "quantity", "soak", "defense")


class GearRow(NamedTuple):
    path: str
    title: str
    price: str
    about: str
    fields: list[str]
    # Those that few will want, behind a fold.
    rare_fields: tuple[str, ...] = ()


def weapon_rows(document: Document, result: Result) -> list[GearRow]:
    figures = [figure for block in result.stat_block for figure in block.figures if figure.rule == "weapons"]
    prices = {line.field: amount(line.amount, "cr") for line in result.ledger}
    rows = []
    for index, (weapon, figure) in enumerate(zip(document.design.weapons, figures, strict=False)):
        field, keys = f"weapons.{index}", ("quantity",) if weapon.item else TYPED_WEAPON
        row = _row(field, figure.key, prices.get(field, ""), figure.value, keys)
        rows.append(row._replace(rare_fields=(f"{row.path}.name", f"{row.path}.notes")) if weapon.item else row)
    return rows


def gear_rows(document: Document, book: Book) -> list[GearRow]:
    rows = []
    for item in items_of(document, book):
        about, keys = ("", TYPED_ITEM) if item.origin == "typed" else (item_words(item), ("quantity",))
        rows.append(_row(item.field, item.name, amount(item.quantity * item.cost, "cr"), about, keys))
    return rows


def weapon_catalogue(book: Book) -> list[Offer]:
    offers = [
        _append_offer("weapons", Weapon(item=row.slug), row.name, _profile(row, book), book.skills[row.skill].name)
        for row in sorted(book.weapons.values(), key=lambda row: book.skills[row.skill].name)
    ]
    own = Weapon(name=UNNAMED)
    return [*offers, _append_offer("weapons", own, "Your own weapon", "Type its figures and price.", "Anything else")]


def gear_catalogue(document: Document, book: Book) -> list[Offer]:
    listed: list[ListedItem | HomebrewEquipment] = [*book.equipment.values(), *document.house_rules.homebrew.equipment]
    offers = [_append_offer("equipment", Equipment(item=row.slug), row.name, item_words(row)) for row in listed]
    own = CustomItem(name=UNNAMED, cost=0)
    return [*offers, _append_offer("custom_items", own, "Your own gear or armor", "Type its price, soak and defense.")]


def _row(field: str, title: str, price: str, about: str, keys: tuple[str, ...]) -> GearRow:
    return GearRow(f"design.{field}", title, price, about, [f"design.{field}.{key}" for key in keys])


def _append_offer(field: str, row: object, label: str, note: str, group: str = "") -> Offer:
    return Offer(label, (Edit("append", f"design.{field}", row),), note, group)


def _profile(row: ListedWeapon, book: Book) -> str:
    """Return a listed weapon's damage, critical rating, range and qualities as one line."""
    figures = [f"Damage {'+' * row.adds_brawn}{row.damage}", f"crit {row.critical or 'none'}", row.range]
    qualities = [quality.words for quality in listed_profile(row, book).qualities]
    return ", ".join([*figures, *qualities]) + (". Restricted." if row.restricted else "")
