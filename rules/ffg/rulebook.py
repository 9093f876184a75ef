"""The FFG tables as frozen values."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from rules.ffg.play import rulebook as playing
from rules.rulebook import Row, Rulebook


@dataclass(frozen=True)
class Step(Row):
    """One of the two crafting checks: construction or programming."""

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
    """A program that gives a built chassis its skills and talents."""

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
    """Something that the crafter or the GM can buy with the symbols of a crafting check."""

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
    """A row of the d100 table of personality traits."""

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
    weapon: str
    # None for one that is not for sale.
    cost: int | None
    rarity: int
    restricted: bool
    # Where its ranks count, if not everywhere.
    only_in: str
    advantage_on: tuple[str, ...]
    # The skills whose checks it makes one step easier, for `strain`.
    eases: tuple[str, ...]
    strain: int


@dataclass(frozen=True)
class Talent(Row):
    ranked: bool
    # "always"; or, for one that is switched on in play, "while-on" or "once".
    applies: str
    # The skills and range bands that it is limited to, if any.
    skills: tuple[str, ...]
    ranges: tuple[str, ...]
    # Each of these is for one rank.
    boost: int
    damage: int
    defense_ignored: int
    critical_dealt: int
    critical_taken: int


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
    rated: bool
    # The advantage that triggers it, or None if nothing does.
    hit_cost: int | None
    miss_cost: int | None
    silhouette_cost: int
    # How often one roll can trigger it: "freely", up to its "rating", or else once.
    repeats: str
    # The damage of a trigger: another "hit", a "blast", the "base" damage, or its rating in "strain".
    deals: str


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
    top_wielded_defense: int
    top_cybernetics: int
    top_fitted_characteristic: int
    top_fitted_skill: int
    fitting_difficulty: int
    fitting_itself: int
    top_fitting_difficulty: int
    fitting_hours: int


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
    weapons: Mapping[str, ListedWeapon]
    qualities: Mapping[str, ListedQuality]
    equipment: Mapping[str, ListedItem]
    conditions: Mapping[str, Row]
    ranges: Mapping[str, playing.Range]
    injuries: Mapping[str, playing.Injury]
    random_characteristics: Mapping[str, playing.RandomCharacteristic]
    knacks: Mapping[str, playing.Knack]
    play: playing.PlayConstants

    @property
    def priced(self) -> Mapping[str, Row]:
        """Return the rows that a house rule may reprice."""
        return {**self.chassis, **self.weapons, **self.equipment, **self.cybernetics}

    @cached_property
    def cybernetics(self) -> Mapping[str, Implant]:
        """Return the implants that are for sale."""
        return {slug: row for slug, row in self.implants.items() if row.cost is not None}

    @cached_property
    def qualities_by_letters(self) -> Mapping[str, ListedQuality]:
        return {slug.replace("-", ""): row for slug, row in self.qualities.items()}

    @cached_property
    def faces(self) -> Mapping[str, tuple[tuple[str, ...], ...]]:
        return {slug: die.faces for slug, die in self.dice.items()}

    @cached_property
    def named_traits(self) -> Mapping[str, Trait]:
        """Return the traits by name in lower case, without the rows that leave the choice to someone."""
        return {row.name.casefold(): row for row in self.traits.values() if not row.chooser}

    def difficulty_name(self, dice: int) -> str:
        return next((row.name for row in self.difficulties.values() if row.dice == dice), f"Difficulty {dice:,}")
