"""Makes the Document of a ready-made droid whose sheet equals what was printed."""

import re
from collections.abc import Sequence
from typing import Any, TypeVar

from rules.ffg.design import MINION, NEMESIS, Document, Weapon
from rules.ffg.engine.assembly import assemble
from rules.ffg.engine.droid import STATS
from rules.ffg.engine.weapons import listed_profile, weapon_profile
from rules.ffg.formats.reading.equipment import Catalogue, is_alike
from rules.ffg.formats.reading.printed import CHARACTERISTICS, DEFENSES, Entry, Printed, PrintedWeapon, letters
from rules.ffg.rulebook import Implant
from rules.fields import MAX_NAME, MAX_NOTES
from rules.reading.reader import AS_PRINTED, Difference, MissingError, ReadDroid
from rules.schema.edits import Edit, edited

RowT = TypeVar("RowT", Entry, PrintedWeapon)

# In one list. With the design as bought, every list at this length is still within a Document's limit on rows.
MOST_ENTRIES = 60
LINES_TO_TYPE = {
    "characteristics": "Brawn 2, Agility 2, Intellect 2, Cunning 2, Willpower 2, Presence 2",
    "soak": "Soak 3",
    "wounds": "Wound Threshold 10",
}
_RANKED = re.compile(r"(.*?)(?: ?[(x×]? ?\b(?:rank )?([1-9][0-9]?)\)?)?", re.IGNORECASE)
_SILHOUETTE = re.compile(r"silhouette:? ?([0-9]{1,2})", re.IGNORECASE)
_WORN = ("soak", *DEFENSES)


def read_droid(printed: Printed, catalogue: Catalogue, which: str = "") -> ReadDroid:
    """Return the droid, or raise MissingError. `which` names it in that message, where there are several."""
    lacking = [slug for slug in CHARACTERISTICS if slug not in printed.figures]
    missing = ["characteristics"] if len(lacking) == len(CHARACTERISTICS) else [slug.title() for slug in lacking]
    missing += ["soak"] * ("soak" not in printed.figures) + ["wounds"] * (not printed.figures.get("wounds"))
    if missing:
        raise MissingError(missing, which, "\n".join(LINES_TO_TYPE.get(name, f"{name} 2") for name in missing))
    return _Reading(printed, catalogue).droid()


