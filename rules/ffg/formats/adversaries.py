"""A custom adversary for the Star Wars Adversaries site."""

import json
import re
from hashlib import sha256
from typing import Any

from rules.export import Export
from rules.ffg.crafting.templates import with_talents
from rules.ffg.design import MINION, Document
from rules.ffg.engine.gear import GearItem
from rules.ffg.engine.stat_block import item_words
from rules.ffg.engine.weapons import WeaponProfile
from rules.ffg.formats import common
from rules.ffg.formats.common import as_name, as_text, colon_name
from rules.ffg.rulebook import Book, Talent
from rules.result import Result
from rules.wording import times


def write(document: Document, result: Result, book: Book) -> str:
    """Return the droid as a JSON file that the site imports."""
    totals = result.totals
    derived = {
        "soak": totals["soak"],
        "wounds": totals["wounds"],
        **({} if totals["strain"] is None else {"strain": totals["strain"]}),
        "defence": [totals["melee_defense"], totals["ranged_defense"]],
    }
    ranks = {colon_name(book.skills[slug]): rank for slug, rank in sorted(totals["skills"].items())}
    group_skills = [colon_name(book.skills[slug]) for slug in totals["group_skills"]]
    talents = with_talents(book, document.house_rules).talents
    adversary = {
        "id": _id(document),
        # The one field that the site shows as plain text.
        "name": document.title,
        "type": totals["type"].capitalize(),
        "description": as_text(f"{result.summary}."),
        # The site puts notes between asterisks, which a blank line or another asterisk would leave showing.
        "notes": as_text(" ".join(document.notes.split())).replace("*", "&#42;"),
        "tags": ["source:Mine", totals["type"], "droid"],
        "characteristics": {row.name: totals["characteristics"][slug] for slug, row in book.characteristics.items()},
        "derived": derived,
        "skills": group_skills if totals["type"] == MINION else ranks,
        "talents": [_talent(talents[slug], rank, book) for slug, rank in sorted(totals["talents"].items())],
        "abilities": [
            *(row.name for row in book.abilities.values()),
            f"Silhouette {totals['silhouette']}",
            # The site drops a plain name that it does not know.
            *(
                {"name": as_name(figure.label), "description": as_text(figure.value)}
                for figure in common.figures_in(result, "Abilities", "Traits", "Flaws")
                if figure.origin == "typed" or figure.rule != "talents"
            ),
        ],
        "weapons": [_weapon(weapon, book) for weapon in common.weapons_in(result)],
        "gear": as_name(", ".join(map(_gear, common.gear_in(document, result, book)))),
    }
    if not adversary["notes"]:
        del adversary["notes"]
    return common.json_text([adversary])


def _id(document: Document) -> str:
    """Return an id made of the droid's name and a hash, so that two of one name do not replace each other on import."""
    words = "-".join(re.findall(r"[a-z0-9]+", document.title.lower())) or "droid"
    digest = sha256(json.dumps(document.as_json(), sort_keys=True).encode()).hexdigest()
    return f"my-{words}-{digest[:8]}"


def _talent(talent: Talent, rank: int, book: Book) -> str | dict[str, str]:
    """Return a listed talent's name, which the site knows, or a homebrew talent's name and description."""
    name = f"{talent.name} {rank}" if talent.ranked else talent.name
    return name if talent.slug in book.talents else {"name": as_name(name), "description": as_text(talent.description)}


def _gear(item: GearItem) -> str:
    armor = item_words(item._replace(description=""))
    return times(item.name, item.quantity) + (f" ({armor})" if armor else "")


def _weapon(weapon: WeaponProfile, book: Book) -> dict[str, Any]:
    skill, reach, notes = common.skill_range_and_notes(weapon, book)
    # The site finds a quality's rule only by its name in title case.
    qualities = [quality.words.title() for quality in weapon.qualities]
    return {
        "name": as_name(times(weapon.name, weapon.quantity)),
        "skill": skill,
        "plus-damage" if weapon.adds_brawn else "damage": (weapon.base_damage or 0) + weapon.extra_damage,
        "critical": "-" if weapon.critical is None else weapon.critical,
        "range": reach,
        "qualities": [*qualities, as_name(notes)] if notes else qualities,
    }


ADVERSARIES = Export(
    "adversaries",
    "Star Wars Adversaries",
    "To import into that site as your own adversary.",
    write,
    cautions=common.weapon_cautions,
)
