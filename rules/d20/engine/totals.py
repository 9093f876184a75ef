"""A d20 droid's figures as data: the Result's totals and meters."""

from collections.abc import Iterator
from typing import Any

from rules.d20.engine.attacks import attacks, unarmed_attack
from rules.d20.engine.capacity import max_gear_kg
from rules.d20.engine.combat import combat_terms, figures_by_total, repair_modifier
from rules.d20.engine.difficulty import work_to_make
from rules.d20.engine.droid import Droid
from rules.d20.engine.training.feat_slots import feat_slots
from rules.d20.engine.training.levels import free_will_threshold
from rules.d20.engine.training.skill_points import skill_points
from rules.d20.engine.training.skills import all_skills, usable_skills
from rules.result import Meter
from rules.sums import add_up
from rules.wording import number, plain_number


class Figures:
    """A droid's figures, worked out once for its totals, problems and stat block."""

    def __init__(self, droid: Droid) -> None:
        self.droid, terms = droid, combat_terms(droid)
        self.combat_totals = {name: add_up(each) for name, each in terms.items()}
        self.combat = figures_by_total(droid, terms)
        self.attacks, self.unarmed = list(attacks(droid)), unarmed_attack(droid)
        self.skills = all_skills(droid)
        self.usable = list(usable_skills(droid, self.skills))
        self.points, self.slots = skill_points(droid, self.skills), feat_slots(droid)
        self.work = work_to_make(droid.document, droid.book)
        self.gear_kg, (self.max_gear_kg, self.max_gear_formula) = droid.gear_kg, max_gear_kg(droid)


def totals(figures: Figures) -> dict[str, Any]:
    droid, points, slots = figures.droid, figures.points, figures.slots
    design, book = droid.design, droid.book
    return {
        **figures.work.totals,
        "abilities": {slug: droid.score(slug) for slug in book.abilities},
        **figures.combat_totals,
        "skills": {row.of.key: row.bonus for row in figures.usable if not row.of.speciality},
        "specialities": [
            {"skill": row.of.skill.slug, "name": row.of.speciality, "bonus": row.bonus}
            for row in figures.usable
            if row.of.speciality
        ],
        "skill_points": points.total if points else None,
        "skill_points_left": points.left if points else None,
        "feat_slots": slots.total if points else None,
        "feat_slots_left": slots.total - slots.taken if points else None,
        "classes": dict(droid.career.levels),
        "attacks": [attack.as_json() for attack in figures.attacks],
        "unarmed_attack": figures.unarmed.as_json(),
        "speed": droid.speed,
        "gear_kg": plain_number(figures.gear_kg),
        "max_gear_kg": plain_number(figures.max_gear_kg),
        "repair_modifier": repair_modifier(droid),
        "unarmed_damage": book.sizes[design.size].unarmed_damage,
        "free_will_xp": free_will_threshold(design, book)[0],
        "earned_xp": droid.mind.earned_xp,
        "free_willed": droid.free_willed,
        "hero_levels": droid.mind.levels["hero"],
        "professional_levels": droid.mind.levels["professional"],
    }


def meters(figures: Figures) -> Iterator[Meter]:
    """Yield the meter of its load and, if it has a class, those of its skill points and feats."""
    carried, room, points, slots = figures.gear_kg, figures.max_gear_kg, figures.points, figures.slots
    text = f"{number(carried)} of {number(room)} kg"
    yield Meter("Load", float(carried), float(room), text, figures.max_gear_formula, "capacity")
    if points:
        yield _meter("Skill points", points.spent, points.total, points.formula, "skill-points")
        yield _meter("Feats", slots.taken, slots.total, slots.formula, "feats")


def _meter(label: str, used: int, limit: int, formula: str, rule: str) -> Meter:
    # A meter that is past its limit is drawn with the word "Over" before its text.
    state = f"{number(limit - used)} left" if used <= limit else f"by {number(used - limit)}"
    return Meter(label, used, limit, f"{state}, of {number(limit)}", formula, rule)
