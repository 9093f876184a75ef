from collections.abc import Mapping
from dataclasses import dataclass
from decimal import Decimal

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
