"""The form's sections for a Saga Edition character. No choice in them has a price."""

from collections.abc import Iterator
from typing import Any

from droidforge.builder.offers import Offer
from rules.drone.design import Document
from rules.drone.rulebook import Book
from rules.drone.saga.character import Character, FeatKey, feat_key, feat_name
from rules.drone.saga.design import ClassRow, FeatRow, Saga
from rules.drone.saga.rulebook import CharacterClass, Feat, Skill
from rules.drone.saga.skills import is_class_skill
from rules.drone.saga.slots import ability_increases, ability_points, starting_feat_edits, starting_feats
from rules.edits import Edit, edited
from rules.result import Fix, Result, fix
from rules.wording import counted, number, signed

PATH = "design.saga"


def character_context(document: Document, book: Book, result: Result) -> dict[str, Any]:
    saga = document.design.saga
    if saga is None:
        return {"has_character": False, "class_offers": lambda: _first_classes(book)}
    droid, meters = Character(document.design, saga, book), {meter.label: meter for meter in result.meters}
    return {
        "has_character": True,
        "class_rows": [(f"{PATH}.classes.{at}", book.classes[row.slug].name) for at, row in enumerate(saga.classes)],
        "class_offers": lambda: _later_classes(saga, book),
        "abilities": [_ability(droid, slug) for slug in book.abilities],
        "guidance": book.rules["starting-scores"].description,
        "points": ability_points(droid),
        "increases": ability_increases(droid),
        "skills": [(slug, skill.name, _skill_note(droid, skill, result)) for slug, skill in book.skills.items()],
        "feat_rows": lambda: [_feat_row(at, row, book) for at, row in enumerate(saga.feats)],
        "feat_offers": lambda: _feat_catalogue(droid),
        "feat_needs": (sorted(droid.trained), [each.slug for each, _ in droid.classes], saga.feats),
        "skill_meter": meters.get("Trained skills"),
        "feat_meter": meters.get("Feats"),
        "talent_meter": meters.get("Talents"),
    }


def follows(before: Document, after: Document, book: Book) -> Fix | None:
    """A new first class brings its starting feats, in place of those of a class that has gone."""
    was, saga = before.design.saga, after.design.saga
    if saga is was or saga is None or not saga.classes:
        return None
    old, first = book.classes[was.classes[0].slug] if was and was.classes else None, book.classes[saga.classes[0].slug]
    if old is first:
        return None
    has_gone = old is not None and all(row.slug != old.slug for row in saga.classes)
    removals = [*_lost_feats(saga, old, first, book)] if old and has_gone else []
    design = edited(after, removals).design
    assert design.saga
    additions = starting_feat_edits(Character(design, design.saga, book), first)
    said = [f"The {first.name.lower()}’s starting feats were added."] if additions else []
    said += [f"The {old.name.lower()}’s starting feats were taken off."] if old and removals else []
    return fix(" ".join(said), *removals, *additions) if said else None


def _lost_feats(saga: Saga, old: CharacterClass, new: CharacterClass, book: Book) -> Iterator[Edit]:
    lost = {*starting_feats(old)} - {*starting_feats(new)}
    for at, row in reversed([*enumerate(saga.feats)]):
        if feat_key(row, book) in lost:
            yield Edit("remove", f"{PATH}.feats.{at}")
    if old.other_feat in saga.other_feats:
        yield Edit("remove", f"{PATH}.other_feats.{saga.other_feats.index(old.other_feat)}")


def _unpriced(label: str, edit: Edit, note: str = "", group: str = "") -> Offer:
    return Offer(label, (edit,), note, group, priced_as=())


def _first_classes(book: Book) -> list[Offer]:
    return [
        _unpriced(
            f"Start as {each.name.lower()}",
            Edit("set", PATH, Saga(classes=(ClassRow.of(slug),))),
            f"{int(each.first_hit_points)} hit points, {counted(each.trained_skills, 'trained skill')} + Int",
        )
        for slug, each in book.classes.items()
    ]


def _later_classes(saga: Saga, book: Book) -> list[Offer]:
    held = {row.slug for row in saga.classes}
    return [
        _unpriced(each.name, Edit("append", f"{PATH}.classes", ClassRow.of(slug)), f"{each.die} hit points a level")
        for slug, each in book.classes.items()
        if slug not in held
    ]


def _ability(droid: Character, slug: str) -> tuple[str, str]:
    modifier, name = droid.modifier(slug)
    return f"{PATH}.abilities.{slug}", f"{name}: {number(droid.abilities[slug].value)} ({signed(modifier)})"


def _skill_note(droid: Character, skill: Skill, result: Result) -> str:
    bonus = result.totals["skills"].get(skill.slug)
    notes = ["Needs training" if bonus is None else signed(bonus)]
    if droid.has("skill-training", skill.slug):
        notes.append("by Skill Training")
    if not is_class_skill(droid, skill):
        notes.append("not a class skill")
    return ", ".join(notes)


def _feat_row(at: int, row: FeatRow, book: Book) -> tuple[str, str, list[tuple[str, str, str]]]:
    """Its path and title, and the choices to offer if it still lacks one."""
    path, feat = f"{PATH}.feats.{at}", book.feats[row.feat]
    if key := feat_key(row, book):
        return path, feat_name(key, book), []
    return path, feat.name, [(slug, choice.name, "") for slug, choice in book.choices_for(feat).items()]


def _feat_catalogue(droid: Character) -> list[Offer]:
    """The feats with no choice come first, and the long lists of skills last."""
    feats = sorted(droid.book.feats.values(), key=lambda feat: len(droid.book.choices_for(feat)))
    return [offer for feat in feats for offer in _feat_offers(droid, feat)]


def _feat_offers(droid: Character, feat: Feat) -> Iterator[Offer]:
    """Offers the feat once for each choice that would help this droid."""
    book = droid.book
    keys: list[FeatKey] = [(feat.slug, choice) for choice in book.choices_for(feat) if _suits(droid, feat, choice)]
    for slug, choice in keys if feat.choice else [(feat.slug, None)]:
        if feat.most is None or droid.has(slug, choice) < feat.most:
            edit = Edit("append", f"{PATH}.feats", FeatRow(feat=slug, choice=choice))
            heading = feat.description if choice else "General"
            yield _unpriced(feat_name((slug, choice), book), edit, "" if choice else feat.description, heading)


def _suits(droid: Character, feat: Feat, choice: str) -> bool:
    if feat.slug == "skill-focus":
        return choice in droid.trained
    return feat.slug != "skill-training" or is_class_skill(droid, droid.book.skills[choice])
