from collections.abc import Mapping
from dataclasses import dataclass, field
from decimal import Decimal

from rules.android.play import rulebook as playing
from rules.rulebook import Row, Rulebook


@dataclass(frozen=True)
class ListedBody(Row):
    cost: int
    weight: Decimal
    payload: Decimal
    damage: int
    mounts: int
    confirmed: bool


@dataclass(frozen=True)
class Size(Row):
    height_cm: int
    passes_for_human: bool


@dataclass(frozen=True)
class ListedWeapon(Row):
    weight_class: str
    passive: bool
    cost: int
    weight: Decimal
    range: int | None
    accuracy: int | None
    damage: int | None
    high_explosive: bool
    shots: int | None
    one_a_turn: bool
    # The names of the figures that rest on one source.
    unconfirmed: tuple[str, ...]

    @property
    def kg(self) -> Decimal:
        """The weight, under the name that homebrew and the other games' weapons have for it."""
        return self.weight

    @property
    def damage_type(self) -> str | None:
        return "high-explosive" if self.high_explosive else None


@dataclass(frozen=True)
class Program(Row):
    cost: int
    most: int


@dataclass(frozen=True)
class HackBand(Row):
    up_to: int | None
    by_communicator: str
    by_remote_link: str


@dataclass(frozen=True)
class Hit(Row):
    first_die: int
    location: str
    second_from: int | None
    second_to: int | None


@dataclass(frozen=True)
class Constants:
    phase_cm: int
    arc_degrees: int
    die_sides: int


@dataclass(frozen=True)
class Book(Rulebook):
    bodies: Mapping[str, ListedBody]
    programs: Mapping[str, Program]
    hack_bands: Mapping[str, HackBand]
    hits: Mapping[str, Hit]
    reminders: Mapping[str, Row]
    constants: Constants
    sizes: Mapping[str, Size] = field(default_factory=dict)
    weapons: Mapping[str, ListedWeapon] = field(default_factory=dict)
    conditions: Mapping[str, playing.ListedCondition] = field(default_factory=dict)
    weapon_criticals: Mapping[str, playing.WeaponCritical] = field(default_factory=dict)
    play: playing.PlayConstants = field(default_factory=playing.PlayConstants)

    @property
    def repriceable(self) -> Mapping[str, Row]:
        """What the house rule `prices` may name."""
        return {**self.programs, **self.weapons}
