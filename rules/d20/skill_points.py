"""The skill points that a droid's levels give, and what its ranks cost."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from rules.d20.classes import Stretch
from rules.d20.rulebook import Book
from rules.d20.service import Droid
from rules.d20.skills import Trained
from rules.edits import Edit
from rules.result import Problem, fix
from rules.wording import counted, listed, signed


class ClassSkills(NamedTuple):
    slugs: frozenset[str]
    # Those that its classes give without a pick, and those that a pick may name.
    given: frozenset[str]
    on_offer: frozenset[str]
    picks: int
    # Picks beyond that number, or from outside the Expert's list.
    extra: int
    picks_left: int


class SkillPoints(NamedTuple):
    total: int
    spent: int
    formula: str
    class_skills: ClassSkills

    @property
    def left(self) -> int:
        return self.total - self.spent


def class_skills(droid: Droid) -> ClassSkills:
    training = [(droid.book.training[slug], level) for slug, level in droid.career.levels.items()]
    given = frozenset(skill for row, _ in training if not row.skill_picks for skill in row.skills)
    shortlist = frozenset(skill for row, _ in training if row.skill_picks for skill in row.skills)
    from_list = sum(row.skill_picks for row, _ in training)
    from_any = sum(at <= level for row, level in training for at in row.extra_skills_at)
    picked = frozenset(droid.document.design.class_skills) - given
    off_list = len(picked) - min(len(picked & shortlist), from_list)
    extra, picks = max(off_list - from_any, 0), from_list + from_any
    on_offer = (frozenset(droid.book.skills) if from_any else shortlist) - given
    return ClassSkills(given | picked, given, on_offer, picks, extra, picks - len(picked) + extra)


def skill_points(droid: Droid, skills: list[Trained]) -> SkillPoints | None:
    """None for a droid that is built with no class."""
    design, book = droid.document.design, droid.book
    if not design.class_levels:
        return None
    total, terms = 0, Counter[str]()
    for stretch, times in _shares(droid):
        if stretch.of:
            total += _a_level(stretch, book) * times
            terms[f"{stretch.of.name} ({stretch.of.skill_points}, Int {signed(stretch.int_modifier)})"] += times
    formula = " + ".join(f"{term} × {times}" for term, times in terms.items()) or "No class is left"
    own, factor = class_skills(droid), book.constants.cross_class_factor
    ranks = sum(row.ranks * (1 if row.skill.slug in own.slugs else factor) for row in skills)
    return SkillPoints(total, ranks + design.unspent_skill_points, formula, own)


def skill_point_problems(droid: Droid, skills: list[Trained], points: SkillPoints | None) -> Iterator[Problem]:
    if points is None:
        ranks = sum(row.ranks for row in skills)
        if ranks > (most := sum(_a_level(stretch, droid.book) * times for stretch, times in _shares(droid))):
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


def most_ranks(droid: Droid) -> int:
    return droid.level + droid.book.constants.ranks_over_level


def _shares(droid: Droid) -> Iterator[tuple[Stretch, int]]:
    """Each stretch of levels, with how many levels' worth of points it gives."""
    for index, stretch in enumerate(droid.career.stretches):
        yield stretch, stretch.levels + (0 if index else droid.book.constants.first_level_skill_factor - 1)


def _a_level(stretch: Stretch, book: Book) -> int:
    """The skill points of one level. With no class, the most that any class of its kind gives."""
    classes = [stretch.of] if stretch.of else [row for row in book.classes.values() if row.kind == stretch.kind]
    return max(max(row.skill_points for row in classes) + stretch.int_modifier, 0)


def _cross_class_problems(droid: Droid, skills: list[Trained], own: ClassSkills) -> Iterator[Problem]:
    most = most_ranks(droid) // droid.book.constants.cross_class_factor
    for row in skills:
        if row.skill.slug not in own.slugs and row.ranks > most:
            message = f"{row.title} is cross-class and has {row.ranks:,} ranks; level {droid.level:,} allows {most:,}."
            yield Problem(f"cross-class:{row.key}", "warning", row.field, message, "skill-points")


def _pick_problems(droid: Droid, skills: list[Trained], own: ClassSkills) -> Iterator[Problem]:
    book, picked = droid.book, droid.document.design.class_skills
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
