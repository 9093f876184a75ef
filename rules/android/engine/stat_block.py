"""The android's stat block, and the other parts of its Result that a sheet shows."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from rules.android.design import Design, Document, HomebrewCritical
from rules.android.engine import turn
from rules.android.engine.body import body_origin, size_of
from rules.android.engine.criticals import matrix_block, matrix_hits, target_matrix
from rules.android.engine.hacking import hacker_gains, odds_figures
from rules.android.engine.items import item_origins, items_weight, mounts_used, total_weight
from rules.android.engine.performance import FROM_CHART, damage_bonus_figure, overload_reason, speed_figure
from rules.android.engine.weapons import COLUMNS, described_weapons, weapon_profiles, weapon_row
from rules.android.rulebook import Book
from rules.result import Block, Figure, Meter, Origin, Track, blocks
from rules.weapons import weapon_name
from rules.wording import counted, number

MOST_BOXES = 60
# More rows of boxes than this would fill a pocket card.
MOST_SHOT_TRACKS = 8


def stat_block(document: Document, book: Book) -> tuple[Block, ...]:
    design = document.design
    reminders = tuple(Figure(row.name, row.description, rule="combat") for row in book.reminders.values())
    return blocks(
        Block("Profile", "rows", tuple(_profile_figures(document, book)), essential=True),
        _weapons_block(document, book),
        described_weapons(document, book),
        Block("Its turn", "notes", tuple(_turn_figures(document, book)), essential=True),
        Block("Items", "notes", tuple(_item_figures(document, book)), card="names"),
        Block("Hacking odds", "tiles", tuple(odds_figures(design, book)), essential=True),
        Block("What a hacker gains", "notes", tuple(hacker_gains(design, book)), aside=True),
        Block("In combat", "notes", reminders, aside=True),
        matrix_block(matrix_hits(book, document.house_rules.homebrew.criticals)),
    )


def headline(document: Document, book: Book) -> tuple[Figure, ...]:
    """Return the figures that lead a sheet or card: speed, armour and damage."""
    return speed_figure(document), _armour_figure(document.design), _damage_figure(document, book)


def summary(design: Design) -> str:
    """Return the android in one line: its body, and whether it has an independent brain."""
    brain = " with an independent brain" if design.independent_brain else ""
    return f"{design.body.name} android{brain}"


def meters(design: Design) -> tuple[Meter, ...]:
    """Return the meters of its load against its payload, and of its mounts in use."""
    body, weight, used = design.body, total_weight(design), mounts_used(design)
    load = f"{number(weight)} of {number(body.payload)}"
    formula = f"{number(body.weight)} body + {number(items_weight(design))} items"
    return (
        Meter("Load", float(weight), float(body.payload), load, formula, "payload"),
        Meter("Mounts", used, body.mounts, f"{used:,} of {body.mounts:,}", "One for each mounted weapon", "items"),
    )


def tracks(document: Document, book: Book) -> tuple[Track, ...]:
    """Return the rows of boxes to tick on paper: damage, and each weapon's shots."""
    shots = [Track(f"Shots: {weapon.name}", weapon.shots) for weapon in weapon_profiles(document, book) if weapon.shots]
    return Track("Damage", document.design.body.damage), *shots[:MOST_SHOT_TRACKS]


def record_sheet(design: Design, book: Book, criticals: Sequence[HomebrewCritical]) -> dict[str, Any]:
    """Return what the sheet draws beyond the stat block: firing arcs, damage boxes and the target matrix."""
    weapons = [item for item in design.items if item.weapon]
    arcs = {side: [item.name for item in weapons if item.facing == side] for side in ("front", "rear")}
    arcs["front"] += [weapon_name(weapon, book.weapons) for weapon in design.weapons if weapon.item]
    return {
        "arc_degrees": book.constants.arc_degrees,
        "damage_boxes": list(range(1, min(design.body.damage, MOST_BOXES) + 1)),
        "arcs": arcs,
        "target_matrix": target_matrix(matrix_hits(book, criticals)),
    }


def _profile_figures(document: Document, book: Book) -> Iterator[Figure]:
    design = document.design
    yield speed_figure(document)
    yield _armour_figure(design)
    yield damage_bonus_figure(document)
    origin = _typed_or_assumed(design, "skill")
    skill = f"{design.skill:,} {'as typed' if origin == 'typed' else 'by default'}"
    damaged = f"{skill} − {design.brain_damage:,} for brain damage, and at least 0"
    yield Figure("Skill", number(turn.skill(design)), damaged, "skill", origin)
    yield _damage_figure(document, book)
    pace = f"{design.speed:,} cm is {'over' if turn.is_fast(design, book) else 'not over'} {book.constants.phase_cm} cm"
    yield Figure("Moves", number(turn.move_actions(design, book)), pace, "actions")
    brain = f"{'An' if design.independent_brain else 'No'} independent brain"
    yield Figure("Actions", number(turn.actions(design)), brain, "actions")
    yield Figure("Move and shoot", "Yes" if turn.move_and_shoot(design, book) else "No", f"{brain}; {pace}", "actions")
    if size := size_of(design.body, book):
        height, passes = f"About {size.height_cm} cm", "If covered" if size.passes_for_human else "No"
        yield Figure("Height", height, f"A {size.name} body", "size", "unconfirmed", on_card=False)
        yield Figure("Passes for human", passes, size.description, "size", "unconfirmed", on_card=False)


def _typed_or_assumed(design: Design, field: str) -> Origin:
    return "assumed" if getattr(design, field) == Design.model_fields[field].default else "typed"


def _armour_figure(design: Design) -> Figure:
    origin = _typed_or_assumed(design, "armour")
    formula = FROM_CHART if origin == "typed" else "None, until the chart’s figure is typed"
    return Figure("Armour", number(design.armour), formula, "performance", origin)


def _damage_figure(document: Document, book: Book) -> Figure:
    body, (origin, source) = document.design.body, body_origin(document, book)
    return Figure("Damage", number(body.damage), f"{body.name} body. {source}", "body", origin)


def _weapons_block(document: Document, book: Book) -> Block:
    """Return the weapons table, naming the place of each that is not in the torso. A hit to an arm stops its weapon."""
    figures = []
    for weapon in weapon_profiles(document, book):
        row = weapon_row(weapon, book)
        if weapon.location != "torso":
            row = replace(row, label=f"{row.label}, {weapon.location.replace('-', ' ')}", key=row.label)
        figures.append(row)
    return Block("Weapons", "table", tuple(figures), essential=True, columns=COLUMNS)


def _turn_figures(document: Document, book: Book) -> Iterator[Figure]:
    """Yield what it may do in each phase of a turn. If it is overloaded, it cannot move."""
    reason = overload_reason(document)
    if reason:
        yield Figure("Overloaded", "It cannot move.", reason, "payload")
    yield from turn.phases(document.design.model_copy(update={"speed": 0}) if reason else document.design, book)


def _item_figures(document: Document, book: Book) -> Iterator[Figure]:
    """Yield its hands, and each item with its place and weight."""
    design = document.design
    if design.hands:
        use = "can use" if design.uses_human_equipment else "cannot use"
        yield Figure(counted(design.hands, "hand"), f"It {use} human equipment.", rule="carrying", key="hands")
    for item, origin in zip(design.items, item_origins(document, book), strict=True):
        place = item.location.replace("-", " ").capitalize() + (f", fires to the {item.facing}" if item.weapon else "")
        value = f"{place}; weight {number(item.weight)}."
        # A card has the weapons in their table.
        yield Figure(item.name, value, rule="items", origin=origin, on_card=not item.weapon)
