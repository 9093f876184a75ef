"""Gaining a level, and the choices that a character's levels leave open."""

from collections.abc import Iterator, Sequence
from decimal import Decimal

from rules.drone.engine.saga.character import Character
from rules.drone.engine.saga.slots import increases_at_a_level, slots
from rules.drone.saga.design import ClassRow, NewLevel
from rules.schema.edits import Edit
from rules.wording import counted

PATH = "design.saga"


def choices_left(droid: Character) -> Iterator[str]:
    """Yield each kind of choice that is left, with its count."""
    if not droid.classes:
        return
    if (new := unfinished_level(droid)).hit_die:
        yield f"hit points for level {new.level:,}"
    if new.increases:
        yield counted(new.increases, "ability increase")
    for each in slots(droid):
        if (spare := each.allowed.value - each.used) > 0:
            yield counted(spare, each.noun)


def unfinished_level(droid: Character) -> NewLevel:
    """Return what its newest level still asks for. That is nothing once its levels have been changed by hand."""
    new = droid.saga.new_level
    return new if new and new.level == droid.level else NewLevel()


def level_edits(droid: Character, slug: str) -> list[Edit]:
    """Return the edits that add a level in a class. It gives the average hit points until a roll is given."""
    gained, level, rows = droid.book.classes[slug], droid.level + 1, droid.saga.classes
    place = next((at for at, row in enumerate(rows) if row.slug == slug), None)
    if place is None:
        edits = [Edit("append", f"{PATH}.classes", ClassRow.of(slug))]
    else:
        edits = [Edit("add", f"{PATH}.classes.{place}.levels", 1)]
    if not droid.level:
        return edits
    die = int(gained.die.rpartition("d")[2])
    if droid.saga.hit_points is not None:
        edits.append(Edit("add", f"{PATH}.hit_points", (die + 1) // 2))
    is_increase = level % droid.book.saga_constants.levels_per_increase == 0
    new = NewLevel(level=level, hit_die=die, increases=increases_at_a_level(gained) * is_increase)
    return [*edits, Edit("set", f"{PATH}.new_level", new)]


def hit_point_edits(droid: Character, face: int | None) -> list[Edit]:
    """Return the edits that settle the newest level's hit points: the face rolled or, for None, the average."""
    new, rolled = unfinished_level(droid), droid.saga.hit_points
    edits = [_leaving(new.model_copy(update={"hit_die": 0}))]
    if face is None or not new.hit_die:
        return edits
    if rolled is None:
        first, _ = droid.classes[0]
        averages = sum(levels * each.hit_points for each, levels in droid.classes) - first.hit_points
        earlier = max(int(first.first_hit_points + averages - Decimal(new.hit_die + 1) / 2), 0)
    else:
        earlier = max(rolled - (new.hit_die + 1) // 2, 0)
    return [*edits, Edit("set", f"{PATH}.hit_points", earlier + face)]


def increase_edits(droid: Character, abilities: Sequence[str]) -> list[Edit]:
    """Return the edits that spend the newest level's increases on these abilities, a point each."""
    new = unfinished_level(droid)
    raised = (Edit("add", f"{PATH}.abilities.{slug}", 1) for slug in [*dict.fromkeys(abilities)][: new.increases])
    return [*raised, _leaving(new.model_copy(update={"increases": 0}))]


def _leaving(new: NewLevel) -> Edit:
    """Return the edit that stores what the new level still asks for, or clears it if nothing is left."""
    return Edit("set", f"{PATH}.new_level", new if new.hit_die or new.increases else None)
