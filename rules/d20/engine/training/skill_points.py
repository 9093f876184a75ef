"""The skill points that a droid's levels give, and what its ranks cost."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from rules.d20.engine.droid import Droid
from rules.d20.engine.training.allowances import ClassSkills, class_skills_of, points_by_stretch
from rules.d20.engine.training.skills import SkillRanks
from rules.d20.rulebook import Book
from rules.result import Problem, fix
from rules.schema.edits import Edit
from rules.wording import counted, listed, signed


class SkillPoints(NamedTuple):
    total: int
    spent: int
    formula: str
    class_skills: ClassSkills

    @property
    def left(self) -> int:
        return self.total - self.spent


def class_skills(droid: Droid) -> ClassSkills:
    return class_skills_of(droid.career, droid.built.class_skills, wiped=droid.mind.wiped)


def skill_points(droid: Droid, skills: list[SkillRanks]) -> SkillPoints | None:
    """Return the points that it has and has spent, or None for a droid that is built with no class."""
    design, book = droid.built, droid.book
    if not design.class_levels:
        return None
    total, terms = 0, Counter[str]()
    for stretch, each, times in points_by_stretch(droid.career):
        if stretch.of:
            total += each * times
            terms[f"{stretch.of.name} ({stretch.of.skill_points}, Int {signed(stretch.int_modifier)})"] += times
    formula = " + ".join(f"{term} × {times}" for term, times in terms.items()) or "No class is left"
    own = class_skills(droid)
    ranks = sum(row.ranks * rank_cost(row, own, book) for row in skills)
    return SkillPoints(total, ranks + design.unspent_skill_points, formula, own)


def skill_point_problems(droid: Droid, skills: list[SkillRanks], points: SkillPoints | None) -> Iterator[Problem]:
    if points is None:
        ranks = sum(row.ranks for row in skills)
        if ranks > (most := sum(each * times for _, each, times in points_by_stretch(droid.career))):
            message = f"It has {ranks:,} skill ranks, and no class could buy over {most:,} at its level. Lower some."
            yield Problem("skill-points:over", "warning", "skills", message, "skill-points")
        return
    if points.left < 0:
        message = f"Its skills take {points.spent:,} points, and its levels give {points.total:,}. Lower some ranks."
        yield Problem("skill-points:over", "warning", "skills", message, "skill-points")
    elif points.left:
        message = f"It has {counted(points.left, 'skill point')} left to spend."
        yield Problem("skill-points:left", "note", "skills", message, "skill-points")
    yield from _cross_class_problems(droid, skills, points.class_skills)
    yield from _pick_problems(droid, skills, points.class_skills)


def rank_cost(row: SkillRanks, own: ClassSkills, book: Book) -> int:
    return 1 if row.skill.slug in own.slugs else book.constants.cross_class_factor


def most_ranks(droid: Droid) -> int:
    """Return the most ranks that it may have in a class skill."""
    return droid.level + droid.book.constants.ranks_over_level


def _cross_class_problems(droid: Droid, skills: list[SkillRanks], own: ClassSkills) -> Iterator[Problem]:
    most = most_ranks(droid) // droid.book.constants.cross_class_factor
    for row in skills:
        if row.skill.slug not in own.slugs and row.ranks > most:
            message = f"{row.title} is cross-class and has {row.ranks:,} ranks; level {droid.level:,} allows {most:,}."
            yield Problem(f"cross-class:{row.key}", "warning", row.field, message, "skill-points")


def _pick_problems(droid: Droid, skills: list[SkillRanks], own: ClassSkills) -> Iterator[Problem]:
    """Yield a warning if it picked too many class skills, and a note if it may pick more."""
    book, picked = droid.book, droid.design.class_skills
    if own.extra:
        off_list = [book.skills[slug].name for slug in picked if slug not in own.on_offer | own.given]
        why = f"{listed(off_list)} cannot be picked" if own.picks and off_list else f"they pick {own.picks}"
        message = f"It has {counted(own.extra, 'class skill')} that its classes do not give: {why}. Untick the extra."
        yield Problem("class-skills:over", "warning", "class_skills", message, "skill-points")
    if own.picks_left:
        trained = sorted((row for row in skills if row.ranks), key=lambda row: -row.ranks)
        wanted = [*dict.fromkeys(row.skill.slug for row in trained if row.skill.slug in own.on_offer - own.slugs)]
        edit = Edit("set", "design.class_skills", (*picked, *wanted[: own.picks_left]))
        message = f"It can pick {counted(own.picks_left, 'more class skill')}."
        mend = fix("Pick those it has ranks in", edit) if wanted else None
        yield Problem("class-skills:left", "note", "class_skills", message, "skill-points", mend)
