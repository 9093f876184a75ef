"""The catalogues of equipment and weapons, and the rows that they add."""

from typing import Any, NamedTuple

from droidforge.builder.offers import OWN_ITEM, UNNAMED, Offer, priced_rows
from droidforge.builder.weapons import TYPED_ONLY
from rules.d20.design import ITEM_KINDS, Document, PlainItem, Weapon
from rules.d20.equipment import FLIGHT_ENGINE, REMOVED_LOCOMOTION, REPULSORLIFT, Row
from rules.d20.gear_problems import STORAGE
from rules.d20.rulebook import Book, Equipment, ListedWeapon
from rules.edits import Edit
from rules.result import Result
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
    rows: list[Row] = [*document.design.equipment, *document.design.custom_items]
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


def gear_fields(path: str, row: Row, book: Book) -> list[tuple[str, str | None]]:
    hidden = {"item"}
    if isinstance(row, Weapon):
        hidden |= {*TYPED_ONLY} if row.item else set()
        hidden |= set() if row.two_handed or (row.item and book.weapons[row.item].use == "melee") else {"two_handed"}
    elif isinstance(row, PlainItem) and row.item == STORAGE:
        return [(f"{path}.quantity", "Room (kg)")]
    elif isinstance(row, PlainItem) and row.item in ONE_OF_A_KIND and row.quantity == 1:
        return []
    return [(f"{path}.{key}", None) for key in type(row).model_fields if key not in hidden]


def equipment_offers(document: Document, book: Book) -> list[Offer]:
    homebrew = document.house_rules.homebrew.equipment
    groups = [*dict.fromkeys(row.group for row in book.equipment.values())]
    listed = sorted(
        book.equipment.values(), key=lambda row: (row.group in ("Memory", "Refits"), groups.index(row.group))
    )
    return [
        *(_fit(row.name, row.slug, row.description, "Homebrew") for row in homebrew),
        *(_fit(row.name, row.slug, _equipment_note(row), row.group) for row in listed),
        OWN_ITEM,
    ]


def weapon_offers(book: Book) -> list[Offer]:
    def offer(label: str, row: Weapon, note: str, group: str) -> Offer:
        return Offer(label, (Edit("append", "design.weapons", row),), note, group)

    return [
        *(
            offer(row.name, Weapon(item=row.slug), _weapon_note(row), book.weapon_groups[row.group].name)
            for row in book.weapons.values()
        ),
        offer("Your own weapon", Weapon(name=UNNAMED), "Type its figures, price and weight.", "Anything else"),
    ]


def purchase_offers(document: Document, book: Book) -> list[Offer]:
    """Gear costs the same in play as it does built in."""
    *equipment, own_item = equipment_offers(document, book)
    offers = []
    for fit in (*equipment, *weapon_offers(book), own_item):
        event = {"event": "purchase", PURCHASE_KEYS[fit.edits[0].path]: fit.edits[0].value}
        edit = Edit("append", "design.service_log", event)
        offers.append(Offer(fit.label, (edit,), group=fit.group, priced_as=fit.edits))
    return offers


def _fit(label: str, slug: str, note: str, group: str) -> Offer:
    row = ITEM_KINDS.model_for(slug).model_validate({"item": slug, **STARTS.get(slug, {})})
    return Offer(label, (Edit("append", "design.equipment", row),), note, group)


def _equipment_note(row: Equipment) -> str:
    has_fixed_weight = row.kg and not row.weight and row.slug not in STARTS
    return f"{number(row.kg)} kg. {row.description}".strip() if has_fixed_weight else row.description


def _weapon_note(row: ListedWeapon) -> str:
    reach = "melee" if row.use == "melee" else f"{row.range_m} m"
    return f"{row.damage}, {reach}, {number(row.kg)} kg"
