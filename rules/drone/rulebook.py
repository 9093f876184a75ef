"""The drone Rulebook, and the rows of its tables.

Class and field names are part of its digest, so they must not change.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property
from typing import ClassVar

from rules.drone.play import rulebook as playing
from rules.drone.saga import rulebook as saga
from rules.rulebook import Row, Rulebook


@dataclass(frozen=True)
class Size(Row):
    cost_factor: int
    speed_column: str
    reflex: int
    stealth: int
    hit_points: int
    threshold: int
    burrower_damage: str
    height_cm: int


@dataclass(frozen=True)
class LocomotionType(Row):
    cost: int
    small: int
    medium: int
    large: int
    base_speed_rank: int | None
    in_play: str

    def table_speed(self, size: Size) -> int:
        speed: int = getattr(self, size.speed_column)
        return speed


@dataclass(frozen=True)
class Option(Row):
    """An add-on, restriction or drive, which a yes-or-no field of the design turns on."""

    in_play: str

    @cached_property
    def flag(self) -> str:
        """Return the name of the design's field that turns it on."""
        return self.slug.replace("-", "_")


@dataclass(frozen=True)
class AddOn(Option):
    factor: int
    kg: int
    fits: tuple[str, ...]


@dataclass(frozen=True)
class Drive(Option):
    cost: int
    kg: int


@dataclass(frozen=True)
class Surcharge(Row):
    cost: int


@dataclass(frozen=True)
class Part(Row):
    section: ClassVar[str] = "Accessories"
    by_size: ClassVar[bool] = False
    cost: int
    kg: Decimal


@dataclass(frozen=True)
class Accessory(Part):
    carried: bool
    # A part that it is useless without.
    needs: str
    smallest: str
    largest: str
    perception: int
    sense: str


@dataclass(frozen=True)
class Appendage(Part):
    section = "Appendages"
    by_size = True
    # Its column of the unarmed damage table.
    strikes_as: str


@dataclass(frozen=True)
class Hardening(Part):
    section = "Hardening"
    by_size = True
    multiplier: int
    smallest: str


@dataclass(frozen=True)
class Armor(Part):
    section = "Armor"
    by_size = True
    armor_class: str
    reflex: int
    max_dex: int
    check_penalty: int


@dataclass(frozen=True)
class Shield(Part):
    section = "Shields"
    by_size = True
    rating: int
    smallest: str


@dataclass(frozen=True)
class Preset(Row):
    """A named set of house rules, with a budget."""

    budget: int
    biped_factor: int
    free_locomotion: bool
    free_parts: Mapping[str, int]


@dataclass(frozen=True)
class Constants:
    most_systems: int
    restricted_divisor: int
    half_speed_divisor: int
    square_cm: int
    telescopic_factor: int


@dataclass(frozen=True)
class Book(Rulebook):
    sizes: Mapping[str, Size]
    locomotion: Mapping[str, LocomotionType]
    add_ons: Mapping[str, AddOn]
    restrictions: Mapping[str, Option]
    surcharges: Mapping[str, Surcharge]
    drives: Mapping[str, Drive]
    appendages: Mapping[str, Appendage]
    accessories: Mapping[str, Accessory]
    armor: Mapping[str, Armor]
    shields: Mapping[str, Shield]
    presets: Mapping[str, Preset]
    constants: Constants
    hardening: Mapping[str, Hardening]
    frames: Mapping[str, saga.Frame]
    unarmed: Mapping[str, saga.Unarmed]
    damage_steps: Mapping[str, saga.DamageStep]
    abilities: Mapping[str, Row]
    score_costs: Mapping[str, saga.ScoreCost]
    degrees: Mapping[str, saga.Degree]
    classes: Mapping[str, saga.CharacterClass]
    skills: Mapping[str, saga.Skill]
    processors: Mapping[str, saga.Processor]
    feats: Mapping[str, saga.Feat]
    armor_classes: Mapping[str, Row]
    weapon_groups: Mapping[str, saga.WeaponGroup]
    weapons: Mapping[str, saga.ListedWeapon]
    ranges: Mapping[str, saga.Range]
    statistics: Mapping[str, Row]
    talents: Mapping[str, saga.Talent]
    trees: Mapping[str, saga.Tree]
    modes: Mapping[str, saga.Mode]
    other_targets: Mapping[str, Row]
    circumstances: Mapping[str, Row]
    damage_types: Mapping[str, Row]
    modifications: Mapping[str, saga.Modification]
    reprogramming: Mapping[str, saga.Reprogramming]
    saga_constants: saga.SagaConstants
    conditions: Mapping[str, Row]
    track: Mapping[str, playing.Step]
    play: playing.PlayConstants

    @cached_property
    def parts(self) -> Mapping[str, Part]:
        return {**self.appendages, **self.accessories, **self.armor, **self.shields, **self.hardening}

    @cached_property
    def catalogue(self) -> Mapping[str, Part | saga.ListedWeapon]:
        """Return the parts and weapons, which a house rule may reprice."""
        return {**self.parts, **self.weapons}

    @cached_property
    def feat_choices(self) -> Mapping[str, Row]:
        return {**self.skills, **self.armor_classes, **self.weapon_groups}

    @cached_property
    def bonus_targets(self) -> Mapping[str, Row]:
        return {**self.statistics, **self.skills, **self.abilities}

    @cached_property
    def effect_targets(self) -> Mapping[str, Row]:
        return {**self.statistics, **self.other_targets, **self.skills}

    @cached_property
    def effect_conditions(self) -> Mapping[str, Row]:
        return {**self.circumstances, **self.weapon_groups, **self.modes}

    @cached_property
    def size_rank(self) -> Mapping[str, int]:
        return {slug: rank for rank, slug in enumerate(self.sizes)}

    def choices_for(self, pick: saga.Pick) -> Mapping[str, Row]:
        """Return what this feat or talent may be taken for. It is empty for one that takes no choice."""
        tables: dict[str, Mapping[str, Row]] = {
            "skill": self.skills,
            "armor": self.armor_classes,
            "group": self.weapon_groups,
        }
        return tables.get(pick.choice, {})
