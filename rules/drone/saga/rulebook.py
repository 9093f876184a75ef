"""The rows of the Saga Edition tables."""

from collections.abc import Mapping
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property
from typing import Any

from rules.drone.saga.effects import Effect
from rules.rulebook import Row


@dataclass(frozen=True)
class Frame(Row):
    """What a size does to a character, beyond the drone's own size table."""

    modifiers: Mapping[str, int]
    grapple: int
    carrying: Decimal
    compartment_kg: int
    divided_weight_factor: Decimal


@dataclass(frozen=True)
class Unarmed(Row):
    """A size's damage with each kind of appendage. Empty is none."""

    claw: str
    hand: str
    instrument: str
    probe: str


@dataclass(frozen=True)
class DamageStep(Row):
    next_step: str


@dataclass(frozen=True)
class ScoreCost(Row):
    score: int
    points: int


@dataclass(frozen=True)
class Degree(Row):
    number: int
    modifiers: Mapping[str, int]


@dataclass(frozen=True)
class Feature(Row):
    """A class, a feat or a talent."""

    # What a droid must have first. `engine/saga/needs.py` reads each key.
    needs: Mapping[str, Any]
    gives: tuple[Mapping[str, Any], ...]

    @property
    def scores_needed(self) -> Mapping[str, int]:
        scores: Mapping[str, int] = self.needs.get("scores", {})
        return scores

    @cached_property
    def effects(self) -> tuple[Effect, ...]:
        return tuple(Effect.model_validate(dict(effect)) for effect in self.gives)


@dataclass(frozen=True)
class CharacterClass(Feature):
    """A class. The amount of each of its effects is for every two levels."""

    heroic: bool
    first_hit_points: Decimal
    hit_points: Decimal
    die: str
    base_attack: Decimal
    reflex: int
    fortitude: int
    will: int
    trained_skills: int
    weapon_groups: tuple[str, ...]
    armor_classes: tuple[str, ...]
    feats: tuple[str, ...]
    picked_feats: int
    prestige: bool
    levels_per_talent: int | None
    trees: tuple[str, ...]


@dataclass(frozen=True)
class Skill(Row):
    ability: str
    armor_penalty: bool
    basic: bool
    trained_only: bool
    always_rolled: bool
    classes: tuple[str, ...]


@dataclass(frozen=True)
class Processor(Row):
    part: str
    modifiers: Mapping[str, int]
    improvises: bool


@dataclass(frozen=True)
class Pick(Feature):
    """A feat or a talent."""

    # What is chosen with it: "skill", "armor", "group" or nothing.
    choice: str
    # How often it may be taken with one choice. None is any number of times.
    most: int | None


@dataclass(frozen=True)
class Feat(Pick):
    amount: int
    # The base attack needed to take it the first time, the second, and so on.
    base_attack: tuple[int, ...]


@dataclass(frozen=True)
class Talent(Pick):
    # Empty for homebrew, which any slot takes.
    tree: str


@dataclass(frozen=True)
class Tree(Row):
    # The degree whose droids may take its talents with any class.
    degree: int | None


@dataclass(frozen=True)
class Mode(Row):
    """A way to attack, such as autofire, that the stat block lists apart from the weapon's plain attack."""

    # The weapons that it suits: "guns", "autofire", or empty for any.
    suits: str
    area: bool
    shots: int | None
    excludes: tuple[str, ...]


@dataclass(frozen=True)
class Modification(Row):
    dc: int
    time: str


@dataclass(frozen=True)
class Reprogramming(Row):
    modifier: int
    time: str
    package: int | None
    hired: int | None


@dataclass(frozen=True)
class WeaponGroup(Row):
    guns: bool


@dataclass(frozen=True)
class Range(Row):
    point_blank: int
    short: int
    medium: int
    long: int


@dataclass(frozen=True)
class ListedWeapon(Row):
    group: str
    cost: int
    kg: Decimal
    damage: str
    damage_type: str
    area: str
    stun: str
    stun_only: bool
    autofire: bool
    autofire_only: bool
    size: str
    range: str

    @property
    def ranged(self) -> bool:
        return bool(self.range)


@dataclass(frozen=True)
class SagaConstants:
    most_levels: int
    base_defense: int
    trained_bonus: int
    unproficient_penalty: int
    levels_per_feat: int
    nonheroic_levels_per_challenge: int
    base_force_points: int
    rapid_shot_strength: int
    weak_rapid_shot: int
    short_range: int
    medium_range: int
    long_range: int
    ability_points: int
    levels_per_increase: int
    extra_legs_load_percent: int
    heavy_load_penalty: int
    self_destruct_attack: int
    burst_dice: int
    burst_squares: int
    first_standard_score: int
    second_standard_score: int
    third_standard_score: int
    fourth_standard_score: int
    fifth_standard_score: int
    most_prestige_levels: int
    prestige_force_points: int
    autofire_penalty: int
    bracing: int
    second_winds: int
    own_work_penalty: int

    @property
    def standard_scores(self) -> tuple[int, ...]:
        """Return what a player may take in place of spending points, highest first."""
        return (
            self.first_standard_score,
            self.second_standard_score,
            self.third_standard_score,
            self.fourth_standard_score,
            self.fifth_standard_score,
        )
