"""The rows and offers for classes, feats and skills. Only a class can change the price."""

from collections.abc import Sequence
from typing import NamedTuple

from droidforge.builder.form.controls import Choices
from droidforge.builder.form.offers import UNNAMED, Offer
from rules.d20.design import ChosenFeat, ClassLevels, Design, Level, SkillFeat, WeaponFeat
from rules.d20.engine.training.allowances import ClassSkills
from rules.d20.engine.training.classes import levels_in_classes
from rules.d20.engine.training.feats import (
    ARMOR_PROFICIENCY,
    GROUP_PROFICIENCY,
    Feats,
    as_slug,
    speciality_key,
    speciality_title,
)
from rules.d20.rulebook import Book, CharacterClass
from rules.result import Result
from rules.schema.edits import Edit
from rules.wording import signed


class FeatRow(NamedTuple):
    path: str
    title: str
    note: str
    # The path of its choice, if it has one to make, and the choices if they are not the declared ones.
    choice: str
    choices: Choices | None


class SkillRow(NamedTuple):
    path: str
    title: str
    note: str


def class_rows(design: Design, book: Book) -> list[tuple[str, str]]:
    titles = (f"{book.classes[row.class_slug].name} {row.levels}" for row in design.class_levels)
    return [(f"design.class_levels.{index}", title) for index, title in enumerate(titles)]


def classless_levels(design: Design, book: Book) -> dict[str, int]:
    """Return how many levels of each kind belong to no class."""
    return {kind: design.levels[kind] - classed for kind, classed in levels_in_classes(design, book).items()}


def class_note(row: CharacterClass) -> str:
    vitality = f", d{row.vitality_die} vitality" if row.vitality_die else ""
    return f"{row.description} {row.skill_points} skill points a level{vitality}."


def class_offers(design: Design, book: Book) -> list[Offer]:
    """Return a button to add each class not yet held, with the classless levels of its kind or else one more."""
    classless, held = classless_levels(design, book), set(design.class_slugs)

    def offer(row: CharacterClass) -> Offer:
        levels = max(classless[row.kind], 1)
        edit = Edit("append", "design.class_levels", ClassLevels.of(row.slug, levels))
        return Offer(row.name, (edit,), class_note(row), f"{book.levels[row.kind].name} classes")

    return [offer(row) for row in book.classes.values() if row.slug not in held]


def feat_rows(owner: str, rows: Sequence[ChosenFeat], design: Design, book: Book) -> list[FeatRow]:
    """Return the form's rows for the feats under the path `owner`: the design, or a logged level."""
    placed = [(f"{owner}.chosen_feats.{index}", row) for index, row in enumerate(rows)]
    found = []
    for held, row in zip(Feats(placed, design.all_specialities, book).held, rows, strict=True):
        is_open = held.choice is None or isinstance(row, SkillFeat | WeaponFeat)
        choices = _emphases(row.choice, design, book) if isinstance(row, SkillFeat) else None
        note = "" if row.feat in (GROUP_PROFICIENCY, ARMOR_PROFICIENCY) else held.feat.description
        found.append(FeatRow(held.field, held.title, note, f"{held.field}.choice" if is_open else "", choices))
    return found


def skill_rows(design: Design, book: Book, result: Result, own: ClassSkills | None) -> list[SkillRow]:

    def row(slug: str) -> SkillRow:
        bonus = result.totals["skills"].get(slug)
        notes = [] if bonus is None else [signed(bonus)]
        notes += ["cross-class"] if own and slug not in own.slugs else []
        return SkillRow(f"design.skills.{slug}", book.skills[slug].name, ", ".join(notes))

    return [row(slug) for slug in book.skills if slug in design.skills]


def speciality_rows(design: Design, book: Book, result: Result) -> list[SkillRow]:
    bonuses = {(row["skill"], as_slug(row["name"])): signed(row["bonus"]) for row in result.totals["specialities"]}
    rows = []
    for index, row in enumerate(design.specialities):
        bonus = bonuses.get((row.skill, as_slug(row.name)), "")
        rows.append(SkillRow(f"design.specialities.{index}", book.skills[row.skill].name, bonus))
    return rows


def untrained(design: Design, book: Book, result: Result) -> str:
    """List, with their bonuses, the skills that the droid can use and that have no row in the form."""
    bonuses = {slug: bonus for slug, bonus in result.totals["skills"].items() if slug not in design.skills}
    return ", ".join(f"{book.skills[slug].name} {signed(bonus)}" for slug, bonus in bonuses.items())


def skill_offers(design: Design, book: Book, own: ClassSkills | None) -> list[Offer]:
    """Return a button to add each skill, class skills first. A skill with specialities adds one of those."""
    offers = []
    for slug, skill in book.skills.items():
        if skill.has_specialities:
            row = {"skill": slug, "name": UNNAMED, "ranks": 1}
            label, edit = f"{skill.name} (…)", Edit("append", "design.specialities", row)
        elif slug not in design.skills:
            label, edit = skill.name, Edit("set", f"design.skills.{slug}", 1)
        else:
            continue
        group = "" if own is None else "Class skills" if slug in own.slugs else "Cross-class skills"
        offers.append(Offer(label, (edit,), group=group, priced_as=()))
    return sorted(offers, key=lambda offer: offer.group)


def level_skill_offers(owner: str, level: Level, design: Design, book: Book) -> list[Offer]:
    """Return what a logged level can put ranks in. A skill with specialities offers those it has, and a new one."""
    gained = {speciality_key(row) for row in level.specialities}
    known = {speciality_key(row): row for row in design.all_specialities}
    offers = []
    for slug, skill in book.skills.items():
        if skill.has_specialities:
            held = (row for key, row in known.items() if row.skill == slug and key not in gained)
            names = {**{speciality_title(row, book): row.name for row in held}, f"{skill.name} (…)": UNNAMED}
            for label, name in names.items():
                edit = Edit("append", f"{owner}.specialities", {"skill": slug, "name": name, "ranks": 1})
                offers.append(Offer(label, (edit,), priced_as=()))
        if slug not in level.skills and (slug in design.skills or not skill.has_specialities):
            offers.append(Offer(skill.name, (Edit("set", f"{owner}.skills.{slug}", 1),), priced_as=()))
    return offers


def class_skill_choices(design: Design, book: Book, own: ClassSkills | None) -> Choices:
    """Return the skills that may be picked as class skills, and any that are picked already."""
    on_offer = {*design.class_skills, *(own.on_offer if own else ())}
    return [(slug, row.name, "") for slug, row in book.skills.items() if slug in on_offer]


def _emphases(chosen: str | None, design: Design, book: Book) -> Choices:
    """Return Skill Emphasis's menu. The chosen entry keeps the Document's spelling, so that it shows as selected."""
    names = {row.name.strip(): speciality_title(row, book) for row in design.all_specialities}
    names |= {row.name: row.name for row in book.skills.values()}
    return [
        (chosen if chosen and as_slug(chosen) in (as_slug(name), as_slug(title)) else name, title, "")
        for name, title in sorted(names.items(), key=lambda pair: pair[1])
    ]
