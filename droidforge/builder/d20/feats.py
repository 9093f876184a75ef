"""The options of the pickers for feats."""

from collections.abc import Iterator

from droidforge.builder.d20.follow_ups import feat_of
from droidforge.builder.form.pickers import PickerOption
from rules.d20.design import ChosenFeat, SkillFeat, WeaponFeat
from rules.d20.engine.combat import base_attack
from rules.d20.engine.droid import Droid
from rules.d20.engine.training.feat_slots import feat_slots
from rules.d20.engine.training.feats import ARMOR_PROFICIENCY, GROUP_PROFICIENCY, SKILL_EMPHASIS, Feats
from rules.d20.engine.training.skills import all_skills
from rules.d20.rulebook import UNARMED, FeatOption
from rules.schema.edits import Edit

FROM_CLASSES = "From its classes’ lists"


def feat_options(owner: str, droid: Droid) -> Iterator[PickerOption]:
    """Yield each feat that the droid lacks or may repeat, to add under the path `owner`."""
    book, attack, slots = droid.book, base_attack(droid), feat_slots(droid)
    listed = [*slots.missing, *(option for pick in slots.picks_left for option in pick.options)]
    rows = [*dict.fromkeys(_candidates(droid, listed))]
    options = []
    named = Feats([("", row) for row in rows], droid.design.all_specialities, book).held
    for row, held in zip(rows, named, strict=True):
        feat, is_listed = held.feat, any(map(held.fills, listed))
        if held.choice is not None and droid.feats.has(feat.slug, held.choice) and not feat.repeatable:
            continue
        obstacle = ""
        if attack < feat.needs_base_attack:
            obstacle = f"Needs base attack +{feat.needs_base_attack}."
        elif feat.excludes and droid.feats.has(feat.excludes):
            obstacle = f"Cannot go with {book.feats[feat.excludes].name}."
        elif listed and not is_listed and slots.open_left <= 0:
            obstacle = "Its slots are for feats from its classes’ lists."
        group = "Proficiencies" if feat.slug in (GROUP_PROFICIENCY, ARMOR_PROFICIENCY) else "Feats"
        edit = Edit("append", f"{owner}.chosen_feats", row)
        options.append(PickerOption(held.title, feat.description, FROM_CLASSES if is_listed else group, edit, obstacle))
    yield from sorted(options, key=lambda option: (option.group != FROM_CLASSES, option.group, option.label))


def _candidates(droid: Droid, listed: list[FeatOption]) -> Iterator[ChosenFeat]:
    """Yield a row for each feat: one for each of the droid's own weapons and skills, where the feat names one."""
    book = droid.book
    weapons = [*(row.item for row in droid.design.weapons if row.item), UNARMED.slug]
    choices = {GROUP_PROFICIENCY: [*book.weapon_groups], ARMOR_PROFICIENCY: [*book.armor]}
    yield from (feat_of(option, book) for option in listed if option[1:])
    for slug in book.feats:
        bare = feat_of((slug,), book)
        named = weapons if isinstance(bare, WeaponFeat) else choices.get(slug)
        yield from [feat_of((slug, choice), book) for choice in named] if named else [bare]
    for skill in all_skills(droid):
        if skill.ranks:
            yield SkillFeat.model_validate({"feat": SKILL_EMPHASIS, "choice": skill.speciality or skill.skill.name})
