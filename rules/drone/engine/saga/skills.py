"""Each skill's bonus, and whether the droid may use it."""

from rules.drone.engine.saga.character import Character
from rules.drone.saga.rulebook import Skill
from rules.sums import Sum, Term


def skill_bonuses(droid: Character) -> dict[str, Sum]:
    return {slug: _bonus(droid, skill) for slug, skill in droid.book.skills.items()}


def can_use(droid: Character, skill: Skill) -> bool:
    if skill.slug in droid.trained or skill.basic or skill.always_rolled:
        return True
    if skill.slug.startswith("knowledge-") and "educated" in droid.flags:
        return True
    return droid.improvises and not skill.trained_only


def is_class_skill(droid: Character, skill: Skill) -> bool:
    return any(each.slug in skill.classes for each, _ in droid.classes)


def _bonus(droid: Character, skill: Skill) -> Sum:
    terms: list[Term] = [Term("half level", droid.level // 2)]
    if skill.ability:
        terms.append(droid.modifier(skill.ability))
    if skill.slug in droid.trained:
        terms.append(Term("trained", droid.book.saga_constants.trained_bonus))
    if skill.armor_penalty:
        terms.append(droid.check_penalty)
    if skill.slug == "stealth":
        terms.append(Term("size", droid.size.stealth))
    if skill.slug == "perception":
        fitted = (part for slug, part in droid.book.accessories.items() if slug in droid.fitted)
        terms.extend(Term(part.name.lower(), part.perception) for part in fitted)
    return Sum(*terms, droid.feat_bonus("skill-focus", skill.slug), *droid.bonuses(skill.slug, {skill.ability: 1}))
