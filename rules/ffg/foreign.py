"""What the formats of other FFG tools share. They insert text as HTML, so no string goes out as it was typed."""

import json
import re
from dataclasses import fields
from html import escape
from typing import Any

from rules.document import Weapon
from rules.ffg.arms import RANGES as RANGES
from rules.ffg.arms import Arm, Quality, arm_of, skill_typed
from rules.ffg.design import Document
from rules.ffg.gear import Item, items_of
from rules.ffg.rulebook import Book, Skill
from rules.result import Figure, Result
from rules.wording import listed

MOST_CAUTIONS = 3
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


def arms_in(document: Document, result: Result, book: Book) -> list[Arm]:
    """As the Result has them. One from release 1.0.0 lists none, and its weapons are all typed."""
    if "weapons" not in result.totals:
        return [arm_of(weapon, book) for weapon in document.design.weapons]
    return [
        Arm(
            **{key.name: row[key.name] for key in fields(Arm) if key.name != "qualities"},
            qualities=tuple(Quality(**quality) for quality in row["qualities"]),
        )
        for row in result.totals["weapons"]
    ]


def gear_in(document: Document, result: Result, book: Book) -> list[Item]:
    """Implants, priced gear, and then what is only named."""
    implants = {row.name: row.description for row in book.implants.values()}
    fitted = [each.label for each in figures_in(result, "Gear") if each.formula and each.label in implants]
    return [
        *(Item("", "", name, implants[name], 0, 1, 0, 0, "rules") for name in fitted),
        *items_of(document, book),
        *(Item("", "", name, "", 0, 1, 0, 0, "typed") for name in document.design.gear if name.strip()),
    ]


def rollable(arm: Arm, book: Book) -> tuple[str, str, str]:
    """Its skill, its range and its notes. Neither tool can roll without the first two, so the notes name any guess."""
    skill = book.skills[arm.skill or ("melee" if arm.range in (None, RANGES[0]) else "ranged-light")]
    reach = arm.range or RANGES[0 if skill.characteristic == "brawn" else 1]
    guessed = [name for name in ("skill", "range") if getattr(arm, name) is None]
    warning = f"check its {' and '.join(guessed)}, which had to be guessed" if guessed else ""
    return colon_name(skill), reach, ", ".join(filter(None, [arm.notes, warning]))


def weapon_cautions(document: Document, result: Result, book: Book) -> list[str]:
    """Names each typed weapon that goes out with a figure that its player did not give."""
    cautions = []
    for arm in arms_in(document, result, book):
        skill, reach, _ = rollable(arm, book)
        stand_ins = (("skill", arm.skill, skill), ("damage", arm.base_damage, "0"), ("range", arm.range, reach))
        if missing := {label: sent for label, figure, sent in stand_ins if figure is None}:
            sent = listed(f"{label} {figure}" for label, figure in missing.items())
            cautions.append(f"“{arm.name}” has no readable {listed(missing, 'or')}, so it goes with {sent}.")
    if len(cautions) > MOST_CAUTIONS + 1:
        return [*cautions[:MOST_CAUTIONS], f"{len(cautions) - MOST_CAUTIONS} more weapons also lack figures."]
    return cautions


def weapon_skill(weapon: Weapon, book: Book) -> str:
    slug = skill_typed(weapon.attack, book)
    return colon_name(book.skills[slug]) if slug else as_name(weapon.attack)


def weapon_range(weapon: Weapon) -> str:
    typed = weapon.range.strip().capitalize()
    return typed if typed in RANGES else as_name(weapon.range)


def weapon_figure(text: str) -> int | str:
    return int(text) if re.fullmatch(r"\s*[0-9]+\s*", text) else as_name(text)
