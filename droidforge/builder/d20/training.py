"""The rows and offers for classes, feats and skills. Only a class can change the price."""

from collections.abc import Sequence
from typing import NamedTuple

from droidforge.builder.controls import Choices
from droidforge.builder.d20.following import class_row, feat_of
from droidforge.builder.offers import UNNAMED, Offer
from rules.d20.classes import levels_in_classes
from rules.d20.design import ChosenFeat, Design, SkillFeat, WeaponFeat
from rules.d20.feats import ARMOR_PROFICIENCY, GROUP_PROFICIENCY, Feats, option_title, plain, speciality_title
from rules.d20.rulebook import UNARMED, Book, CharacterClass, FeatOption
from rules.d20.skill_points import ClassSkills
from rules.edits import Edit
from rules.result import Result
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
    rows = enumerate(design.class_levels)
    return [
        (f"design.class_levels.{index}", f"{book.classes[row.class_slug].name} {row.levels}") for index, row in rows
    ]


def classless_levels(design: Design, book: Book) -> dict[str, int]:
    return {kind: design.levels[kind] - classed for kind, classed in levels_in_classes(design, book).items()}


def class_offers(design: Design, book: Book) -> list[Offer]:
    """A new class takes the levels of its kind that have none yet, or else one more."""
    classless, held = classless_levels(design, book), {row.class_slug for row in design.class_levels}

    def offer(row: CharacterClass) -> Offer:
        levels = max(classless[row.kind], 1)
        vitality = f", d{row.vitality_die} vitality" if row.vitality_die else ""
        note = f"{row.description} {row.skill_points} skill points a level{vitality}."
        edit = Edit("append", "design.class_levels", class_row(row.slug, levels))
        return Offer(row.name, (edit,), note, f"{book.levels[row.kind].name} classes")

    return [offer(row) for row in book.classes.values() if row.slug not in held]


def feat_rows(owner: str, rows: Sequence[ChosenFeat], design: Design, book: Book) -> list[FeatRow]:
    placed = [(f"{owner}.chosen_feats.{index}", row) for index, row in enumerate(rows)]
    found = []
    for held, row in zip(Feats(placed, design.specialities, book).held, rows, strict=True):
        is_open = held.choice is None or isinstance(row, SkillFeat | WeaponFeat)
        choices = _emphases(row.choice, design, book) if isinstance(row, SkillFeat) else None
        note = "" if row.feat in (GROUP_PROFICIENCY, ARMOR_PROFICIENCY) else held.feat.description
        found.append(FeatRow(held.field, held.title, note, f"{held.field}.choice" if is_open else "", choices))
    return found


def feat_offers(owner: str, design: Design, book: Book, *, described: bool = True) -> list[Offer]:
    """A feat for one weapon starts on the droid's first."""
    weapon = next((row.item for row in design.weapons if row.item), UNARMED.slug)

    def offer(label: str, option: FeatOption, note: str, group: str) -> Offer:
        row = feat_of(option, book)
        row = feat_of((row.feat, weapon), book) if isinstance(row, WeaponFeat) else row
        return Offer(label, (Edit("append", f"{owner}.chosen_feats", row),), note if described else "", group, ())

    proficiencies = [
        *((GROUP_PROFICIENCY, slug) for slug in book.weapon_groups),
        *((ARMOR_PROFICIENCY, slug) for slug in book.armor),
    ]
    others = [row for slug, row in book.feats.items() if slug not in (GROUP_PROFICIENCY, ARMOR_PROFICIENCY)]
    return [
        *(offer(row.name, (row.slug,), row.description, "Feats") for row in others),
        *(offer(option_title(option, book), option, "", "Proficiencies") for option in proficiencies),
    ]


def skill_rows(design: Design, book: Book, result: Result, own: ClassSkills | None) -> list[SkillRow]:
    def row(slug: str) -> SkillRow:
        bonus = result.totals["skills"].get(slug)
        notes = [] if bonus is None else [signed(bonus)]
        notes += ["cross-class"] if own and slug not in own.slugs else []
        return SkillRow(f"design.skills.{slug}", book.skills[slug].name, ", ".join(notes))

    return [row(slug) for slug in book.skills if slug in design.skills]


def speciality_rows(design: Design, book: Book, result: Result) -> list[SkillRow]:
    bonuses = {(row["skill"], plain(row["name"])): signed(row["bonus"]) for row in result.totals["specialities"]}
    return [
        SkillRow(
            f"design.specialities.{index}", book.skills[row.skill].name, bonuses.get((row.skill, plain(row.name)), "")
        )
        for index, row in enumerate(design.specialities)
    ]


def untrained(design: Design, book: Book, result: Result) -> str:
    """The skills that it can use and that have no row in the form."""
    bonuses = result.totals["skills"].items()
    return ", ".join(
        f"{book.skills[slug].name} {signed(bonus)}" for slug, bonus in bonuses if slug not in design.skills
    )


def skill_offers(design: Design, book: Book, own: ClassSkills | None) -> list[Offer]:
    """Class skills come first. A skill with specialities adds one of those."""
    offers = []
    for slug, skill in book.skills.items():
        if skill.has_specialities:
            label, edit = f"{skill.name} (…)", Edit("append", "design.specialities", _speciality(slug))
        elif slug not in design.skills:
            label, edit = skill.name, Edit("set", f"design.skills.{slug}", 1)
        else:
            continue
        group = "" if own is None else "Class skills" if slug in own.slugs else "Cross-class skills"
        offers.append(Offer(label, (edit,), group=group, priced_as=()))
    return sorted(offers, key=lambda offer: offer.group)


def class_skill_choices(design: Design, book: Book, own: ClassSkills | None) -> Choices:
    on_offer = {*design.class_skills, *(own.on_offer if own else ())}
    return [(slug, row.name, "") for slug, row in book.skills.items() if slug in on_offer]


def _speciality(skill: str) -> dict[str, str | int]:
    return {"skill": skill, "name": UNNAMED, "ranks": 1}


def _emphases(chosen: str | None, design: Design, book: Book) -> Choices:
    """Skill Emphasis's menu. The chosen entry keeps the Document's spelling, so that it shows as selected."""
    names = {row.name.strip(): speciality_title(row, book) for row in design.specialities}
    names |= {row.name: row.name for row in book.skills.values()}
    return [
        (chosen if chosen and plain(chosen) in (plain(name), plain(title)) else name, title, "")
        for name, title in sorted(names.items(), key=lambda pair: pair[1])
    ]
