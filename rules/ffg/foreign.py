"""What the formats of other FFG tools share. They insert text as HTML, so no string goes out as it was typed."""

import json
import re
from html import escape
from typing import Any

from rules.document import Weapon
from rules.ffg.rulebook import Book, Skill
from rules.result import Figure, Result

RANGES = ("Engaged", "Short", "Medium", "Long", "Extreme")
# Foundry turns these into live rolls and links, and both tools turn words between colons into dice.
_LIVE = re.compile(r"\[|@(?=\w)|:(?=\w+:)")
_LOOK_ALIKES = str.maketrans('<>"', "‹›”")
_BREAK = "\u200b"


def as_text(text: str) -> str:
    """For a field that holds HTML."""
    return _LIVE.sub(rf"\g<0>{_BREAK}", escape(text))


def as_name(text: str) -> str:
    """For a field that some pages escape and others do not, where an entity would show as it is written."""
    return _LIVE.sub(rf"\g<0>{_BREAK}", text.translate(_LOOK_ALIKES))


def written(data: Any) -> str:
    return json.dumps(data, indent=2, ensure_ascii=False) + "\n"


def colon_name(skill: Skill) -> str:
    """Ranged: Light, Piloting: Space, Knowledge: Lore."""
    return f"Knowledge: {skill.name}" if skill.kind == "knowledge" else skill.name.replace(" (", ": ").rstrip(")")


def figures_in(result: Result, *titles: str) -> list[Figure]:
    return [figure for block in result.stat_block if block.title in titles for figure in block.figures]


def weapon_skill(weapon: Weapon, book: Book) -> str:
    """However it was typed: "ranged light", "Ranged (Light)" and "Ranged: Light" are one skill."""
    known = {_letters(skill.name): colon_name(skill) for skill in book.skills.values()}
    return known.get(_letters(weapon.attack)) or as_name(weapon.attack)


def weapon_range(weapon: Weapon) -> str:
    typed = weapon.range.strip().capitalize()
    return typed if typed in RANGES else as_name(weapon.range)


def weapon_figure(text: str) -> int | str:
    return int(text) if re.fullmatch(r"\s*[0-9]+\s*", text) else as_name(text)


def _letters(text: str) -> str:
    return re.sub(r"\W|_", "", text.casefold())
