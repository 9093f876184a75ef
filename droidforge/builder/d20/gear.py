"""The catalogues of equipment and weapons, and the rows that they add."""

from typing import Any, NamedTuple

from droidforge.builder.form.offers import OWN_ITEM, UNNAMED, Offer, priced_rows
from droidforge.builder.form.weapons import TYPED_ONLY
from rules.d20.design import ITEM_KINDS, Document, PlainItem, Weapon
from rules.d20.engine.equipment import FLIGHT_ENGINE, REMOVED_LOCOMOTION, REPULSORLIFT, FittedRow
from rules.d20.engine.gear_problems import STORAGE
from rules.d20.rulebook import Book
from rules.result import Result
from rules.schema.declarations import members_of
from rules.schema.edits import Edit
from rules.wording import amount, number

# What a new row's own keys start as.
STARTS: dict[str, dict[str, Any]] = {
    "backup-box": {"xp": 1000},
    "hard-wired-memory": {"xp": 1000},
    "physical-augmentation": {"ability": "str"},
    "restored-locomotion": {"movement": "walking", "speed": 10},
}
ONE_OF_A_KIND = (REMOVED_LOCOMOTION, REPULSORLIFT, FLIGHT_ENGINE)
PURCHASE_KEYS = {"design.equipment": "equipment", "design.custom_items": "custom_item", "design.weapons": "weapon"}


class GearRow(NamedTuple):
    path: str
    title: str
    price: str
    # Each control's path, and its label if that is not the declared one.
    fields: list[tuple[str, str | None]]
    note: str = ""


def gear_rows(document: Document, book: Book, result: Result) -> list[GearRow]:
    rows: list[FittedRow] = [*document.design.equipment, *document.design.custom_items]
    lines = [*priced_rows(result, "equipment"), *priced_rows(result, "custom_items")]
    return [GearRow(*line, gear_fields(line[0], row, book)) for line, row in zip(lines, rows, strict=True)]


def weapon_rows(document: Document, book: Book, result: Result) -> list[GearRow]:
    prices = {line.field: amount(line.amount, result.accounts[0].unit) for line in result.ledger}
    attacks = next(block.figures for block in result.stat_block if block.title == "Weapons")
    rows = []
    for index, (weapon, attack) in enumerate(zip(document.design.weapons, attacks, strict=False)):
        path, note = f"design.weapons.{index}", f"Attack {attack.value}" if weapon.item else ""
        price = prices.get(f"weapons.{index}", "")
        rows.append(GearRow(path, attack.label, price, gear_fields(path, weapon, book), note))
    return rows


def gear_fields(path: str, row: FittedRow, book: Book) -> list[tuple[str, str | None]]:
    """Return the path of each control that a row needs, with its label if that is not the declared one."""
    hidden = {"item"}
    if isinstance(row, Weapon):
        hidden |= {*TYPED_ONLY, "use"} if row.item else set()
        hidden |= set() if row.two_handed or (row.item and book.weapons[row.item].use == "melee") else {"two_handed"}
    elif isinstance(row, PlainItem) and row.item == STORAGE:
        return [(f"{path}.quantity", "Room (kg)")]
    elif isinstance(row, PlainItem) and row.item in ONE_OF_A_KIND and row.quantity == 1:
        return []
    return [(f"{path}.{key}", None) for key in members_of(type(row)) if key not in hidden]


def equipment_offers(document: Document, book: Book) -> list[Offer]:
    """Return a button to add each piece of homebrew and listed equipment, and one to type your own."""
    homebrew = document.house_rules.homebrew.equipment
    groups = [*dict.fromkeys(row.group for row in book.equipment.values())]
    late = ("Memory", "Refits")
    listed = sorted(book.equipment.values(), key=lambda row: (row.group in late, groups.index(row.group)))
    entries = [(row.slug, row.name, row.description, "Homebrew") for row in homebrew]
    for row in listed:
        weight = f"{number(row.kg)} kg. " if row.kg and not row.weight and row.slug not in STARTS else ""
        entries.append((row.slug, row.name, f"{weight}{row.description}".strip(), row.group))
    offers = []
    for slug, name, note, group in entries:
        item = ITEM_KINDS.model_for(slug).model_validate({"item": slug, **STARTS.get(slug, {})})
        offers.append(Offer(name, (Edit("append", "design.equipment", item),), note, group))
    return [*offers, OWN_ITEM]


def weapon_offers(book: Book) -> list[Offer]:
    offers = []
    for row in book.weapons.values():
        reach = "melee" if row.use == "melee" else f"{row.range_m} m"
        edit, note = (
            Edit("append", "design.weapons", Weapon(item=row.slug)),
            f"{row.damage}, {reach}, {number(row.kg)} kg",
        )
        offers.append(Offer(row.name, (edit,), note, book.weapon_groups[row.group].name))
    own = Edit("append", "design.weapons", Weapon(name=UNNAMED))
    return [*offers, Offer("Your own weapon", (own,), "Type its figures, price and weight.", "Anything else")]


def purchase_offers(document: Document, book: Book) -> list[Offer]:
    """Return a button to log the purchase of each item and weapon, priced as if it were built in."""
    *equipment, own_item = equipment_offers(document, book)
    offers = []
    for fit in (*equipment, *weapon_offers(book), own_item):
        event = {"event": "purchase", PURCHASE_KEYS[fit.edits[0].path]: fit.edits[0].value}
        edit = Edit("append", "design.service_log", event)
        offers.append(Offer(fit.label, (edit,), group=fit.group, priced_as=fit.edits))
    return offers
