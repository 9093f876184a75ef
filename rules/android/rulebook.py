"""The android tables as frozen values."""

from collections.abc import Mapping
from dataclasses import dataclass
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
        """Return the weight, under the name that homebrew and the other games' weapons use."""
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
    """A range of totals on a hacker's roll, and what it wins through each kind of link."""

    up_to: int | None
    by_communicator: str
    by_remote_link: str


@dataclass(frozen=True)
class Hit(Row):
    """One result of the target matrix, the table for critical hits."""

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
    sizes: Mapping[str, Size]
    weapons: Mapping[str, ListedWeapon]
    conditions: Mapping[str, playing.ListedCondition]
    weapon_criticals: Mapping[str, playing.WeaponCritical]
    play: playing.PlayConstants

    @property
    def repriceable(self) -> Mapping[str, Row]:
        """Return the rows that the house rule `prices` may name."""
        return {**self.programs, **self.weapons}
