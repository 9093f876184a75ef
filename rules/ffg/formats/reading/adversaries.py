"""Reads a Star Wars Adversaries file of one adversary or many."""

import re
from difflib import get_close_matches
from typing import Any

from rules.ffg.formats.reading.printed import (
    CHARACTERISTICS,
    DEFENSES,
    TYPES,
    Entry,
    Printed,
    PrintedWeapon,
    entries,
    entry,
    letters,
    take_price,
)
from rules.ffg.formats.reading.text import add_equipment, weapon_of
from rules.reading.markup import clean
from rules.schema.validation import read_json

_KEYS = ("name", "type", "characteristics", "derived", "skills", "talents", "abilities", "weapons", "gear")
_PROSE_KEYS = ("description", "notes")
# These file an adversary on that site, and say nothing of the droid.
_FILING_KEYS = ("id", "tags", "source", "named", "favourite")
_DERIVED_KEYS = ("soak", "wounds", "strain", "defence", "silhouette")
_WEAPON_KEYS = ("name", "skill", "damage", "plusdamage", "critical", "range", "qualities", "notes")
_STRING_OR_LAST_COMMA = re.compile(r'("(?:[^"\\]|\\.)*+"?)|,(?=\s*+[\]}])', re.DOTALL)
_DIE = re.compile(r":([a-z-]{3,20}):")


def split_file(text: str) -> list[Any]:
    """Return the file's adversaries. A comma before a closing bracket is forgiven, as people write these by hand."""
    data = read_json(_STRING_OR_LAST_COMMA.sub(r"\1", text))
    return (data or [{}]) if isinstance(data, list) else [data]


def read_adversary(data: Any) -> Printed:
    printed = Printed()
    row = _by_key(data, (*_KEYS, *_PROSE_KEYS, *_FILING_KEYS), printed)
    # A name is the one field that the site shows as plain text, so it has no markup to strip.
    printed.name = _plain(row.get("name"))
    printed.type = next(iter(get_close_matches(letters(_text(row.get("type")))[:20], TYPES, 1)), "")
    _read_figures(row, printed)
    skills = row.get("skills")
    if isinstance(skills, dict):
        printed.skills = [f"{_text(name)} {_text(rank)}" for name, rank in skills.items()]
    else:
        printed.skills = [_text(name) for name in _rows(skills)]
    printed.talents, printed.abilities = _entries(row.get("talents")), _entries(row.get("abilities"))
    printed.weapons = [_weapon(each, printed) for each in _rows(row.get("weapons")) if each]
    for each in _entries(row.get("gear")):
        add_equipment(each, printed)
    printed.notes = [text for key in _PROSE_KEYS if (text := _DIE.sub(r"[\1]", clean(_plain(row.get(key), "\n"))))]
    printed.price = take_price(_text(row.get("notes")))[0]
    return printed


def _read_figures(row: dict[str, Any], printed: Printed) -> None:
    figures = _by_key(row.get("characteristics"), CHARACTERISTICS, printed)
    figures |= _by_key(row.get("derived"), _DERIVED_KEYS, printed)
    # The format leaves out a defense of 0.
    defense = figures.pop("defence", None) or [0, 0]
    if isinstance(defense, dict):
        defense = [_by_key(defense, ("melee", "ranged"), printed).get(key, 0) for key in ("melee", "ranged")]
    pair = defense if isinstance(defense, list) else re.split(r"[/|,]", _text(defense))
    figures |= zip(DEFENSES, pair * 2, strict=False)
    for slug, value in figures.items():
        if re.fullmatch(r"[0-9]{1,3}", text := _plain(value)):
            printed.figures[slug] = int(text)
        elif letters(text):
            printed.unread.append(f"{slug}: {text}")


def _weapon(data: Any, printed: Printed) -> PrintedWeapon:
    if not isinstance(data, dict):
        return weapon_of(entry(_text(data)))
    row = _by_key(data, _WEAPON_KEYS, printed)
    name, skill, damage, plus, critical, reach, qualities, notes = (_text(row.get(key)) for key in _WEAPON_KEYS)
    damage = f"+{plus.lstrip('+')}" if plus and (not damage or plus != "0") else damage
    return PrintedWeapon(name or "Weapon", skill, damage, critical, reach, ", ".join(filter(None, [qualities, notes])))


def _entries(data: Any) -> list[Entry]:
    """Return the entries of a list of names and objects, or of one string with commas."""
    if isinstance(data, str):
        return entries(_text(data))
    found = (
        Entry(_text(each["name"]), _text([part for key, part in each.items() if key != "name"]))
        if isinstance(each, dict) and "name" in each
        else entry(_text(each))
        for each in _rows(data)
    )
    return [each for each in found if each.name]


def _by_key(data: Any, keys: tuple[str, ...], printed: Printed) -> dict[str, Any]:
    """Return an object's values under these keys, whatever their case or typos. Any other value is unread."""
    row = {}
    for typed, value in data.items() if isinstance(data, dict) else ():
        key = letters(typed)[:30]
        if key not in keys and len(data) <= 2 * len(keys):
            key = next(iter(get_close_matches(key, keys, 1, 0.7)), key)
        if key in keys and key not in row:
            row[key] = value
        elif value:
            printed.unread.append(f"{_plain(typed)}: {_text(value)}")
    return row


def _rows(data: Any) -> list[Any]:
    return data if isinstance(data, list) else [data] if data else []


def _text(value: Any) -> str:
    """Return a value as one line without markup. The site's ":boost:" becomes "[boost]"."""
    return _DIE.sub(r"[\1]", " ".join(clean(_plain(value)).split()))


def _plain(value: Any, between_lines: str = " ") -> str:
    """Return any JSON value as text that can be stored. A list's items are parted by commas."""
    parts, waiting = [], [value]
    while waiting:
        part = waiting.pop()
        if isinstance(part, dict | list):
            waiting += reversed(part.values() if isinstance(part, dict) else part)
        elif part is not None:
            parts.append(str(part))
    text = ", ".join(parts).replace("\0", "").encode(errors="replace").decode()
    return between_lines.join(text.splitlines()).strip()
