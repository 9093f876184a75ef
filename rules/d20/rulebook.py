from collections.abc import Mapping
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property

from rules.rulebook import Row, Rulebook


@dataclass(frozen=True)
class Size(Row):
    cost: int
    score_ranges: Mapping[str, tuple[int, int]]
    wound_factor: int
    gear_kg: int
    modifier: int
    hide: int
    unarmed_damage: str
    height_cm: int
    suits_players: bool


@dataclass(frozen=True)
class Ability(Row):
    physical: bool
    in_design_dc: bool


@dataclass(frozen=True)
class LevelKind(Row):
    cost_factor: int
    most: int
    most_for_players: int
    dc_factor: int
    free_will_factor: int


@dataclass(frozen=True)
class Movement(Row):
    points: int
    restore_cost: int | None


@dataclass(frozen=True)
class Program(Row):
    points: int


@dataclass(frozen=True)
class Equipment(Row):
    cost: int
    kg: Decimal
    base_gear_percent: int
    repriceable: bool
    borrowed: bool


@dataclass(frozen=True)
class Preset(Row):
    group: str
    cost: int
    kg: Decimal


@dataclass(frozen=True)
class Skill(Row):
    ability: str
    needs_training: bool
    instinctive: bool


@dataclass(frozen=True)
class AgeBand(Row):
    from_years: int
    modifier: int


@dataclass(frozen=True)
class Share(Row):
    divisor: int


@dataclass(frozen=True)
class Fact(Row):
    applies: str


@dataclass(frozen=True)
class Constants:
    point_cost: int
    ability_points: int
    average_score: int
    speed_step: int
    top_speed: int
    heuristic_points: int
    maintenance_points: int
    maintenance_bonus: int
    capacity_points: int
    capacity_kg: int
    immobile_percent: int
    skill_points_a_point: int
    hand_points: int
    claw_points: int
    base_dc: int
    construction_dc_less: int
    hours_a_dc: int
    base_defense: int
    improved_factor: int
    improved_bonus: int
    xp_step: int
    hard_wiring_xp: int
    augmentation_bonus: int
    restored_speed_cost: int
    flight_factor: int
    programmed_xp: int
    ranks_over_level: int


@dataclass(frozen=True)
class Book(Rulebook):
    sizes: Mapping[str, Size]
    abilities: Mapping[str, Ability]
    levels: Mapping[str, LevelKind]
    movements: Mapping[str, Movement]
    programs: Mapping[str, Program]
    equipment: Mapping[str, Equipment]
    presets: Mapping[str, Preset]
    skills: Mapping[str, Skill]
    ages: Mapping[str, AgeBand]
    shares: Mapping[str, Share]
    facts: Mapping[str, Fact]
    constants: Constants

    @cached_property
    def repriceable(self) -> Mapping[str, Equipment]:
        return {slug: row for slug, row in self.equipment.items() if row.repriceable}

    @cached_property
    def restorable(self) -> Mapping[str, Movement]:
        return {slug: row for slug, row in self.movements.items() if row.restore_cost is not None}

    @cached_property
    def presets_by_name(self) -> Mapping[str, Preset]:
        return {row.name: row for row in self.presets.values()}
