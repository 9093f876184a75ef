"""A weapon's figures, whether it was picked from the table or typed."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace

from rules.document import Weapon
from rules.ffg.engine.qualities import Quality, read_qualities
from rules.ffg.rulebook import Book, Implant, ListedWeapon
from rules.weapons import weapon_name

RANGES = ("Engaged", "Short", "Medium", "Long", "Extreme")
_NUMBER = re.compile(r"[0-9]{1,4}")
_PLUS_BRAWN = re.compile(r"(?:br(?:awn)?)?\+([0-9]{1,4})|([0-9]{1,4})\+br(?:awn)?|br(?:awn)?")
# What each of these adds to damage, and the symbol that it adds to every roll.
WORKMANSHIP = {"superior": (1, "advantage"), "inferior": (-1, "threat")}
# The characteristic that must reach each of these qualities' rating.
DEMANDS = {"cumbersome": "brawn", "unwieldy": "agility"}


@dataclass(frozen=True)
class WeaponProfile:
    """A weapon's figures. One is None where nothing readable was typed."""

    item: str | None
    name: str
    quantity: int
    skill: str | None
    base_damage: int | None
    adds_brawn: bool
    critical: int | None
    range: str | None
    qualities: tuple[Quality, ...]
    # Whatever else was typed, figures that could not be read among it.
    notes: str

    def damage(self, brawn: int) -> int | None:
        """Return its damage before successes, with any Brawn, Superior and Inferior."""
        if self.base_damage is None:
            return None
        return max(self.base_damage + brawn * self.adds_brawn + self.extra_damage, 0)

    @property
    def extra_damage(self) -> int:
        return sum(damage for slug, (damage, _) in WORKMANSHIP.items() if self.has(slug))

    def automatic(self, implants: Iterable[Implant]) -> dict[str, int]:
        """Return the symbols that its qualities and these implants add to every roll."""
        symbols = [symbol for slug, (_, symbol) in WORKMANSHIP.items() if self.has(slug)]
        return dict(Counter([*symbols, *("advantage" for row in implants if self.skill in row.advantage_on)]))

    def has(self, quality: str) -> bool:
        return any(each.slug == quality for each in self.qualities)

    def rating(self, quality: str) -> int:
        """Return its rating in a quality, or 0 if it has none."""
        return next((each.rating or 0 for each in self.qualities if each.slug == quality), 0)


def weapon_profile(weapon: Weapon, book: Book) -> WeaponProfile:
    """Return the figures of a weapon in a design. A picked one takes only its name, quantity and notes from there."""
    qualities, remarks = read_qualities(weapon.notes, book)
    if weapon.item is None:
        return _typed_profile(weapon, qualities, remarks, book)
    profile = listed_profile(book.weapons[weapon.item], book)
    held = {quality.slug for quality in profile.qualities}
    return replace(
        profile,
        name=weapon_name(weapon, book.weapons),
        quantity=weapon.quantity,
        qualities=(*profile.qualities, *(quality for quality in qualities if quality.slug not in held)),
        notes=", ".join(remarks),
    )


def listed_profile(row: ListedWeapon, book: Book) -> WeaponProfile:
    slugs = sorted([*row.ranked_qualities, *row.plain_qualities])
    qualities = tuple(Quality(slug, book.qualities[slug].name, row.ranked_qualities.get(slug)) for slug in slugs)
    return WeaponProfile(
        row.slug, row.name, 1, row.skill, row.damage, row.adds_brawn, row.critical, row.range, qualities, ""
    )


def _typed_profile(weapon: Weapon, qualities: list[Quality], remarks: list[str], book: Book) -> WeaponProfile:
    """Read a typed weapon's figures. Any that cannot be read goes into its notes."""
    skill = _slug_for(_letters(weapon.attack).removeprefix("knowledge"), book.skills)
    damage, adds_brawn = _read_damage(weapon.damage)
    critical = int(weapon.critical) if _NUMBER.fullmatch(weapon.critical.strip()) else None
    reach = next((name for name in RANGES if _letters(weapon.range).removesuffix("range") == name.lower()), None)
    read = (
        ("attack", weapon.attack, skill),
        ("damage", weapon.damage, damage),
        ("critical", weapon.critical, critical),
        ("range", weapon.range, reach),
    )
    unread = [f"{label} {text.strip()}" for label, text, figure in read if figure is None and _letters(text)]
    notes = ", ".join([*unread, *remarks])
    return WeaponProfile(
        None, weapon.name, weapon.quantity, skill, damage, adds_brawn, critical, reach, (*qualities,), notes
    )


def _read_damage(text: str) -> tuple[int | None, bool]:
    """Return the number in typed damage such as "6" or "Brawn + 2", and whether Brawn is added."""
    packed = "".join(text.casefold().split())
    if plus := _PLUS_BRAWN.fullmatch(packed):
        return int(plus[1] or plus[2] or 0), True
    return int(packed) if _NUMBER.fullmatch(packed) else None, False


def _slug_for(letters: str, slugs: Iterable[str]) -> str | None:
    return next((slug for slug in slugs if slug.replace("-", "") == letters), None)


def _letters(text: str) -> str:
    """Return only the letters and digits of the text, in lower case."""
    return re.sub(r"\W|_", "", text.casefold())
