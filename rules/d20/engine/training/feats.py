"""The feats that a droid has, and what they add."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from rules.d20.design import ArmorFeat, ChosenFeat, GroupFeat, PlainFeat, SkillFeat, Speciality, WeaponFeat
from rules.d20.rulebook import Book, Feat, FeatOption, origin_of
from rules.rulebook import Row
from rules.sums import Term
from rules.wording import times

GROUP_PROFICIENCY = "weapon-group-proficiency"
ARMOR_PROFICIENCY = "armor-proficiency"
SKILL_EMPHASIS = "skill-emphasis"
WEAPON_FINESSE = "weapon-finesse"


class HeldFeat(NamedTuple):
    """A listed feat that a droid has, with the design's field that holds it."""

    field: str
    feat: Feat
    title: str
    # The slug or speciality key that it applies to: "" if it takes no choice, and None if it lacks a usable one.
    choice: str | None
    # Whether it is a second copy of a feat that counts once.
    repeated: bool

    def fills(self, option: FeatOption) -> bool:
        """Return whether this is the feat that an option names. A skill also stands for its specialities."""
        return self.feat.slug == option[0] and option[1:] in ((), ((self.choice or "").partition(":")[0],))


def as_slug(name: str) -> str:
    """Return a typed name in the form of a slug, so that case, spacing and punctuation do not matter."""
    return re.sub(r"[\W_]+", "-", name.casefold()).strip("-")


def speciality_key(row: Speciality) -> str:
    return f"{row.skill}:{as_slug(row.name)}"


def speciality_title(row: Speciality, book: Book) -> str:
    return f"{book.skills[row.skill].name} ({row.name.strip()})"


def option_title(option: FeatOption, book: Book) -> str:
    """Return a feat's name with its choice, such as "Armor Proficiency (light)"."""
    name = book.feats[option[0]].name
    tables: dict[str, Mapping[str, Row]] = {GROUP_PROFICIENCY: book.weapon_groups, ARMOR_PROFICIENCY: book.armor}
    if len(option) == 1:
        return name
    chosen = tables[option[0]][option[1]].name.lower() if option[0] in tables else book.skills[option[1]].name
    return f"{name} ({chosen})"


class Feats:
    """The listed feats that a droid has, and the bonuses that they give."""

    def __init__(self, rows: Iterable[tuple[str, ChosenFeat]], specialities: Iterable[Speciality], book: Book) -> None:
        named: dict[str, tuple[str, str]] = {}
        for speciality in specialities:
            title = speciality_title(speciality, book)
            for name in (speciality.name, title):
                named.setdefault(as_slug(name), (speciality_key(speciality), title))
        self.held: list[HeldFeat] = []
        self._counts = Counter[tuple[str, str | None]]()
        for field, row in rows:
            feat, (choice, title) = book.feats[row.feat], _choice(row, named, book)
            repeated = choice is not None and (feat.slug, choice) in self._counts and not feat.repeatable
            self.held.append(HeldFeat(field, feat, title, choice, repeated))
            if not repeated:
                self._counts[feat.slug, choice] += 1
        self._terms: dict[tuple[str, str | None], list[Term]] = defaultdict(list)
        for (slug, choice), count in self._counts.items():
            feat = book.feats[slug]
            bonuses = {(figure, choice): bonus for figure, bonus in feat.bonuses.items()}
            bonuses |= {("skill", skill): bonus for skill, bonus in feat.skill_bonuses.items()}
            for skill, by_name in feat.speciality_bonuses.items():
                bonuses |= {("skill", f"{skill}:{name}"): bonus for name, bonus in by_name.items()}
            for target, bonus in bonuses.items():
                self._terms[target].append(Term(times(feat.name, count), count * bonus, origin_of(feat)))

    def has(self, slug: str, choice: str = "") -> bool:
        return (slug, choice) in self._counts

    def terms(self, figure: str, choice: str = "") -> list[Term]:
        """Return what the feats add to a figure: `terms("will")`, `terms("skill", "spot")`."""
        return self._terms.get((figure, choice), [])


def _choice(row: ChosenFeat, specialities: Mapping[str, tuple[str, str]], book: Book) -> tuple[str | None, str]:
    """Return the slug or key of what the feat applies to, and the feat's name with that choice."""
    name = book.feats[row.feat].name
    if isinstance(row, PlainFeat):
        return "", name
    if not row.choice:
        return None, name
    match row:
        case GroupFeat() | ArmorFeat():
            return row.choice, option_title((row.feat, row.choice), book)
        case WeaponFeat():
            return row.choice, f"{name} ({book.weapon_choices[row.choice].name.lower()})"
        case SkillFeat() if (slug := as_slug(row.choice)) in book.skills:
            return slug, option_title((row.feat, slug), book)
    key, title = specialities.get(as_slug(row.choice), (None, row.choice))
    return key, f"{name} ({title})"
