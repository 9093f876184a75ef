"""A Saga character's figures as data, for the API, the solver and play."""

from dataclasses import dataclass
from typing import Any, Self

from rules.drone.design import Document
from rules.drone.fitted import shield_rating
from rules.drone.rulebook import Book
from rules.drone.saga.attacks import Attack, attacks
from rules.drone.saga.character import Character
from rules.drone.saga.design import Saga
from rules.drone.saga.skills import can_use, skill_bonuses
from rules.drone.saga.slots import slots
from rules.drone.saga.statistics import loads, statistics
from rules.drone.saga.sums import Sum
from rules.drone.self_destruct import SELF_DESTRUCT, blast
from rules.drone.weapons import range_steps, weapons_table
from rules.wording import plain_number


@dataclass(frozen=True)
class Figures:
    """Worked out once, for both the totals and the stat block."""

    droid: Character
    statistics: dict[str, Sum]
    skills: dict[str, Sum]
    attacks: list[Attack]

    @classmethod
    def of(cls, document: Document, saga: Saga, book: Book) -> Self:
        droid = Character(document.design, saga, book)
        weapons = weapons_table(document.house_rules, book)
        return cls(droid, statistics(droid), skill_bonuses(droid), attacks(droid, weapons))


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
        "self_destruct": explosion._asdict() if explosion else None,
        "loads_kg": {name: plain_number(kg) for name, (kg, _) in loads(droid).items()},
        "slots": {each.key: {"used": each.used, "allowed": each.allowed.value} for each in slots(droid)},
    }


def _attack(attack: Attack, droid: Character) -> dict[str, Any]:
    roll = attack.roll
    reach = roll.profile.range if roll else None
    typed_damage = "" if attack.row is None else droid.design.weapons[attack.row].damage
    return {
        "name": attack.name,
        "bonus": roll.bonus.value if roll else None,
        "damage": str(roll.damage) if roll else typed_damage,
        "damage_type": roll.profile.damage_type if roll else "",
        "ranged": roll.profile.ranged if roll else None,
        "ranges": [
            {"squares": squares, "penalty": penalty}
            for squares, penalty in (range_steps(reach, droid.book) if reach else ())
        ],
        "weapon": attack.row,
        "usable": attack.usable,
        "rapid_shot": attack.rapid,
    }
