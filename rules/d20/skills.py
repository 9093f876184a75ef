"""The bonus of each skill and speciality that a droid can use."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from rules.d20.armor import armor_of
from rules.d20.characteristics import modifier
from rules.d20.feats import speciality_key, speciality_title
from rules.d20.rulebook import Skill
from rules.d20.service import Droid
from rules.d20.sums import Part, added, if_any, least_sure, origin_of, written
from rules.result import Figure
from rules.wording import signed


class Trained(NamedTuple):
    """A skill or a speciality, with all the ranks that the droid has in it."""

    key: str
    title: str
    skill: Skill
    ranks: int
    field: str
    speciality: str = ""


class Usable(NamedTuple):
    of: Trained
    parts: list[Part]

    @property
    def bonus(self) -> int:
        return added(self.parts)

    @property
    def figure(self) -> Figure:
        return Figure(self.of.title, signed(self.bonus), written(self.parts), "skills", least_sure(self.parts))


def all_skills(droid: Droid) -> list[Trained]:
    """Every skill of the table, each followed by the droid's specialities in it."""
    design, ranks = droid.document.design, Counter[str]()
    for source in droid.training:
        ranks.update(source.skills)
    specialities: dict[str, dict[str, Trained]] = defaultdict(dict)
    for index, row in enumerate(design.specialities):
        key, title, skill = speciality_key(row), speciality_title(row, droid.book), droid.book.skills[row.skill]
        ranks[key] += row.ranks
        field = f"specialities.{index}.ranks"
        specialities[row.skill][key] = Trained(key, title, skill, ranks[key], field, row.name.strip())
    rows = []
    for slug, skill in droid.book.skills.items():
        field = f"skills.{slug}" if slug in design.skills else "service_log"
        rows += [Trained(slug, skill.name, skill, ranks[slug], field), *specialities[slug].values()]
    return rows


def usable_skills(droid: Droid, skills: list[Trained]) -> Iterator[Usable]:
    design, book, armor = droid.document.design, droid.book, armor_of(droid)
    abilities = {slug: Part(row.name, modifier(droid.score(slug), book)) for slug, row in book.abilities.items()}
    from_gear = defaultdict(list)
    for item in (book.equipment[slug] for slug in droid.items if slug in book.equipment):
        for slug, bonus in item.skill_bonuses.items():
            from_gear[slug].append(Part(item.name, bonus, origin_of(item)))
    for row in skills:
        skill = row.skill
        if row.ranks or skill.instinctive or (design.heuristic_processor and not skill.needs_training):
            parts = [
                Part("Ranks", row.ranks),
                abilities[skill.ability],
                *if_any("size", book.sizes[design.size].hide if skill.slug == "hide" else 0),
                *droid.feats.parts("skill", row.key),
                *from_gear[skill.slug],
                *if_any("armor", armor.check_penalty if armor and skill.armor_hinders else 0, "unconfirmed"),
                *if_any("typed", design.skill_bonuses.get(skill.slug, 0), "typed"),
            ]
            yield Usable(row, parts)
