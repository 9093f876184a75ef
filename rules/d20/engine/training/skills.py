"""The bonus of each skill and speciality that a droid can use."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from rules.d20.engine.adjustments import adjustment_terms
from rules.d20.engine.droid import Droid
from rules.d20.engine.training.feats import speciality_key, speciality_title
from rules.d20.engine.training.wipes import rows_left
from rules.d20.rulebook import Skill, origin_of
from rules.result import Figure
from rules.sums import Term, add_up, as_list, least_sure_origin, unless_zero
from rules.wording import signed


class SkillRanks(NamedTuple):
    """A skill or a speciality, with all the ranks that the droid has in it."""

    key: str
    title: str
    skill: Skill
    ranks: int
    field: str
    speciality: str = ""


class UsableSkill(NamedTuple):
    of: SkillRanks
    terms: list[Term]

    @property
    def bonus(self) -> int:
        return add_up(self.terms)

    @property
    def is_improved(self) -> bool:
        # Past its ranks and its ability, a term is a feat, gear or a typed bonus, unless size or armor gives it.
        return bool(self.of.ranks) or any(term.name not in ("size", "armor") for term in self.terms[2:])

    @property
    def figure(self) -> Figure:
        formula, origin = as_list(self.terms), least_sure_origin(self.terms)
        fold = "" if self.is_improved else "Untrained skills"
        return Figure(self.of.title, signed(self.bonus), formula, "skills", origin, fold=fold)


def all_skills(droid: Droid) -> list[SkillRanks]:
    """Return every skill of the table, each followed by the droid's specialities in it."""
    design, ranks = droid.built, Counter[str]()
    for source in droid.training.values():
        ranks.update(source.skills)
    specialities: dict[str, dict[str, SkillRanks]] = defaultdict(dict)
    for field, row in rows_left(droid.training, "specialities").items():
        key, title, skill = speciality_key(row), speciality_title(row, droid.book), droid.book.skills[row.skill]
        ranks[key] += row.ranks
        specialities[row.skill][key] = SkillRanks(key, title, skill, ranks[key], f"{field}.ranks", row.name.strip())
    rows = []
    for slug, skill in droid.book.skills.items():
        field = f"skills.{slug}" if slug in design.skills else "service_log"
        rows += [SkillRanks(slug, skill.name, skill, ranks[slug], field), *specialities[slug].values()]
    return rows


def usable_skills(droid: Droid, skills: list[SkillRanks]) -> Iterator[UsableSkill]:
    """Yield each of these skills that it is trained in or may try untrained, with the terms of its bonus."""
    design, book, armor = droid.built, droid.book, droid.armor
    abilities = {slug: Term(row.name, droid.modifier(slug)) for slug, row in book.abilities.items()}
    from_gear = defaultdict(list)
    for item in (book.equipment[slug] for slug in droid.items if slug in book.equipment):
        for slug, bonus in item.skill_bonuses.items():
            from_gear[slug].append(Term(item.name, bonus, origin_of(item)))
    for row in skills:
        skill = row.skill
        if row.ranks or skill.instinctive or (design.heuristic_processor and not skill.needs_training):
            terms = [
                Term("Ranks", row.ranks),
                abilities[skill.ability],
                *unless_zero("size", droid.size.hide if skill.slug == "hide" else 0),
                *droid.feats.terms("skill", row.key),
                *from_gear[skill.slug],
                *unless_zero("armor", armor.check_penalty if armor and skill.armor_hinders else 0, "unconfirmed"),
                *unless_zero("typed", design.skill_bonuses.get(skill.slug, 0), "typed"),
                *(adjustment_terms(droid, "skill", row.title) if design.adjustments else ()),
            ]
            yield UsableSkill(row, terms)
