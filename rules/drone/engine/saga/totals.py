"""A Saga character's figures as data, for the API, the solver and play."""

from typing import Any

from rules.drone.design import Document
from rules.drone.engine.parts import shield_rating
from rules.drone.engine.saga.attacks import Attack, attacks
from rules.drone.engine.saga.character import Character
from rules.drone.engine.saga.lines import RAPID_SHOT
from rules.drone.engine.saga.modifying import hired_prices, own_work_penalty, reprogramming_dc
from rules.drone.engine.saga.reductions import as_effect, reductions
from rules.drone.engine.saga.skills import can_use, skill_bonuses
from rules.drone.engine.saga.slots import slots
from rules.drone.engine.saga.statistics import loads, statistics
from rules.drone.engine.self_destruct import SELF_DESTRUCT, blast
from rules.drone.engine.weapons import range_steps, weapons_table
from rules.drone.rulebook import Book
from rules.wording import plain_number


class Figures:
    """A character's figures, worked out once for both the totals and the stat block."""

    def __init__(self, document: Document, book: Book) -> None:
        self.droid = droid = Character.of(document, book)
        self.statistics, self.skills = statistics(droid), skill_bonuses(droid)
        self.attacks = attacks(droid, weapons_table(document.house_rules, book))


def character_totals(figures: Figures) -> dict[str, Any]:
    droid, book = figures.droid, figures.droid.book
    explosion = blast(droid.size, book) if SELF_DESTRUCT in droid.fitted else None
    return {
        "level": droid.level,
        "heroic_level": droid.heroic_level,
        "abilities": {slug: score.value for slug, score in droid.abilities.items()},
        **{key: each.value for key, each in figures.statistics.items()},
        # A droid may have to roll these whether or not it can use them as skills.
        **{slug: figures.skills[slug].value for slug in ("initiative", "perception", "endurance")},
        "shield_rating": shield_rating(droid.design, book),
        "skills": {slug: each.value for slug, each in figures.skills.items() if can_use(droid, book.skills[slug])},
        "attacks": [_attack(attack, droid) for attack in figures.attacks],
        "reductions": [as_effect(each) for each in reductions(droid)],
        "flags": sorted(droid.flags),
        "modifying": {
            "own_work": own_work_penalty(droid),
            "reprogram_dc": reprogramming_dc(droid).value,
            "hired": hired_prices(droid),
        },
        "self_destruct": explosion._asdict() if explosion else None,
        "loads_kg": {name: plain_number(kg) for name, (kg, _) in loads(droid).items()},
        "slots": {each.key: {"used": each.used, "allowed": each.allowed.value} for each in slots(droid)},
    }


def _attack(attack: Attack, droid: Character) -> dict[str, Any]:
    roll = attack.roll
    ranges = range_steps(roll.profile.range, droid.book) if roll and roll.profile.range else []
    typed_damage = "" if attack.row is None else droid.design.weapons[attack.row].damage
    return {
        "name": attack.name,
        "bonus": roll.bonus.value if roll else None,
        "damage": str(roll.damage) if roll else typed_damage,
        "damage_type": roll.profile.damage_type if roll else "",
        "ranged": roll.profile.ranged if roll else None,
        "ranges": [{"squares": squares, "penalty": penalty} for squares, penalty in ranges],
        "weapon": attack.row,
        "usable": attack.usable,
        "rapid_shot": attack.mode == RAPID_SHOT,
        "mode": attack.mode,
        "beats_threshold": roll.beats_threshold if roll else 0,
        "beats_reduction": roll.beats_reduction if roll else 0,
        "mode_penalty": attack.line.net_penalty if attack.line else 0,
        "mode_dice": attack.line.dice if attack.line else 0,
        "braced": attack.braced,
        "area": roll.profile.area if roll else "",
        "autofire_only": roll.profile.autofire_only if roll else False,
    }
