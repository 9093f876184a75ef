"""A droid's figures for play, worked out once for its totals, problems and stat block."""

from collections.abc import Iterator
from typing import Any

from rules.d20.attacks import attacks, unarmed_attack
from rules.d20.combat import combat_parts, figures_by_total
from rules.d20.feat_slots import feat_problems, feat_slots, slot_problems
from rules.d20.service import Droid
from rules.d20.skill_points import skill_point_problems, skill_points
from rules.d20.skills import all_skills, usable_skills
from rules.d20.sums import added
from rules.result import Meter, Problem
from rules.wording import number


class Character:
    def __init__(self, droid: Droid) -> None:
        self.droid = droid
        self.parts = combat_parts(droid)
        self.figures = figures_by_total(droid, self.parts)
        self.attacks, self.unarmed = list(attacks(droid)), unarmed_attack(droid)
        self.skills = all_skills(droid)
        self.usable = list(usable_skills(droid, self.skills))
        self.points, self.slots = skill_points(droid, self.skills), feat_slots(droid)

    def totals(self) -> dict[str, Any]:
        return {
            **{name: added(parts) for name, parts in self.parts.items()},
            "skills": {row.of.key: row.bonus for row in self.usable if not row.of.speciality},
            "specialities": [
                {"skill": row.of.skill.slug, "name": row.of.speciality, "bonus": row.bonus}
                for row in self.usable
                if row.of.speciality
            ],
            "skill_points": self.points.total if self.points else None,
            "skill_points_left": self.points.left if self.points else None,
            "feat_slots": self.slots.total if self.points else None,
            "feat_slots_left": self.slots.total - self.slots.taken if self.points else None,
            "classes": dict(self.droid.career.levels),
            "attacks": [attack.as_json() for attack in self.attacks],
            "unarmed_attack": self.unarmed.as_json(),
        }

    def problems(self) -> Iterator[Problem]:
        yield from skill_point_problems(self.droid, self.skills, self.points)
        yield from feat_problems(self.droid)
        yield from slot_problems(self.droid, self.slots)

    def meters(self) -> Iterator[Meter]:
        if self.points:
            yield _meter("Skill points", self.points.spent, self.points.total, self.points.formula, "skill-points")
            yield _meter("Feats", self.slots.taken, self.slots.total, self.slots.formula, "feats")


def _meter(label: str, used: int, limit: int, formula: str, rule: str) -> Meter:
    # A meter that is past its limit is drawn with the word "Over" before its text.
    state = f"{number(limit - used)} left" if used <= limit else f"by {number(used - limit)}"
    return Meter(label, used, limit, f"{state}, of {number(limit)}", formula, rule)
