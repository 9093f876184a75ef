"""Picks a printed droid's classes, skills and feats from the tables, and types those that the tables lack."""

import re
from collections import Counter

from rules.d20.design import FEAT_KINDS, ArmorFeat, GroupFeat, PlainFeat, SkillFeat
from rules.d20.engine.training.allowances import FREE_FEAT
from rules.d20.engine.training.feats import ARMOR_PROFICIENCY, GROUP_PROFICIENCY
from rules.d20.engine.training.skill_points import class_skills, most_ranks
from rules.d20.engine.training.skills import all_skills, usable_skills
from rules.d20.formats.draft import Draft
from rules.d20.formats.gear import Catalogue, is_blow
from rules.d20.formats.printed import NUMBER, SIGNED, split_bracket, split_count, split_list, whole
from rules.d20.rulebook import UNARMED, Book
from rules.fields import MAX_NAME, MAX_NUMBER
from rules.reading.words import key_of

_SKILL = re.compile(
    rf"(?i)(?P<name>[^0-9+]{{1,150}}?|[^()]{{1,30}}\(.{{1,100}}\)):? ?"
    rf"(?:(?P<bonus>{SIGNED})(?P<ranked> ranks?)?|\(?(?P<ranks>{NUMBER})(?: ?ranks?)?\)?)(?P<remark> ?\(.{{0,200}})?"
)
_LANGUAGE = re.compile(r"(?i)(?:speak|read ?/ ?write|understand)\b")
_OTHER_FEAT_NAMES = {
    "weapongroup": GROUP_PROFICIENCY,
    "weaponproficiency": GROUP_PROFICIENCY,
    "wgp": GROUP_PROFICIENCY,
    "armourproficiency": ARMOR_PROFICIENCY,
}


def take_classes(draft: Draft) -> bool:
    """Give the design its levels and classes, and return whether the tables lack any of those classes."""
    book, levels, is_unknown = draft.book, Counter[str](), False
    classes = {key_of(row.name): row for row in book.classes.values()}
    for name, level in draft.printed.classes:
        if listed := classes.get(key_of(name)):
            draft.rows["class_levels"].append({"class": listed.slug, "levels": level})
            kind = listed.kind
        elif name.casefold() in book.levels:
            kind, is_unknown = name.casefold(), True
        else:
            kind, is_unknown = "professional" if draft.printed.figures.get("vitality") == 0 else "hero", True
            draft.rows["classes"].append(draft.name_for("Classes", f"{name} {level}"))
            draft.assume(f"Kind of class: {name}", book.levels[kind].name)
        levels[kind] += level
    draft.rows["classes"] += [draft.name_for("Classes", name) for name in draft.printed.other_classes[:10]]
    draft.values |= {f"{kind}_levels": min(levels[kind], MAX_NUMBER) for kind in book.levels}
    return is_unknown


def take_skills(draft: Draft) -> dict[str, int]:
    """Give the design its skills, and return the printed bonuses by title. Each of those has one rank for now."""
    skills = {key_of(row.name): row for row in draft.book.skills.values()}
    draft.values["skills"], bonuses, languages, seen = {}, {}, [], set()
    for entry in draft.first_of("Skills", draft.printed.skills):
        if _LANGUAGE.match(entry):
            languages.append(entry)
            continue
        found = _SKILL.fullmatch(entry)
        head, speciality = split_bracket(found["name"] if found else "")
        skill = skills.get(key_of(head))
        if not found or not skill or (key := key_of(found["name"])) in seen or len(speciality) > MAX_NAME - 20:
            draft.unread.append(f"Skills: {entry}")
            continue
        seen.add(key)
        is_bonus = found["bonus"] and not found["ranked"]
        ranks, title = 1 if is_bonus else abs(whole(found["ranks"] or found["bonus"])), skill.name
        if speciality and skill.has_specialities:
            draft.rows["specialities"].append({"skill": skill.slug, "name": speciality, "ranks": ranks})
            title = f"{skill.name} ({speciality})"
        else:
            draft.values["skills"][skill.slug] = ranks
        if found["remark"] or (speciality and not skill.has_specialities):
            draft.unread.append(f"Skills: {entry}")
        if is_bonus:
            bonuses[title] = whole(found["bonus"])
    if languages:
        spoken = [*languages, *filter(None, [draft.printed.traits.get("Languages")])]
        draft.printed.traits["Languages"] = "; ".join(spoken)
    return bonuses


