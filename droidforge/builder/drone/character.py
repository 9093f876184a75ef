"""The form's sections for a Saga Edition character. No choice in them has a price."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from droidforge.builder.drone.level_up import level_up_context
from droidforge.builder.drone.pickers import class_options, feat_options, talent_options
from droidforge.builder.form.controls import Choices
from droidforge.builder.form.offers import Offer
from rules.drone.design import Document
from rules.drone.engine.saga.character import PROFICIENCIES, Character, feat_key, feat_name, talent_key, talent_name
from rules.drone.engine.saga.skills import is_class_skill
from rules.drone.engine.saga.slots import ability_increases, ability_points, starting_feat_edits, starting_feats
from rules.drone.rulebook import Book
from rules.drone.saga.design import ClassRow, FeatRow, Saga, TalentRow
from rules.drone.saga.rulebook import CharacterClass, Pick, Skill
from rules.result import Fix, Result, fix
from rules.schema.edits import Edit, edited
from rules.wording import counted, number, signed

PATH = "design.saga"


class PickedRow(NamedTuple):
    path: str
    title: str
    note: str
    # What it may be taken for, while that is still to be chosen.
    choices: Choices


def character_context(document: Document, book: Book, result: Result) -> dict[str, Any]:
    """Return the variables of the form's sections for classes, abilities, skills and feats."""
    saga = document.design.saga
    if saga is None:
        return {"has_character": False, "first_classes": lambda: [*_first_classes(book)]}
    droid, meters = Character.of(document, book), {meter.label: meter for meter in result.meters}
    book = droid.book
    return {
        "has_character": True,
        "class_rows": [(f"{PATH}.classes.{at}", book.classes[row.slug].name) for at, row in enumerate(saga.classes)],
        "class_options": lambda: class_options(droid),
        "abilities": [_ability(droid, slug) for slug in book.abilities],
        "guidance": book.rules["starting-scores"].description,
        "points": ability_points(droid),
        "increases": ability_increases(droid),
        "skills": [(slug, skill.name, _skill_note(droid, skill, result)) for slug, skill in book.skills.items()],
        "feat_rows": lambda: [_feat_row(at, row, book) for at, row in enumerate(saga.feats)],
        "feat_options": lambda: feat_options(droid),
        "talent_rows": lambda: [_talent_row(at, row, book) for at, row in enumerate(saga.picked_talents)],
        "talent_options": lambda: talent_options(droid),
        "skill_meter": meters.get("Trained skills"),
        "feat_meter": meters.get("Feats"),
        "talent_meter": meters.get("Talents"),
        **level_up_context(droid),
    }


def follows(before: Document, after: Document, book: Book) -> Fix | None:
    """Return edits that add a new first class's starting feats, in place of those of a class that has gone."""
    was, saga = before.design.saga, after.design.saga
    if saga is was or saga is None or not saga.classes:
        return None
    book = Character.of(after, book).book
    old = book.classes.get(was.classes[0].slug) if was and was.classes else None
    first = book.classes[saga.classes[0].slug]
    if was and was.classes and was.classes[0].slug == first.slug:
        return None
    has_gone = old is not None and all(row.slug != old.slug for row in saga.classes)
    removals = [*_lost_feats(saga, old, first, book)] if old and has_gone else []
    additions = starting_feat_edits(Character.of(edited(after, removals), book), first)
    said = [f"The {first.name.lower()}’s starting feats were added."] if additions else []
    said += [f"The {old.name.lower()}’s starting feats were taken off."] if old and removals else []
    return fix(" ".join(said), *removals, *additions) if said else None


def _lost_feats(saga: Saga, old: CharacterClass, new: CharacterClass, book: Book) -> Iterator[Edit]:
    """Yield edits that remove the starting feats of the old class that the new one lacks."""
    lost = {*starting_feats(old)} - {*starting_feats(new)}
    for at, row in reversed([*enumerate(saga.feats)]):
        if feat_key(row, book) in lost:
            yield Edit("remove", f"{PATH}.feats.{at}")


def _first_classes(book: Book) -> Iterator[Offer]:
    """Yield a button to start a character in each class that can come first."""
    for slug, each in book.classes.items():
        if not each.prestige:
            edit = Edit("set", PATH, Saga(classes=(ClassRow.of(slug),)))
            note = f"{int(each.first_hit_points)} hit points, {counted(each.trained_skills, 'trained skill')} + Int"
            yield Offer(f"Start as {each.name.lower()}", (edit,), note, priced_as=())


def _ability(droid: Character, slug: str) -> tuple[str, str]:
    """Return an ability's path, and a label with its score and modifier."""
    modifier, score = droid.modifier(slug), droid.abilities[slug].value
    return f"{PATH}.abilities.{slug}", f"{modifier.name}: {number(score)} ({signed(modifier.value)})"


def _skill_note(droid: Character, skill: Skill, result: Result) -> str:
    bonus = result.totals["skills"].get(skill.slug)
    notes = ["Needs training" if bonus is None else signed(bonus)]
    if droid.has("skill-training", skill.slug):
        notes.append("by Skill Training")
    if not is_class_skill(droid, skill):
        notes.append("not a class skill")
    return ", ".join(notes)


def _feat_row(at: int, row: FeatRow, book: Book) -> PickedRow:
    key = feat_key(row, book)
    return _picked_row(f"{PATH}.feats.{at}", book.feats[row.feat], key and feat_name(key, book), book)


def _talent_row(at: int, row: TalentRow, book: Book) -> PickedRow:
    path, talent = f"{PATH}.picked_talents.{at}", book.talents[row.talent]
    key = talent_key(row, book)
    return _picked_row(path, talent, key and talent_name(key, book), book)


def _picked_row(path: str, pick: Pick, name: str | None, book: Book) -> PickedRow:
    """Return a feat's or a talent's row. `name` is None while it lacks its choice."""
    choices = [] if name else [(slug, choice.name, "") for slug, choice in book.choices_for(pick).items()]
    return PickedRow(path, name or pick.name, "" if pick.slug in PROFICIENCIES else pick.description, choices)
