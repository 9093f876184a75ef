"""The d20 Rulebook, and the rows of its tables.

Class and field names are part of its digest, so they must not change.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from functools import cached_property

from rules.d20.play import rulebook as playing
from rules.result import Origin
from rules.rulebook import Row, Rulebook

UNARMED = Row("unarmed", "Unarmed", "")
# A feat's slug, followed by its choice if only one will do.
FeatOption = tuple[str, ...]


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
    repulsorlift_cost: int
    storage_kg: int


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
    # "unknown" if it could not be read, or "elsewhere" if the droid does not carry it.
    weight: str
    group: str
    unconfirmed: bool
    skill_bonuses: Mapping[str, int] = field(hash=False)
    needs: str


@dataclass(frozen=True)
class Armor(Row):
    item: str
    damage_reduction: int
    max_dex: int
    check_penalty: int


@dataclass(frozen=True)
class Shield(Row):
    damage_reduction: int
    smallest: str


@dataclass(frozen=True)
class GearAttack(Row):
    damage: str
    range_m: int
    save_dc: int | None


@dataclass(frozen=True)
class ListedWeapon(Row):
    cost: int
    kg: Decimal
    group: str
    use: str
    damage: str
    threat: int
    range_m: int | None
    burst_m: int | None
    stun_dc: int | None
    multifire: bool
    autofire: bool
    ion: bool
    damage_confirmed: bool


@dataclass(frozen=True)
class Progression(Row):
    """A figure that grows with class level, such as a good save."""

    times: int
    plus: int
    over: int

    def at(self, level: int) -> int:
        return max((self.times * level + self.plus) // self.over, 0)


@dataclass(frozen=True)
class CharacterClass(Row):
    kind: str
    # Each of these six names a Progression.
    attack: str
    fortitude: str
    reflex: str
    will: str
    defense: str
    reputation: str
    vitality_die: int
    skill_points: int
    unconfirmed: bool


@dataclass(frozen=True)
class Training(Row):
    """The skills and feats of the class with the same slug."""

    skills: tuple[str, ...]
    # If not 0, the droid picks this many of `skills`, and the rest are cross-class.
    skill_picks: int
    extra_skills_at: tuple[int, ...]
    starting_feats: tuple[FeatOption, ...]
    feat_picks: int
    feat_options: tuple[FeatOption, ...]
    bonus_feats_at: tuple[int, ...]
    emphasis_at: tuple[int, ...]


@dataclass(frozen=True)
class Feat(Row):
    skill_bonuses: Mapping[str, int]
    speciality_bonuses: Mapping[str, Mapping[str, int]]
    # By figure. "skill", "attack" and "threat" are for the chosen skill or weapon.
    bonuses: Mapping[str, int]
    situational: bool
    repeatable: bool
    needs_base_attack: int
    excludes: str
    unconfirmed: bool


@dataclass(frozen=True)
class ForceTerm(Row):
    """A word that marks a typed class or feat as belonging to the Force."""

    anywhere: bool


@dataclass(frozen=True)
class Preset(Row):
    """An item whose price and weight are borrowed from another game."""

    group: str
    cost: int
    kg: Decimal
    item: str


@dataclass(frozen=True)
class Skill(Row):
    ability: str
    needs_training: bool
    instinctive: bool
    has_specialities: bool
    armor_hinders: bool


@dataclass(frozen=True)
class AgeBand(Row):
    from_years: int
    modifier: int


@dataclass(frozen=True)
class Share(Row):
    """The part of a hero's XP that a droid earns in an adventure."""

    divisor: int


@dataclass(frozen=True)
class Fact(Row):
    """A reminder about droids. `applies` names the droids whose stat block shows it."""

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
    first_level_skill_factor: int
    cross_class_factor: int
    feat_every: int
    ability_every: int
    multiclass_defense: int
    remote_initiative: int
    unproficient_attack: int
    extra_attack_step: int
    most_attacks: int
    two_handed_percent: int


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
    armor: Mapping[str, Armor]
    shields: Mapping[str, Shield]
    gear_attacks: Mapping[str, GearAttack]
    weapon_groups: Mapping[str, Row]
    weapons: Mapping[str, ListedWeapon]
    progressions: Mapping[str, Progression]
    classes: Mapping[str, CharacterClass]
    training: Mapping[str, Training]
    feats: Mapping[str, Feat]
    force_terms: Mapping[str, ForceTerm]
    conditions: Mapping[str, Row]
    play: playing.PlayConstants

    @cached_property
    def repriceable(self) -> Mapping[str, Equipment | ListedWeapon]:
        return {**{slug: row for slug, row in self.equipment.items() if row.repriceable}, **self.weapons}

    @cached_property
    def weapon_choices(self) -> Mapping[str, Row]:
        """Return the attacks that a feat such as Weapon Focus may name."""
        rolled = {slug: row for slug, row in self.gear_attacks.items() if row.save_dc is None}
        return {UNARMED.slug: UNARMED, **self.weapons, **rolled}

    @cached_property
    def remote_processors(self) -> tuple[str, ...]:
        return tuple(slug for slug, row in self.equipment.items() if row.weight == "elsewhere")

    @cached_property
    def speciality_skills(self) -> Mapping[str, Skill]:
        return {slug: row for slug, row in self.skills.items() if row.has_specialities}

    @cached_property
    def restorable(self) -> Mapping[str, Movement]:
        """Return the kinds of movement that a stationary droid can be refitted with."""
        return {slug: row for slug, row in self.movements.items() if row.restore_cost is not None}

    @cached_property
    def presets_by_name(self) -> Mapping[str, Preset]:
        return {row.name: row for row in self.presets.values()}


def origin_of(row: CharacterClass | Equipment | Feat) -> Origin:
    return "unconfirmed" if row.unconfirmed else "rules"