def work_out_ranks(draft: Draft, bonuses: dict[str, int]) -> None:
    """Give each skill that was printed as a bonus the ranks that come nearest to it, within its level's limit."""
    if not bonuses:
        return
    droid, skills = draft.droid(), draft.values["skills"]
    untrained = [row for row in draft.book.skills.values() if not row.needs_training]
    # Only a heuristic processor puts every such skill on a sheet.
    if all(row.name in bonuses for row in untrained):
        draft.values["heuristic_processor"] = True
    specialities = {(row["skill"], row["name"]): row for row in draft.rows["specialities"]}
    for row in usable_skills(droid, all_skills(droid)):
        if row.of.title not in bonuses:
            continue
        skill = row.of.skill
        needs_none = skill.instinctive or (draft.values.get("heuristic_processor") and not skill.needs_training)
        ranks = max(min(bonuses[row.of.title] - row.bonus + 1, most_ranks(droid), MAX_NUMBER), 0 if needs_none else 1)
        if row.of.speciality:
            specialities[skill.slug, row.of.speciality]["ranks"] = ranks
        elif ranks:
            skills[skill.slug] = ranks
        else:
            del skills[skill.slug]
    draft.assume("Skill ranks", "Worked back from the printed bonuses")


def pick_class_skills(draft: Draft) -> None:
    """Spend its picks of class skills on those that it has most ranks in."""
    droid = draft.droid()
    own = class_skills(droid)
    trained = sorted((row for row in all_skills(droid) if row.ranks), key=lambda row: -row.ranks)
    wanted = [*dict.fromkeys(row.skill.slug for row in trained if row.skill.slug in own.on_offer)]
    if picked := wanted[: own.picks_left]:
        draft.values["class_skills"] = picked
        draft.assume("Class skills", ", ".join(draft.book.skills[slug].name for slug in picked))


def take_feats(draft: Draft, catalogue: Catalogue) -> None:
    feats = {key_of(row.name): slug for slug, row in draft.book.feats.items()} | _OTHER_FEAT_NAMES
    singles: list[str] = []
    for entry in draft.printed.feats:
        name, count = split_count(entry)
        head, inside = split_bracket(name)
        slug = feats.get(key_of(head))
        if slug and FEAT_KINDS.model_for(slug) is not PlainFeat and inside:
            title = draft.book.feats[slug].name
            singles += [f"{title} ({choice})" for choice in split_list(inside, ",| and ")]
        else:
            singles += [name] * min(count, 20)
    has_two_limbs = draft.values.get("hands", 0) + draft.values.get("claws", 0) >= 2
    for name in draft.first_of("Feats", singles):
        head, choice = split_bracket(name)
        slug = feats.get(key_of(head))
        if slug and FEAT_KINDS.model_for(slug) is PlainFeat:
            draft.rows["chosen_feats"].append({"feat": slug})
        elif slug and (chosen := _choice(slug, choice, draft.book, catalogue)):
            draft.rows["chosen_feats"].append({"feat": slug, "choice": chosen})
        elif key_of(head).startswith("exoticweapon") and _is_exotic(choice, draft.book, catalogue):
            draft.rows["chosen_feats"].append({"feat": GROUP_PROFICIENCY, "choice": "exotic"})
        elif key_of(name) != FREE_FEAT or not has_two_limbs:
            draft.rows["feats"].append(draft.name_for("Feats", name))


def _choice(slug: str, text: str, book: Book, catalogue: Catalogue) -> str | None:
    """Return what a feat's row holds for its printed choice, or None if the tables lack that."""
    model, key = FEAT_KINDS.model_for(slug), key_of(text)
    if model is GroupFeat:
        return next((each for each in book.weapon_groups if key_of(each) == key.removesuffix("weapon")), None)
    if model is ArmorFeat:
        return next((each for each in book.armor if each == key.removesuffix("armor")), None)
    if model is SkillFeat:
        return next((row.name for row in book.skills.values() if key_of(row.name) == key), text[:MAX_NAME])
    weapon = UNARMED.slug if is_blow(text) else catalogue.exactly(text)
    return weapon if weapon in book.weapon_choices else None


def _is_exotic(name: str, book: Book, catalogue: Catalogue) -> bool:
    weapon = book.weapons.get(catalogue.exactly(name) or "")
    return weapon is not None and weapon.group == "exotic"
