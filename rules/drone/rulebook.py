from collections.abc import Mapping
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property
from typing import ClassVar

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
    """What a yes-or-no field of the design turns on."""

    in_play: str

    @cached_property
    def flag(self) -> str:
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
class Appendage(Part):
    section = "Appendages"
    by_size = True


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


@dataclass(frozen=True)
class Book(Rulebook):
    sizes: Mapping[str, Size]
    locomotion: Mapping[str, LocomotionType]
    add_ons: Mapping[str, AddOn]
    restrictions: Mapping[str, Option]
    surcharges: Mapping[str, Surcharge]
    drives: Mapping[str, Drive]
    appendages: Mapping[str, Appendage]
    accessories: Mapping[str, Part]
    armor: Mapping[str, Armor]
    shields: Mapping[str, Shield]
    presets: Mapping[str, Preset]
    constants: Constants

    @cached_property
    def parts(self) -> Mapping[str, Part]:
        return {**self.appendages, **self.accessories, **self.armor, **self.shields}
