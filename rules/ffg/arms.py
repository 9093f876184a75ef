"""A weapon's figures, whether it was picked from the table or typed."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import NamedTuple

from rules.document import Weapon
from rules.ffg.rulebook import Book, ListedWeapon
from rules.weapons import weapon_name

RANGES = ("Engaged", "Short", "Medium", "Long", "Extreme")
_NUMBER = re.compile(r"[0-9]{1,4}")
_PLUS_BRAWN = re.compile(r"(?:br(?:awn)?)?\+([0-9]{1,4})|([0-9]{1,4})\+br(?:awn)?|br(?:awn)?")
_RATED = re.compile(r"([^\W\d_]+(?:[ -][^\W\d_]+)?) ?([0-9]{1,2})")


class Quality(NamedTuple):
    # None for a typed one that is not in the table.
    slug: str | None
    name: str
    rating: int | None = None

    @property
    def words(self) -> str:
        return self.name if self.rating is None else f"{self.name} {self.rating}"


@dataclass(frozen=True)
class Arm:
    """A figure is None where nothing readable was typed."""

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
        return None if self.base_damage is None else self.base_damage + brawn * self.adds_brawn

    def rating(self, quality: str) -> int:
        return next((each.rating or 0 for each in self.qualities if each.slug == quality), 0)


def arm_of(weapon: Weapon, book: Book) -> Arm:
    """A picked weapon takes only a name, a quantity and notes from its row."""
    qualities, remarks = _read_notes(weapon.notes, book)
    if weapon.item is None:
        return _typed_arm(weapon, qualities, remarks, book)
    arm = listed_arm(book.weapons[weapon.item], book)
    held = {quality.slug for quality in arm.qualities}
    return replace(
        arm,
        name=weapon_name(weapon, book.weapons),
        quantity=weapon.quantity,
        qualities=(*arm.qualities, *(quality for quality in qualities if quality.slug not in held)),
        notes=", ".join(remarks),
    )


def listed_arm(row: ListedWeapon, book: Book) -> Arm:
    slugs = sorted([*row.ranked_qualities, *row.plain_qualities])
    qualities = tuple(Quality(slug, book.qualities[slug].name, row.ranked_qualities.get(slug)) for slug in slugs)
    return Arm(row.slug, row.name, 1, row.skill, row.damage, row.adds_brawn, row.critical, row.range, qualities, "")


def skill_typed(text: str, book: Book) -> str | None:
    """However it was typed: "ranged light", "Ranged (Light)" and "Ranged: Light" are one skill."""
    return _slug_for(_letters(text).removeprefix("knowledge"), book.skills)


def _typed_arm(weapon: Weapon, qualities: list[Quality], remarks: list[str], book: Book) -> Arm:
    skill, (damage, adds_brawn) = skill_typed(weapon.attack, book), _read_damage(weapon.damage)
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
    return Arm(None, weapon.name, weapon.quantity, skill, damage, adds_brawn, critical, reach, (*qualities,), notes)


def _read_damage(text: str) -> tuple[int | None, bool]:
    packed = "".join(text.casefold().split())
    if plus := _PLUS_BRAWN.fullmatch(packed):
        return int(plus[1] or plus[2] or 0), True
    return int(packed) if _NUMBER.fullmatch(packed) else None, False


def _read_notes(notes: str, book: Book) -> tuple[list[Quality], list[str]]:
    """A quality is a name from the table, or a word or two with a rating. The rest are remarks."""
    qualities, remarks = [], []
    for part in filter(None, (" ".join(part.split()) for part in re.split(r"[,;\n]", notes))):
        rated = _RATED.fullmatch(part.rstrip("."))
        name, rating = (rated[1], int(rated[2])) if rated else (part, None)
        if slug := _slug_for(_letters(name), book.qualities):
            qualities.append(Quality(slug, book.qualities[slug].name, rating))
        elif rated:
            qualities.append(Quality(None, name.title(), rating))
        else:
            remarks.append(part)
    return qualities, remarks


def _slug_for(letters: str, slugs: Iterable[str]) -> str | None:
    return next((slug for slug in slugs if slug.replace("-", "") == letters), None)


def _letters(text: str) -> str:
    return re.sub(r"\W|_", "", text.casefold())
