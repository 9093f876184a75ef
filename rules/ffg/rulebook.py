from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

from rules.ffg.play import rulebook as playing
from rules.rulebook import Row, Rulebook


@dataclass(frozen=True)
class Step(Row):
    skill: str


@dataclass(frozen=True)
class Chassis(Row):
    cost: int
    rarity: int
    restricted: bool
    difficulty: int
    hours: int
    type: str
    characteristics: Mapping[str, int]
    soak: int
    wounds: int
    strain: int | None
    melee_defense: int
    ranged_defense: int
    silhouette: int


@dataclass(frozen=True)
class Directive(Row):
    difficulty: int
    hours: int
    picks: int
    pick_kind: str
    pick_rank: int
    skills: Mapping[str, int]
    talents: Mapping[str, int]
    makes_nemesis: bool


@dataclass(frozen=True)
class Option(Row):
    step: str
    spender: str
    # Its price in advantage or threat, if those can buy it; and otherwise in Triumphs or Despairs.
    symbols: int | None
    rare_symbols: int
    once: bool
    on_failure: bool
    effect: str
    target: str
    amount: int
    random: bool


@dataclass(frozen=True)
class Trait(Row):
    side: str
    low: int
    high: int
    # Who names the trait, on a row that names none.
    chooser: str
    again: bool


@dataclass(frozen=True)
class Die(Row):
    faces: tuple[tuple[str, ...], ...]


@dataclass(frozen=True)
class Difficulty(Row):
    dice: int


@dataclass(frozen=True)
class Skill(Row):
    kind: str
    characteristic: str


@dataclass(frozen=True)
class Implant(Row):
    raises: Mapping[str, int]
    skills: Mapping[str, int]
    weapon: str = ""


@dataclass(frozen=True)
class Talent(Row):
    ranked: bool


@dataclass(frozen=True)
class ListedWeapon(Row):
    skill: str
    damage: int
    adds_brawn: bool
    critical: int | None
    range: str
    encumbrance: int
    cost: int
    restricted: bool
    rarity: int
    ranked_qualities: Mapping[str, int]
    plain_qualities: tuple[str, ...]


@dataclass(frozen=True)
class ListedQuality(Row):
    unconfirmed: bool


@dataclass(frozen=True)
class ListedItem(Row):
    cost: int
    soak: int
    defense: int


@dataclass(frozen=True)
class CrafterTalent(Row):
    steps: tuple[str, ...]
    boost: int
    setback_removed: int
    price_divisor: int
    trades: int
    extra_symbols: int


@dataclass(frozen=True)
class Silhouette(Row):
    size: int
    height_cm: int


@dataclass(frozen=True)
class Constants:
    hours_a_success: int
    least_hours: int
    rarity_divisor: int
    top_defense: int
    top_characteristic: int
    top_skill: int
    least_silhouette: int
    soak_a_brawn: int
    strain_a_trade: int


@dataclass(frozen=True)
class Book(Rulebook):
    steps: Mapping[str, Step]
    chassis: Mapping[str, Chassis]
    directives: Mapping[str, Directive]
    options: Mapping[str, Option]
    traits: Mapping[str, Trait]
    dice: Mapping[str, Die]
    difficulties: Mapping[str, Difficulty]
    characteristics: Mapping[str, Row]
    skills: Mapping[str, Skill]
    talents: Mapping[str, Talent]
    implants: Mapping[str, Implant]
    crafter_talents: Mapping[str, CrafterTalent]
    silhouettes: Mapping[str, Silhouette]
    abilities: Mapping[str, Row]
    constants: Constants
    weapons: Mapping[str, ListedWeapon] = field(default_factory=dict)
    qualities: Mapping[str, ListedQuality] = field(default_factory=dict)
    equipment: Mapping[str, ListedItem] = field(default_factory=dict)
    conditions: Mapping[str, Row] = field(default_factory=dict)
    ranges: Mapping[str, playing.Range] = field(default_factory=dict)
    injuries: Mapping[str, playing.Injury] = field(default_factory=dict)
    random_characteristics: Mapping[str, playing.RandomCharacteristic] = field(default_factory=dict)
    knacks: Mapping[str, playing.Knack] = field(default_factory=dict)
    play: playing.PlayConstants = field(default_factory=playing.PlayConstants)

    @property
    def priced(self) -> Mapping[str, Row]:
        """What a house rule may reprice."""
        return {**self.chassis, **self.weapons, **self.equipment}

    @cached_property
    def faces(self) -> Mapping[str, tuple[tuple[str, ...], ...]]:
        return {slug: die.faces for slug, die in self.dice.items()}

    @cached_property
    def named_traits(self) -> Mapping[str, Trait]:
        """By name in lower case, as a spend's choice is looked up."""
        return {row.name.casefold(): row for row in self.traits.values() if not row.chooser}

    def difficulty_name(self, dice: int) -> str:
        return next((row.name for row in self.difficulties.values() if row.dice == dice), f"Difficulty {dice:,}")
