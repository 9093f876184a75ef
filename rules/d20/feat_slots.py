"""How many feats a droid may have, which slots its feats fill, and what is wrong with them."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from rules.d20.combat import base_attack
from rules.d20.design import Level
from rules.d20.feats import SKILL_EMPHASIS, Held, option_title, plain
from rules.d20.rulebook import Book, FeatOption, Training
from rules.d20.service import Droid
from rules.edits import Edit
from rules.fields import MAX_ROWS
from rules.result import Problem, fix
from rules.wording import counted, listed

FREE_FEAT = "ambidexterity"


class Pick(NamedTuple):
    """Slots that only certain feats fill."""

    slots: int
    options: tuple[FeatOption, ...]


class Slots(NamedTuple):
    total: int
    taken: int
    # Slots that any feat fills, less the feats that found no other slot. Below 0, too many are taken.
    open_left: int
    missing: list[FeatOption]
    picks_left: list[Pick]
    formula: str


def feat_slots(droid: Droid) -> Slots:
    book = droid.book
    training = [(book.training[slug], level) for slug, level in droid.career.levels.items()]
    fixed = list(dict.fromkeys(option for row, _ in training for option in row.starting_feats))
    picks = [Pick(row.feat_picks, row.feat_options) for row, _ in training if row.feat_picks]
    if emphases := sum(_reached(row.emphasis_at, level) for row, level in training):
        picks.append(Pick(emphases, ((SKILL_EMPHASIS,),)))
    by_level, bonus = _by_level(droid), sum(_reached(row.bonus_feats_at, level) for row, level in training)

    chosen, typed = list(droid.feats.held), [plain(name) for name in typed_feats(droid) if plain(name) != FREE_FEAT]
    taken = len(chosen) + len(typed)
    missing = [option for option in fixed if not _take(option, chosen, typed, book)]
    # A feat that only one class can use goes first, to leave the shared ones for the others.
    wanted_by = Counter(option for pick in picks for option in pick.options)
    picks_left = []
    for pick in picks:
        left = pick.slots
        for option in sorted(pick.options, key=wanted_by.__getitem__):
            while left and _take(option, chosen, typed, book):
                left -= 1
        if left:
            picks_left.append(Pick(left, pick.options))
    from_classes = len(fixed) + sum(pick.slots for pick in picks)
    formula = f"{from_classes} from its classes’ lists + {bonus} bonus + {by_level} for level {droid.level:,}"
    open_left = by_level + bonus - len(chosen) - len(typed)
    return Slots(from_classes + bonus + by_level, taken, open_left, missing, picks_left, formula)


def typed_feats(droid: Droid) -> list[str]:
    return [name for source in droid.training for name in source.feats]


def feat_row(option: FeatOption) -> dict[str, str | None]:
    return {"feat": option[0], "choice": option[1] if option[1:] else None}


def slot_problems(droid: Droid, slots: Slots) -> Iterator[Problem]:
    book = droid.book
    if not droid.document.design.class_levels:
        if len(droid.feats.held) > (most := _most_with_any_class(droid)):
            message = f"It has {len(droid.feats.held):,} feats, and no one class gives over {most:,} at its level."
            yield Problem("feats:over", "warning", "chosen_feats", f"{message} Remove some.", "feats")
        return
    if slots.open_left < 0:
        message = f"It has {counted(-slots.open_left, 'feat')} more than its classes and level give. Remove the extra."
        yield Problem("feats:over", "warning", "chosen_feats", message, "feats")
    if slots.missing:
        message = f"It lacks starting feats: {listed(option_title(option, book) for option in slots.missing)}."
        edits = [Edit("append", _home_of(option, droid), feat_row(option)) for option in slots.missing]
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
    attack = base_attack(droid).value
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


def _take(option: FeatOption, chosen: list[Held], typed: list[str], book: Book) -> bool:
    """Takes a feat that fills the option out of its list, if there is one."""
    if held := next((held for held in chosen if held.fills(option) and not held.repeated), None):
        chosen.remove(held)
    elif typed and (name := plain(option_title(option, book))) in typed:
        typed.remove(name)
    else:
        return False
    return True


def _home_of(option: FeatOption, droid: Droid) -> str:
    """A starting feat belongs with the level that first gave it, so that a wipe takes both."""
    for place, source in droid.placed_training:
        classes = [source.class_slug] if isinstance(source, Level) else [row.class_slug for row in source.class_levels]
        if any(
            slug in droid.career.levels and option in droid.book.training[slug].starting_feats
            for slug in classes
            if slug
        ):
            return f"design.{place}chosen_feats"
    return "design.chosen_feats"


def _reached(levels: tuple[int, ...], level: int) -> int:
    return sum(at <= level for at in levels)


def _by_level(droid: Droid) -> int:
    return 1 + droid.level // droid.book.constants.feat_every if droid.level else 0


def _most_with_any_class(droid: Droid) -> int:
    def given(row: Training, level: int) -> int:
        return len(row.starting_feats) + row.feat_picks + _reached((*row.bonus_feats_at, *row.emphasis_at), level)

    book = droid.book
    return _by_level(droid) + sum(
        max(given(book.training[slug], level) for slug, row in book.classes.items() if row.kind == kind)
        for kind, level in droid.mind.levels.items()
        if level
    )
