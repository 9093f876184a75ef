"""Every problem of a d20 droid, gathered from the modules of the rules in the order shown."""

from rules.d20.engine.adjustments import adjustment_problems
from rules.d20.engine.capacity import capacity_problems
from rules.d20.engine.cautions import cautions
from rules.d20.engine.droid import Droid
from rules.d20.engine.gear_problems import gear_notes, gear_problems, locomotion_problems
from rules.d20.engine.scores import augmentation_notes, score_problems
from rules.d20.engine.totals import Figures
from rules.d20.engine.training.classes import class_problems
from rules.d20.engine.training.feat_slots import feat_problems, slot_problems
from rules.d20.engine.training.levels import level_problems
from rules.d20.engine.training.skill_points import skill_point_problems
from rules.result import Problem


def build_problems(droid: Droid) -> list[Problem]:
    """Return the problems of its levels, body, gear and service log, which include every error."""
    return [
        *level_problems(droid.design, droid.book),
        *class_problems(droid.design, droid.book),
        *score_problems(droid),
        *locomotion_problems(droid),
        *capacity_problems(droid),
        *gear_problems(droid),
        *droid.problems,
    ]


def all_problems(figures: Figures) -> list[Problem]:
    droid = figures.droid
    skills = (row.of.title for row in figures.usable)
    weapons = (attack.name for attack in (*figures.attacks, figures.unarmed))
    return [
        *build_problems(droid),
        *cautions(droid),
        *skill_point_problems(droid, figures.skills, figures.points),
        *feat_problems(droid),
        *slot_problems(droid, figures.slots),
        *augmentation_notes(droid),
        *gear_notes(droid),
        *adjustment_problems(droid, skills, weapons),
    ]