class _Reading:
    """One droid's design as it is put together, with what had to be assumed or left out."""

    def __init__(self, printed: Printed, catalogue: Catalogue) -> None:
        self.printed, self.catalogue, self.book = printed, catalogue, catalogue.book
        self.figures, self.notes, self.unread = dict(printed.figures), list(printed.notes), list(printed.unread)
        self.differences: list[Difference] = []
        self.profile: dict[str, Any] = {"characteristics": {slug: self.figures[slug] for slug in CHARACTERISTICS}}
        self.design: dict[str, Any] = {"profile": self.profile}
        self.homebrew: list[dict[str, Any]] = []

    def droid(self) -> ReadDroid:
        name = self.printed.name[:MAX_NAME]
        if not name:
            self.assume("Name", "Unnamed droid")
        self.add_type_and_skills()
        self.add_talents()
        self.add_abilities()
        self.add_thresholds()
        self.add_equipment()
        document = {"system": "ffg", "name": name, "design": self.design}
        if self.homebrew:
            document["house_rules"] = {"homebrew": {"talents": self.homebrew}}
        self.take_off_what_is_worn(Document.model_validate(document))
        notes = "\n\n".join(self.notes)
        self.unread += filter(None, [notes[MAX_NOTES:]])
        stock = {"model": name, "price": self.printed.price, "design": self.design}
        return ReadDroid(document | {"notes": notes[:MAX_NOTES], "stock": stock}, self.differences, self.unread)

    def assume(self, figure: str, ours: int | str) -> None:
        """Record a value that the block did not print and the reader chose, to tell the player."""
        self.differences.append(Difference(figure, None, ours))

    def within_limit(self, rows: Sequence[RowT]) -> Sequence[RowT]:
        """Return the rows that have a name and fit in a list. The rest are unread."""
        named = [row for row in rows if row.name]
        left_out = named[MOST_ENTRIES:] + [row for row in rows if not row.name]
        self.unread.extend("; ".join(filter(None, row)) for row in left_out if any(row))
        return named[:MOST_ENTRIES]

    def add_type_and_skills(self) -> None:
        texts = self.printed.skills
        self.unread += texts[MOST_ENTRIES:]
        skills = [skill for text in texts[:MOST_ENTRIES] for skill in self.catalogue.skills.skills_in(text)]
        kind = self.printed.type
        if not kind:
            is_group = skills and all(skill.rank is None for skill in skills)
            kind = NEMESIS if self.figures.get("strain") else MINION if is_group else "rival"
            self.assume("Type", kind)
        ranks: dict[str, int] = {}
        for words, slug, rank, is_guess in skills:
            if slug is None:
                self.unread.append(f"Skill: {words}")
            elif rank != 0 or kind == MINION:
                ranks[slug], name = rank or 1, self.book.skills[slug].name
                if is_guess:
                    self.differences.append(Difference("Skill", words, name))
                if kind == MINION and rank:
                    self.differences.append(Difference(name, rank, "a group skill"))
                elif kind != MINION and rank is None:
                    self.assume(name, 1)
        self.profile |= {"type": kind, "skills": ranks}
        self.design["group_size"] = self.printed.group_size

    def add_talents(self) -> None:
        """Pick the listed talents, and make homebrew of the others."""
        listed = {letters(row.name): row for row in self.book.talents.values()}
        talents = self.profile["talents"] = {}
        for talent in self.within_limit(self.printed.talents):
            talent = Entry(talent.words) if talent.text.lower().removeprefix("rank ").isdecimal() else talent
            ranked = _RANKED.fullmatch(talent.name[:MAX_NAME])
            name, rank = (ranked[1] or ranked[0], ranked[2]) if ranked else (talent.name[:MAX_NAME], None)
            row = listed.get(letters(name))
            slug = row.slug if row else _homebrew_slug(name, len(talents))
            if row and not rank:
                self.assume(row.name, 1)
            if not row and slug not in talents:
                description = talent.text[:MAX_NOTES]
                self.homebrew.append({"slug": slug, "name": name, "description": description, "ranked": bool(rank)})
            talents[slug] = int(rank or 1)

    def add_abilities(self) -> None:
        """Add the abilities that not every droid has. A silhouette is printed among them."""
        common = {letters(row.name) for row in self.book.abilities.values()}
        abilities = self.profile["abilities"] = []
        for ability in self.within_limit(self.printed.abilities):
            if size := _SILHOUETTE.fullmatch(ability.name):
                self.figures["silhouette"] = int(size[1])
            elif letters(ability.name) not in common:
                text = ability.text if len(ability.name) <= MAX_NAME else ability.words
                abilities.append({"name": ability.name[:MAX_NAME], "description": text[:MAX_NOTES]})

    def add_thresholds(self) -> None:
        figures = self.figures
        self.profile |= {"wounds": figures["wounds"], "silhouette": figures.get("silhouette", 1)}
        if self.profile["type"] == NEMESIS:
            self.profile["strain"] = figures.get("strain")
            if "strain" not in figures:
                self.assume("Strain threshold", figures["wounds"])
        elif figures.get("strain"):
            self.unread.append(f"Strain threshold {figures['strain']}, which only a nemesis has")
        for slug in DEFENSES:
            if slug not in figures:
                figures[slug] = 0
                self.assume(STATS[slug], 0)

    def add_equipment(self) -> None:
        brawn, gear = self.figures["brawn"], []
        weapons = [self.catalogue.weapon_row(each, brawn) for each in self.within_limit(self.printed.weapons)]
        for item in self.within_limit(self.printed.gear):
            if named := self.catalogue.named_weapon(item, brawn):
                weapons.append(named)
            else:
                gear.append(item)
        for item in gear:
            implant = self.catalogue.implant(item)
            if implant and self.fit(implant, weapons):
                key, row, is_whole = (
                    "cybernetics",
                    {"item": implant.slug},
                    letters(item.text) in ("", letters(implant.description)),
                )
            else:
                key, row, is_whole = self.catalogue.gear_row(item)
            self.design.setdefault(key, []).append(row)
            self.notes += [] if is_whole else [item.words]
        for weapon in weapons:
            profile = weapon_profile(weapon, self.book)
            figures = {"skill": profile.skill, "damage": profile.base_damage, "range": profile.range}
            if lacking := [name for name, figure in figures.items() if figure is None]:
                self.assume(f"{profile.name}: {', '.join(lacking)}", "left for you to type")
        self.design["weapons"] = [weapon.model_dump(mode="json", exclude_defaults=True) for weapon in weapons]

    def fit(self, implant: Implant, weapons: list[Weapon]) -> bool:
        """Take what an implant gives off the profile and the weapons. Return False if the printed figures lack it."""
        scores, skills, brawn = self.profile["characteristics"], self.profile["skills"], self.figures["brawn"]
        fitted = self.design.get("cybernetics", [])
        gains = {slug: gain for slug, gain in (*implant.raises.items(), *implant.skills.items()) if slug != "soak"}
        if (
            {"item": implant.slug} in fitted
            or len(fitted) >= self.book.constants.top_cybernetics
            or any((scores | skills).get(slug, 0) < gain for slug, gain in gains.items())
        ):
            return False
        if implant.weapon:
            given = listed_profile(self.book.weapons[implant.weapon], self.book)
            alike = [
                at
                for at, each in enumerate(weapons)
                if each.quantity == 1 and is_alike(weapon_profile(each, self.book), given, brawn)
            ]
            if not alike:
                return False
            del weapons[alike[-1]]
        for slug, gain in gains.items():
            (scores if slug in scores else skills)[slug] -= gain
        self.profile["skills"] = {slug: rank for slug, rank in skills.items() if rank}
        return True

    def take_off_what_is_worn(self, document: Document) -> None:
        """Give the profile the least soak and defenses that, with what it carries, come to the printed ones.

        Armor's defense does not add to a droid's own, so they are raised until the engine agrees. A printed figure
        below what the gear alone gives is kept as an adjustment.
        """
        own = dict.fromkeys(_WORN, 0)
        while True:
            edits = [Edit("set", f"design.profile.{slug}", figure) for slug, figure in own.items()]
            droid = assemble(edited(document, edits), [], self.book)[0]
            short = {slug: self.figures[slug] - droid.stat(slug) for slug in _WORN}
            if max(short.values()) <= 0:
                break
            own = {slug: figure + max(short[slug], 0) for slug, figure in own.items()}
        over = [slug for slug in _WORN if short[slug]]
        adjustments = [{"figure": slug, "amount": short[slug], "reason": AS_PRINTED} for slug in over]
        self.profile |= own | {"adjustments": adjustments}
        self.differences += [Difference(STATS[slug], self.figures[slug], droid.stat(slug)) for slug in over]


def _homebrew_slug(name: str, place: int) -> str:
    words = re.findall(r"[a-z0-9]+", re.sub("['’]", "", name.lower()))
    return f"x-{'-'.join(words) or place}"[:MAX_NAME]
