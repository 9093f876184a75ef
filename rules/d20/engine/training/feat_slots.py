"""How many feats a droid may have, which slots its feats fill, and what is wrong with them."""

from collections.abc import Iterator
from typing import NamedTuple

from rules.d20.design import Level
from rules.d20.engine.combat import base_attack
from rules.d20.engine.droid import Droid
from rules.d20.engine.training.allowances import (
    FREE_FEAT,
    FeatPick,
    bonus_feats,
    class_feats,
    feats_by_level,
    most_feats_with_any_class,
)
from rules.d20.engine.training.feats import SKILL_EMPHASIS, as_slug, option_title
from rules.d20.rulebook import FeatOption
from rules.fields import MAX_ROWS
from rules.result import Problem, fix
from rules.schema.edits import Edit
from rules.wording import counted, listed


class FeatSlots(NamedTuple):
    total: int
    taken: int
    # Slots that any feat fills, less the feats that found no other slot. Below 0, too many are taken.
    open_left: int
    missing: list[FeatOption]
    picks_left: list[FeatPick]
    formula: str


def feat_slots(droid: Droid) -> FeatSlots:
    """Count the feats that it may have and has, and find the slots still empty."""
    lists, bonus = class_feats(droid.career), bonus_feats(droid.career)
    by_level = feats_by_level(droid.level, droid.book)
    chosen = list(droid.feats.held)
    typed = [slug for slug in map(as_slug, droid.typed_feats.values()) if slug != FREE_FEAT]
    taken = len(chosen) + len(typed)
    missing, picks_left = lists.fill(chosen, typed, droid.book)
    formula = f"{lists.slots} from its classes’ lists + {bonus} bonus + {by_level} for level {droid.level:,}"
    open_left = by_level + bonus - len(chosen) - len(typed)
    return FeatSlots(lists.slots + bonus + by_level, taken, open_left, missing, picks_left, formula)


def feat_row(option: FeatOption) -> dict[str, str | None]:
    """Return the JSON of a `chosen_feats` row for this feat."""
    return {"feat": option[0], "choice": option[1] if option[1:] else None}


def slot_problems(droid: Droid, slots: FeatSlots) -> Iterator[Problem]:
    """Yield a warning for too many feats, and notes on the slots still empty."""
    book = droid.book
    if not droid.design.class_levels:
        if len(droid.feats.held) > (most := most_feats_with_any_class(droid.mind.levels, book)):
            message = f"It has {len(droid.feats.held):,} feats, and no one class gives over {most:,} at its level."
            yield Problem("feats:over", "warning", "chosen_feats", f"{message} Remove some.", "feats")
        return
    if slots.open_left < 0:
        message = f"It has {counted(-slots.open_left, 'feat')} more than its classes and level give. Remove the extra."
        yield Problem("feats:over", "warning", "chosen_feats", message, "feats")
    if slots.missing:
        message = f"It lacks starting feats: {listed(option_title(option, book) for option in slots.missing)}."
        edits = [Edit("append", _list_for_starting_feat(option, droid), feat_row(option)) for option in slots.missing]
        mend = fix("Add them", *edits) if len(droid.feats.held) + len(edits) <= MAX_ROWS else None
        yield Problem("feats:starting", "note", "chosen_feats", message, "feats", mend)
    for pick in slots.picks_left:
        names = listed((option_title(option, book) for option in pick.options), "or")
        message = f"It can take {counted(pick.slots, 'more feat')} from: {names}."
        yield Problem("feats:picks", "note", "chosen_feats", message, "feats")
    if slots.open_left > 0:
        message = f"It can take {counted(slots.open_left, 'more feat')} of any kind."
        yield Problem("feats:left", "note", "chosen_feats", message, "feats")


def feat_problems(droid: Droid) -> Iterator[Problem]:
    """Yield the problems of single feats: a missing choice, a repeat, an unmet need or a clash."""
    attack = base_attack(droid)
    for held in droid.feats.held:
        feat, key = held.feat, f"feat:{held.feat.slug}"
        remove = fix("Remove it", Edit("remove", f"design.{held.field}"))
        if held.choice is None:
            wanted = "one of the skills, or a speciality that it has" if feat.slug == SKILL_EMPHASIS else "a choice"
            message = f"{held.title} does nothing until it names {wanted}."
            yield Problem(f"{key}:choice", "warning", f"{held.field}.choice", message, "feats")
        elif held.repeated:
            message = f"{held.title} counts only once. Take another feat in its place."
            yield Problem(f"{key}:repeated", "warning", held.field, message, "feats", remove)
        if attack < feat.needs_base_attack:
            message = f"{held.title} needs base attack +{feat.needs_base_attack}, which this droid has not reached."
            yield Problem(f"{key}:need", "warning", held.field, message, "feats", remove)
        if feat.excludes < feat.slug and droid.feats.has(feat.excludes):
            message = f"A droid can have {droid.book.feats[feat.excludes].name} or {feat.name}, but not both."
            yield Problem(f"{key}:excluded", "warning", held.field, message, "feats", remove)


def _list_for_starting_feat(option: FeatOption, droid: Droid) -> str:
    """Return the path of the feats of the level that first gave this one, so that a wipe takes both."""
    for place, source in droid.training.items():
        classes = [source.class_slug] if isinstance(source, Level) else source.class_slugs
        if droid.mind.wiped and not isinstance(source, Level):
            classes = [slug for slug in classes if slug and droid.book.classes[slug].kind != "hero"]
        held = [slug for slug in classes if slug and slug in droid.career.levels]
        if any(option in droid.book.training[slug].starting_feats for slug in held):
            return f"design.{place}chosen_feats"
    return "design.chosen_feats"
