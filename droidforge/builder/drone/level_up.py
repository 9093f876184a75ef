"""Level up: it adds a level, and then offers only what the character's levels have left to choose."""

from collections.abc import Iterator
from itertools import combinations
from typing import Any

from droidforge.builder.drone.pickers import next_level_options, skill_options
from rules.drone.design import Document
from rules.drone.engine.saga.character import Character
from rules.drone.engine.saga.level_up import hit_point_edits, increase_edits, level_edits, unfinished_level
from rules.drone.engine.saga.slots import open_slots
from rules.drone.rulebook import Book
from rules.schema.edits import edited
from rules.schema.validation import MalformedError
from rules.wording import listed

AVERAGE = "average"


def level_up_context(droid: Character) -> dict[str, Any]:
    """Return the template variables of the Level up section."""
    new, most = unfinished_level(droid), droid.book.saga_constants.most_levels
    return {
        "level": droid.level,
        "has_next_level": droid.level < most and not new.increases,
        "next_classes": lambda: next_level_options(droid),
        "hit_die": new.hit_die,
        "faces": range(1, new.hit_die + 1),
        "increase_choices": [*_increase_choices(droid, new.increases)] if new.increases else [],
        "open_slots": {key: count > 0 for key, count in open_slots(droid).items()},
        "skill_options": lambda: skill_options(droid),
    }


def level_up(document: Document, book: Book, slug: str) -> Document:
    droid = _character(document, book)
    if slug not in droid.book.classes:
        raise MalformedError({"That class": "is not on offer"})
    if unfinished_level(droid).increases:
        raise MalformedError({f"Level {droid.level}": "raises abilities. Choose them before the next level"})
    return edited(document, level_edits(droid, slug))


def give_hit_points(document: Document, book: Book, face: str) -> Document:
    """Set the newest level's hit points. `face` is the number rolled, or "average"."""
    droid = _character(document, book)
    if face not in (AVERAGE, *map(str, range(1, unfinished_level(droid).hit_die + 1))):
        raise MalformedError({"That roll": "is not one that its newest level asks for"})
    return edited(document, hit_point_edits(droid, None if face == AVERAGE else int(face)))


def raise_abilities(document: Document, book: Book, slugs: str) -> Document:
    if not set(slugs.split()) <= book.abilities.keys():
        raise MalformedError({"That ability": "is not on offer"})
    return edited(document, increase_edits(_character(document, book), slugs.split()))


def _character(document: Document, book: Book) -> Character:
    """Return the drone's character, or raise MalformedError if it has none."""
    if document.design.saga is None:
        raise MalformedError({"This drone": "has no character to level up"})
    return Character.of(document, book)


def _increase_choices(droid: Character, count: int) -> Iterator[tuple[str, str, str]]:
    """Yield each way to raise so many different abilities: its slugs, their names and their new scores."""
    for slugs in combinations(droid.book.abilities, count):
        scores = (droid.abilities[slug].value for slug in slugs)
        names = listed(droid.book.abilities[slug].name for slug in slugs)
        yield " ".join(slugs), names, ", ".join(f"{score} → {score + 1}" for score in scores)
