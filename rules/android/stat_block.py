from collections.abc import Iterator
from itertools import groupby
from typing import Any

from rules.android import turn
from rules.android.body import body_origin
from rules.android.design import Design, Document
from rules.android.hacking import hacker_gains, odds_figures
from rules.android.items import item_origin, items_weight, mounts_used, total_weight
from rules.android.rulebook import Book, Hit
from rules.result import Block, Figure, Meter, blocks
from rules.weapons import weapons_block
from rules.wording import counted, number, signed

FROM_CHART = "Typed from the performance chart"
MOST_BOXES = 60


def stat_block(document: Document, book: Book) -> tuple[Block, ...]:
    design = document.design
    reminders = tuple(Figure(row.name, row.description) for row in book.reminders.values())
    return blocks(
        Block("Profile", "rows", tuple(_profile(document, book)), essential=True),
        Block("Its turn", "notes", tuple(turn.phases(design, book)), essential=True),
        weapons_block(design),
        Block("Items", "notes", tuple(_items(document)), essential=True),
        Block("Hacking odds", "tiles", tuple(odds_figures(design, book)), essential=True),
        Block("What a hacker gains", "notes", tuple(hacker_gains(design, book))),
        Block("In combat", "notes", reminders),
    )


def summary(design: Design) -> str:
    brain = " with an independent brain" if design.independent_brain else ""
    return f"{design.body.name} android{brain}"


def meters(design: Design) -> tuple[Meter, ...]:
    body, weight, used = design.body, total_weight(design), mounts_used(design)
    formula = f"{number(body.weight)} body + {number(items_weight(design))} items"
    return (
        Meter("Load", float(weight), float(body.payload), f"{number(weight)} of {number(body.payload)}", formula),
        Meter("Mounts", used, body.mounts, f"{used:,} of {body.mounts:,}"),
    )


def record_sheet(design: Design, book: Book) -> dict[str, Any]:
    """What the sheet draws beyond the stat block."""
    weapons = [item for item in design.items if item.weapon]
    return {
        "arc_degrees": book.constants.arc_degrees,
        "damage_boxes": list(range(1, min(design.body.damage, MOST_BOXES) + 1)),
        "arcs": {side: [item.name for item in weapons if item.facing == side] for side in ("front", "rear")},
        "target_matrix": [
            {"roll": roll, "location": location, "hits": [_hit(hit) for hit in hits]}
            for (roll, location), hits in groupby(book.hits.values(), lambda hit: (hit.first_die, hit.location))
        ],
    }


def _hit(hit: Hit) -> dict[str, str]:
    rolls = "–".join(str(roll) for roll in dict.fromkeys([hit.second_from, hit.second_to]) if roll)
    return {"roll": rolls, "name": hit.name, "effect": hit.description}


def _profile(document: Document, book: Book) -> Iterator[Figure]:
    design, (origin, source) = document.design, body_origin(document, book)
    chart = f"{FROM_CHART}, for a total weight of {number(total_weight(design))}"
    yield Figure("Speed", f"{design.speed:,} cm", chart, "performance", "typed")
    yield Figure("Armour", number(design.armour), chart, "performance", "typed")
    yield Figure("Damage bonus", signed(design.damage_bonus), chart, "performance", "typed")
    damaged = f"{design.skill:,} as typed − {design.brain_damage:,} for brain damage, and at least 0"
    yield Figure("Skill", number(turn.skill(design)), damaged, "skill", "typed")
    yield Figure("Damage", number(design.body.damage), f"{design.body.name} body. {source}", "body", origin)
    pace = f"{design.speed:,} cm is {'over' if turn.is_fast(design, book) else 'not over'} {book.constants.phase_cm} cm"
    yield Figure("Moves", number(turn.move_actions(design, book)), pace, "actions")
    brain = f"{'An' if design.independent_brain else 'No'} independent brain"
    yield Figure("Actions", number(turn.actions(design)), brain, "actions")
    yield Figure("Move and shoot", "Yes" if turn.move_and_shoot(design, book) else "No", f"{brain}; {pace}", "actions")


def _items(document: Document) -> Iterator[Figure]:
    design = document.design
    if design.hands:
        use = "can use" if design.uses_human_equipment else "cannot use"
        yield Figure(counted(design.hands, "hand"), f"It {use} human equipment.")
    for item in design.items:
        place = item.location.replace("-", " ").capitalize() + (f", fires to the {item.facing}" if item.weapon else "")
        yield Figure(item.name, f"{place}; weight {number(item.weight)}.", origin=item_origin(item, document))
