"""The feats that a droid has, and what they add."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from rules.d20.design import ArmorFeat, ChosenFeat, GroupFeat, PlainFeat, SkillFeat, Speciality, WeaponFeat
from rules.d20.rulebook import Book, Feat, FeatOption
from rules.d20.sums import Part, origin_of
from rules.rulebook import Row
from rules.wording import times

GROUP_PROFICIENCY = "weapon-group-proficiency"
ARMOR_PROFICIENCY = "armor-proficiency"
SKILL_EMPHASIS = "skill-emphasis"
WEAPON_FINESSE = "weapon-finesse"


class Held(NamedTuple):
    field: str
    feat: Feat
    title: str
    # The slug or speciality key that it applies to: "" if it takes no choice, and None if it lacks a usable one.
    choice: str | None
    # Whether it is a second copy of a feat that counts once.
    repeated: bool

    def fills(self, option: FeatOption) -> bool:
        """An option that names a skill also takes that skill's specialities."""
        return self.feat.slug == option[0] and option[1:] in ((), ((self.choice or "").partition(":")[0],))


def plain(name: str) -> str:
    """A typed name in the form of a slug, so that case, spacing and punctuation do not matter."""
    return re.sub(r"[\W_]+", "-", name.casefold()).strip("-")


def speciality_key(row: Speciality) -> str:
    return f"{row.skill}:{plain(row.name)}"


def speciality_title(row: Speciality, book: Book) -> str:
    return f"{book.skills[row.skill].name} ({row.name.strip()})"


def option_title(option: FeatOption, book: Book) -> str:
    name = book.feats[option[0]].name
    tables: dict[str, Mapping[str, Row]] = {GROUP_PROFICIENCY: book.weapon_groups, ARMOR_PROFICIENCY: book.armor}
    if len(option) == 1:
        return name
    chosen = tables[option[0]][option[1]].name.lower() if option[0] in tables else book.skills[option[1]].name
    return f"{name} ({chosen})"


class Feats:
    def __init__(self, rows: Iterable[tuple[str, ChosenFeat]], specialities: Iterable[Speciality], book: Book) -> None:
        named: dict[str, tuple[str, str]] = {}
        for speciality in specialities:
            title = speciality_title(speciality, book)
            for name in (speciality.name, title):
                named.setdefault(plain(name), (speciality_key(speciality), title))
        self.held: list[Held] = []
        self._counts = Counter[tuple[str, str | None]]()
        for field, row in rows:
            feat, (choice, title) = book.feats[row.feat], _choice(row, named, book)
            repeated = choice is not None and (feat.slug, choice) in self._counts and not feat.repeatable
            self.held.append(Held(field, feat, title, choice, repeated))
            if not repeated:
                self._counts[feat.slug, choice] += 1
        self._parts: dict[tuple[str, str | None], list[Part]] = defaultdict(list)
        for (slug, choice), count in self._counts.items():
            self._add(book.feats[slug], choice, count)

    def has(self, slug: str, choice: str = "") -> bool:
        return (slug, choice) in self._counts

    def parts(self, figure: str, choice: str = "") -> list[Part]:
        """What they add to a figure: `parts("will")`, `parts("skill", "spot")`, `parts("attack", "knife")`."""
        return self._parts.get((figure, choice), [])

    def _add(self, feat: Feat, choice: str | None, count: int) -> None:
        bonuses = {(figure, choice): bonus for figure, bonus in feat.bonuses.items()}
        bonuses |= {("skill", skill): bonus for skill, bonus in feat.skill_bonuses.items()}
        for skill, by_name in feat.speciality_bonuses.items():
            bonuses |= {("skill", f"{skill}:{name}"): bonus for name, bonus in by_name.items()}
        for target, bonus in bonuses.items():
            self._parts[target].append(Part(times(feat.name, count), count * bonus, origin_of(feat)))


def _choice(row: ChosenFeat, specialities: Mapping[str, tuple[str, str]], book: Book) -> tuple[str | None, str]:
    """What the feat applies to, and its name with that choice."""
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
        case SkillFeat() if (slug := plain(row.choice)) in book.skills:
            return slug, option_title((row.feat, slug), book)
    key, title = specialities.get(plain(row.choice), (None, row.choice))
    return key, f"{name} ({title})"
