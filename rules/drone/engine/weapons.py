"""A drone's weapons, whether listed, homebrew or typed, in one shape."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from rules.dice.codes import DiceCode, read_dice
from rules.drone.design import HomebrewWeapon, HouseRules, Weapon
from rules.drone.rulebook import Book
from rules.drone.saga.rulebook import ListedWeapon, Range
from rules.wording import counted, signed

AnyWeapon = ListedWeapon | HomebrewWeapon


class Profile(NamedTuple):
    """A weapon's figures that its attack is worked out from."""

    group: str
    size: str
    ranged: bool
    dice: DiceCode
    damage_type: str
    range: Range | None
    area: str = ""
    autofire: bool = False
    autofire_only: bool = False


def weapons_table(house: HouseRules, book: Book) -> Mapping[str, AnyWeapon]:
    """Return the listed and homebrew weapons, by slug."""
    own = house.homebrew.weapons
    return {**book.weapons, **{row.slug: row for row in own}} if own else book.weapons


def profile_of(source: AnyWeapon | Weapon, book: Book) -> Profile | None:
    """Return a weapon's profile, or None where a typed or homebrew weapon says too little."""
    damage = read_dice(source.damage)
    if damage is None or source.group is None or source.size is None:
        return None
    dice, words = damage
    if dice.highest < 0:
        # Such as "1-6", which is a span and no subtraction.
        return None
    damage_type = words if isinstance(source, Weapon) else source.damage_type or words
    reach = source.range if isinstance(source, ListedWeapon) else source.group if source.ranged else ""
    profile = Profile(source.group, source.size, source.ranged, dice, damage_type, book.ranges.get(reach))
    if isinstance(source, ListedWeapon):
        area = "splash" if "splash" in source.area else "burst" if "square" in source.area else ""
        return profile._replace(area=area, autofire=source.autofire, autofire_only=source.autofire_only)
    return profile


def qualities(weapon: AnyWeapon) -> Iterator[str]:
    """Yield a weapon's area, autofire and stun setting, in words."""
    if isinstance(weapon, ListedWeapon):
        if weapon.area:
            yield weapon.area
        if weapon.autofire:
            yield "autofire only" if weapon.autofire_only else "autofire"
        if weapon.stun:
            yield "stun only" if weapon.stun_only else "stun" if weapon.stun == weapon.damage else f"stun {weapon.stun}"
    elif weapon.description:
        yield weapon.description


def weapon_note(weapon: AnyWeapon) -> str:
    return ", ".join([f"{weapon.damage} {weapon.damage_type}".strip(), *qualities(weapon)])


def range_steps(reach: Range, book: Book) -> list[tuple[int, int]]:
    """Return how far each range reaches, in squares, with its penalty to attack."""
    figures = book.saga_constants
    penalties = (0, figures.short_range, figures.medium_range, figures.long_range)
    return list(zip((reach.point_blank, reach.short, reach.medium, reach.long), penalties, strict=True))


def range_note(reach: Range, book: Book) -> str:
    """Return the ranges in one line, such as "20 squares, 40 at −2"."""
    (nearest, _), *further = range_steps(reach, book)
    return ", ".join([counted(nearest, "square"), *(f"{squares} at {signed(penalty)}" for squares, penalty in further)])
