"""Turns printed weapons and gear into a design's rows: picked where name and figures agree, and otherwise typed."""

import re
from dataclasses import replace
from typing import Any

from rules.ffg.design import Weapon
from rules.ffg.engine.weapons import RANGES, WeaponProfile, listed_profile, weapon_profile
from rules.ffg.formats.reading.printed import Entry, PrintedWeapon, is_nothing, letters
from rules.ffg.formats.reading.skills import SkillNames
from rules.ffg.rulebook import Book, Implant
from rules.fields import MAX_NAME, MAX_NOTES
from rules.reading.words import NUMBER_WORDS, count_of
from rules.terms.bans import name_words

_COUNT_FIRST = re.compile(
    rf"([1-9][0-9]?|{'|'.join(NUMBER_WORDS)})(?: ?[x×])? (?!(?:m|meters?|metres?|kg)\b)(.+)", re.I | re.ASCII
)
_COUNT_LAST = re.compile(r"(.+?) (?:\(?[x×] ?|\()([1-9][0-9]{0,2})\)?")
_MOUNTING = re.compile(r"^(?:an?|one|built[ -]?in|integrated|integral|internal|concealed|mounted|cybernetic) ", re.I)
_SOAK = re.compile(r"\+ ?([0-9]{1,2}) soak\b|\bsoak:? \+?([0-9]{1,2})\b", re.IGNORECASE)
_DEFENSE = re.compile(r"(?:^|[;,] |and )(?:\+? ?([0-9]) defen[sc]e|defen[sc]e:? \+?([0-9]))(?= and|[;,.]|$)", re.I)
_DAMAGE = re.compile(r"(br(?:awn)?)?(\+)?(-?[0-9]{1,3})(\+br(?:awn)?)?")
_BY_BRAWN = ("brawl", "melee")


class Catalogue:
    """The rulebook's weapons, gear and cybernetics, by the names that stat blocks give them."""

    def __init__(self, book: Book) -> None:
        self.book, self.skills = book, SkillNames(book)
        self.weapons = {_key(row.name): row for row in book.weapons.values()}
        self.equipment = {_key(row.name): row for row in book.equipment.values()}
        self.cybernetics = {_implant_words(row.name): row for row in book.cybernetics.values()}

    def weapon_row(self, printed: PrintedWeapon, brawn: int) -> Weapon:
        name, quantity = counted_name(printed.name)
        listed = self.weapons.get(_key(name))
        typed = self._typed_weapon(printed._replace(name=name), quantity, brawn)
        if listed is None:
            return typed
        ours, theirs = listed_profile(listed, self.book), weapon_profile(typed, self.book)
        is_named_only = not (printed.skill or printed.damage or printed.critical or printed.range)
        extras = [quality.words for quality in theirs.qualities if quality not in ours.qualities]
        own_name = name if _MOUNTING.match(name) else ""
        notes = ", ".join(filter(None, [*extras, theirs.notes]))[:MAX_NOTES]
        picked = Weapon(item=listed.slug, name=own_name[:MAX_NAME], quantity=quantity, notes=notes)
        # People often leave out the skill of a weapon that everyone knows.
        theirs = theirs if printed.skill else replace(theirs, skill=listed.skill)
        return picked if is_named_only or is_alike(weapon_profile(picked, self.book), theirs, brawn) else typed

    def named_weapon(self, item: Entry, brawn: int) -> Weapon | None:
        """Return the listed weapon that an entry with no figures names, if it names one."""
        name = item.words if item.text.isdecimal() else item.name
        if _key(counted_name(name)[0]) not in self.weapons:
            return None
        return self.weapon_row(PrintedWeapon(name, notes=item.text if name == item.name else ""), brawn)

    def implant(self, item: Entry) -> Implant | None:
        """Return the cybernetic of this name, unless what is printed gives it more than the usual +1."""
        row = self.cybernetics.get(_implant_words(item.name)) or self.cybernetics.get(_implant_words(item.words))
        return None if re.search(r"\+ ?[2-9]", item.text) else row

    def gear_row(self, item: Entry) -> tuple[str, Any, bool]:
        """Return the design's key for a piece of gear, its row, and whether the row says all that was printed."""
        name, quantity = counted_name(item.name)
        if item.text.isdecimal():
            (name, quantity), item = counted_name(item.words), Entry(item.words)
        soak, defense = (_figure(pattern, item.text) for pattern in (_SOAK, _DEFENSE))
        if soak or defense:
            row = {"name": name[:MAX_NAME], "cost": 0, "quantity": quantity, "soak": soak, "defense": defense}
            return "custom_items", row, is_nothing(_SOAK.sub("", _DEFENSE.sub("", item.text))) and name == row["name"]
        if listed := self.equipment.get(_key(name)):
            return (
                "equipment",
                {"item": listed.slug, "quantity": quantity},
                letters(item.text) in ("", letters(listed.description)),
            )
        fits = len(item.words) <= MAX_NAME
        return "gear", item.words if fits else item.name[:MAX_NAME], fits

    def _typed_weapon(self, printed: PrintedWeapon, quantity: int, brawn: int) -> Weapon:
        skill = self.skills.slug_of(printed.skill)
        texts = {
            "name": printed.name,
            "attack": self.book.skills[skill].name if skill else printed.skill,
            "damage": printed.damage,
            "critical": "" if is_nothing(printed.critical) else printed.critical,
            "range": printed.range.title() if printed.range.title() in RANGES else printed.range,
        }
        row = {key: text[:MAX_NAME] for key, text in texts.items()}
        weapon = Weapon.model_validate(row | {"quantity": quantity, "notes": printed.notes[:MAX_NOTES]})
        damage = _DAMAGE.fullmatch("".join(printed.damage.lower().split()))
        if damage is None:
            return weapon
        # A typed damage is before Superior and Inferior, and a printed one after.
        adds_brawn = bool(damage[1] or damage[2] or damage[4])
        whole = int(damage[3]) + brawn * adds_brawn - weapon_profile(weapon, self.book).extra_damage
        is_plus = (adds_brawn or skill in _BY_BRAWN) and whole >= brawn
        return weapon.model_copy(update={"damage": f"+{whole - brawn}" if is_plus else str(max(whole, 0))})


def is_alike(one: WeaponProfile, other: WeaponProfile, brawn: int) -> bool:
    """Return whether two weapons have the same figures and qualities."""
    first, second = (
        (each.skill, each.damage(brawn), each.critical, each.range, set(each.qualities)) for each in (one, other)
    )
    return first == second


def counted_name(text: str) -> tuple[str, int]:
    """Return the name and the quantity in "2 frag grenades" or "Frag grenade × 2"."""
    name, count = text, "1"
    if first := _COUNT_FIRST.fullmatch(text):
        count, name = first.groups()
    elif last := _COUNT_LAST.fullmatch(text):
        name, count = last.groups()
    return name[:1].upper() + name[1:], count_of(count)


def _key(name: str) -> str:
    """Return a name's letters without how it is mounted, or an ending that makes it plural."""
    return letters(_MOUNTING.sub("", name)).replace("knives", "knife").removesuffix("s").removesuffix("e")


def _implant_words(name: str) -> frozenset[str]:
    return name_words(name.replace("rmour", "rmor")) - {"cybernetic", "built", "in"}


def _figure(pattern: re.Pattern[str], text: str) -> int:
    found = pattern.search(text)
    return int(found[1] or found[2]) if found else 0
