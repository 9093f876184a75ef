from functools import cache
from typing import Any

from droidforge.builder.offers import OWN_ITEM, Offer, priced_rows
from rules.d20 import design
from rules.d20.design import STATIONARY, Design, Document
from rules.d20.entry import SYSTEM
from rules.d20.rulebook import Book
from rules.document import CustomItem
from rules.edits import Edit
from rules.fields import Model
from rules.result import Fix, Result, fix
from rules.wording import number

# What a new row's own keys start as.
STARTS: dict[str, dict[str, Any]] = {
    "backup-box": {"xp": 1000},
    "hard-wired-memory": {"xp": 1000},
    "physical-augmentation": {"ability": "str"},
    "restored-locomotion": {"movement": "walking", "speed": 10},
}
EVENTS = tuple(
    Offer(label, (Edit("append", "design.service_log", row),), priced_as=())
    for label, row in {
        "Adventure": {"event": "adventure", "xp": 1000},
        "Level": {"event": "level"},
        "Backup": {"event": "backup"},
        "Memory wipe": {"event": "wipe"},
        "Restore": {"event": "restore"},
    }.items()
)


def context(document: Document, book: Book, result: Result) -> dict[str, Any]:
    homebrew, (fits, purchases) = _homebrew(document), _catalogue()
    size = book.sizes[document.design.size]
    blocks = {block.title: block for block in result.stat_block}
    return {
        "abilities": [
            (f"design.abilities.{slug}", f"{row.name} ({'–'.join(map(str, size.score_ranges[slug]))})")
            for slug, row in book.abilities.items()
        ],
        "speed_step": str(book.constants.speed_step),
        "gear": [*priced_rows(result, "equipment"), *priced_rows(result, "custom_items")],
        "log": [
            (f"design.service_log.{index}", _own_fields(f"design.service_log.{index}", event), title)
            for index, (event, title) in enumerate(
                zip(document.design.service_log, result.details["service_log"], strict=True)
            )
        ],
        "catalogue": [*homebrew, *fits],
        "purchases": [*map(_purchase, homebrew), *purchases],
        "events": EVENTS,
        "skill_totals": blocks.get("Skills"),
        "free_will": blocks["Free will"],
    }


def follows(before: Document, after: Document, book: Book) -> Fix | None:
    old, new = before.design, after.design
    if new.movement == old.movement or new.speed != old.speed:
        return None
    if new.movement == STATIONARY and new.speed:
        return fix("A stationary droid has no speed, so it is now 0.", Edit("set", "design.speed", 0))
    if old.movement == STATIONARY and not new.speed:
        usual = Design.model_fields["speed"].default
        return fix(f"A moving droid needs a speed, so it is now {usual} m.", Edit("set", "design.speed", usual))
    return None


def fittings(document: Document) -> list[Offer]:
    return [*_homebrew(document), *_catalogue()[0]]


def _homebrew(document: Document) -> list[Offer]:
    rows = document.house_rules.homebrew.equipment
    return [_fit(row.name, design.PlainItem(item=row.slug), row.description, "Homebrew") for row in rows]


@cache
def _catalogue() -> tuple[list[Offer], list[Offer]]:
    fits = [
        *(
            _fit(row.name, _new_item(slug), row.description, "Droid equipment and refits")
            for slug, row in SYSTEM.book.equipment.items()
        ),
        *(
            _fit(
                row.name,
                CustomItem(name=row.name, cost=row.cost, kg=row.kg),
                f"{number(row.kg)} kg. {row.description}",
                f"{row.group}, at Saga Edition prices",
            )
            for row in SYSTEM.book.presets.values()
        ),
        OWN_ITEM,
    ]
    return fits, [_purchase(offer) for offer in fits]


def _new_item(slug: str) -> Model:
    return design.ITEM_KINDS.model_for(slug).model_validate({"item": slug, **STARTS.get(slug, {})})


def _fit(label: str, row: Model, note: str, group: str) -> Offer:
    path = "design.custom_items" if isinstance(row, CustomItem) else "design.equipment"
    return Offer(label, (Edit("append", path, row),), note, group)


def _purchase(fit: Offer) -> Offer:
    """Gear costs the same in play as it does built in."""
    row = fit.edits[0].value
    event = {"event": "purchase", "custom_item" if isinstance(row, CustomItem) else "equipment": row}
    return Offer(fit.label, (Edit("append", "design.service_log", event),), group=fit.group, priced_as=fit.edits)


def _own_fields(path: str, event: design.Event) -> str:
    if isinstance(event, design.Purchase):
        return f"{path}.equipment" if event.equipment else f"{path}.custom_item"
    return path
