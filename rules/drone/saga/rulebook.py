"""The rows of the Saga Edition tables."""

from collections.abc import Mapping
from dataclasses import dataclass
from decimal import Decimal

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
class CharacterClass(Row):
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
    other_feat: str
    other_feat_intelligence: int | None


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
class Feat(Row):
    # What is chosen with it: "skill", "armor", "group" or nothing.
    choice: str
    # How often it may be taken with one choice. None is any number of times.
    most: int | None
    amount: int
    # The base attack needed to take it the first time, the second, and so on.
    base_attack: tuple[int, ...]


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
    """The zeros stand only in a Book that was made without this table."""

    most_levels: int = 0
    base_defense: int = 0
    trained_bonus: int = 0
    unproficient_penalty: int = 0
    levels_per_feat: int = 0
    nonheroic_levels_per_challenge: int = 0
    base_force_points: int = 0
    rapid_shot_strength: int = 0
    weak_rapid_shot: int = 0
    short_range: int = 0
    medium_range: int = 0
    long_range: int = 0
    ability_points: int = 0
    levels_per_increase: int = 0
    extra_legs_load_percent: int = 0
    heavy_load_penalty: int = 0
    self_destruct_attack: int = 0
    burst_dice: int = 0
    burst_squares: int = 0
