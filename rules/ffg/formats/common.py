"""What the formats of other FFG tools share. They insert text as HTML, so no string goes out as it was typed."""

import json
import re
from html import escape
from typing import Any

from pydantic import TypeAdapter

from rules.ffg.design import Document
from rules.ffg.engine.cybernetics import bought_implants
from rules.ffg.engine.gear import GearItem, items_of
from rules.ffg.engine.weapons import RANGES, WeaponProfile
from rules.ffg.rulebook import Book, Skill
from rules.result import Figure, Result
from rules.wording import listed

MOST_CAUTIONS = 3
# Foundry turns these into live rolls and links, and both tools turn words between colons into dice.
_LIVE = re.compile(r"\[|@(?=\w)|:(?=\w+:)")
_LOOK_ALIKES = str.maketrans('<>"', "‹›”")
_BREAK = "\u200b"
_WEAPONS = TypeAdapter(list[WeaponProfile])


def as_text(text: str) -> str:
    """Escape text for HTML, and break any markup that the tools would turn into dice or links."""
    return _LIVE.sub(rf"\g<0>{_BREAK}", escape(text))


def as_name(text: str) -> str:
    """Make text safe with look-alike characters, for a field that some pages escape and others do not."""
    return _LIVE.sub(rf"\g<0>{_BREAK}", text.translate(_LOOK_ALIKES))


def json_text(data: Any) -> str:
    return json.dumps(data, indent=2, ensure_ascii=False) + "\n"


def colon_name(skill: Skill) -> str:
    """Return a skill's name as those tools write it, such as "Ranged: Light" or "Knowledge: Lore"."""
    return f"Knowledge: {skill.name}" if skill.kind == "knowledge" else skill.name.replace(" (", ": ").rstrip(")")


def figures_in(result: Result, *titles: str) -> list[Figure]:
    return [figure for block in result.stat_block if block.title in titles for figure in block.figures]


def weapons_in(result: Result) -> list[WeaponProfile]:
    return _WEAPONS.validate_python(result.totals["weapons"])


def gear_in(document: Document, result: Result, book: Book) -> list[GearItem]:
    """Return the droid's implants, its priced gear, and then the gear that is only named."""
    prices = {row.name: row.cost or 0 for row in bought_implants(document, book)}
    # In every edition of the stat block, only an implant has a formula there.
    fitted = [each for each in figures_in(result, "Gear") if each.formula]
    return [
        *(GearItem("", "", each.label, each.value, prices.get(each.label, 0), 1, 0, 0, each.origin) for each in fitted),
        *items_of(document, book),
        *(GearItem("", "", name, "", 0, 1, 0, 0, "typed") for name in document.design.gear if name.strip()),
    ]


def skill_range_and_notes(weapon: WeaponProfile, book: Book) -> tuple[str, str, str]:
    """Return a weapon's skill, range and notes. A missing skill or range is guessed, as neither tool rolls without."""
    skill = book.skills[weapon.skill or ("melee" if weapon.range in (None, RANGES[0]) else "ranged-light")]
    reach = weapon.range or RANGES[0 if skill.characteristic == "brawn" else 1]
    guessed = [name for name in ("skill", "range") if getattr(weapon, name) is None]
    warning = f"check its {' and '.join(guessed)}, which had to be guessed" if guessed else ""
    return colon_name(skill), reach, ", ".join(filter(None, [weapon.notes, warning]))


def weapon_cautions(document: Document, result: Result, book: Book) -> list[str]:
    """Return a warning for each typed weapon that is exported with a figure that its player did not give."""
    cautions = []
    for weapon in weapons_in(result):
        skill, reach, _ = skill_range_and_notes(weapon, book)
        stand_ins = (
            ("skill", weapon.skill, skill),
            ("damage", weapon.base_damage, "0"),
            ("range", weapon.range, reach),
        )
        if missing := {label: sent for label, figure, sent in stand_ins if figure is None}:
            sent = listed(f"{label} {figure}" for label, figure in missing.items())
            cautions.append(f"“{weapon.name}” has no readable {listed(missing, 'or')}, so it goes with {sent}.")
    if len(cautions) > MOST_CAUTIONS + 1:
        return [*cautions[:MOST_CAUTIONS], f"{len(cautions) - MOST_CAUTIONS} more weapons also lack figures."]
    return cautions
