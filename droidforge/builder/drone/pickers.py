"""The options of the pickers for a character's classes, talents, feats and skills."""

from collections.abc import Iterator

from droidforge.builder.form.pickers import PickerOption
from rules.drone.engine.saga import options
from rules.drone.engine.saga.character import Character
from rules.drone.engine.saga.skills import is_class_skill
from rules.drone.engine.saga.slots import lacked_starting_feats
from rules.drone.saga.design import ClassRow, FeatRow, TalentRow
from rules.schema.edits import Edit
from rules.wording import listed

PATH = "design.saga"
STARTING, HELD = "Starting feats of its classes", "Its classes"


def class_options(droid: Character) -> Iterator[PickerOption]:
    """Yield each class that it has no row for."""
    held = {row.slug for row in droid.saga.classes}
    yield from (_class_option(droid, each) for each in options.class_options(droid) if each.slug not in held)


def next_level_options(droid: Character) -> Iterator[PickerOption]:
    """Yield the next level of each class, its own first."""
    levels = {each.slug: count for each, count in droid.classes}
    for each in sorted(options.class_options(droid), key=lambda each: each.slug not in levels):
        yield _class_option(droid, each)._replace(
            label=f"{each.name} {levels.get(each.slug, 0) + 1}",
            group=HELD if each.slug in levels else each.heading,
            command=f"level_up {each.slug}",
        )


def talent_options(droid: Character) -> Iterator[PickerOption]:
    for each in options.talent_options(droid):
        yield _option(each, Edit("append", f"{PATH}.picked_talents", TalentRow(talent=each.slug, choice=each.choice)))


def feat_options(droid: Character) -> Iterator[PickerOption]:
    """Yield each feat: those that its classes start with, then those with no choice, and long lists last."""
    book = droid.book
    starting = {key for each, _ in droid.classes for key in lacked_starting_feats(droid, each)}

    def place(each: options.Option) -> tuple[bool, int]:
        return (each.slug, each.choice) not in starting, len(book.choices_for(book.feats[each.slug]))

    for each in sorted(options.feat_options(droid), key=place):
        option = _option(each, Edit("append", f"{PATH}.feats", FeatRow(feat=each.slug, choice=each.choice)))
        yield option._replace(group=STARTING) if (each.slug, each.choice) in starting else option


def skill_options(droid: Character) -> Iterator[PickerOption]:
    for slug, skill in droid.book.skills.items():
        if slug not in droid.trained:
            obstacle = "" if is_class_skill(droid, skill) else "It is not a skill of any of its classes."
            edit = Edit("append", f"{PATH}.trained_skills", slug)
            yield PickerOption(skill.name, skill.description, "", edit, obstacle)


def _class_option(droid: Character, each: options.Option) -> PickerOption:
    note = f"{each.description} {droid.book.classes[each.slug].die} hit points a level.".strip()
    return _option(each, Edit("append", f"{PATH}.classes", ClassRow.of(each.slug)))._replace(note=note)


def _option(each: options.Option, edit: Edit) -> PickerOption:
    obstacle = f"It needs {listed(each.unmet)}." if each.unmet else ""
    return PickerOption(each.name, each.description, each.heading, edit, obstacle)
