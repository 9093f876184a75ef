"""A custom adversary for the Star Wars Adversaries site."""

import json
import re
from hashlib import sha256
from typing import Any

from rules.export import Export
from rules.ffg.arms import Arm
from rules.ffg.design import MINION, Document
from rules.ffg.foreign import (
    arms_in,
    as_name,
    as_text,
    colon_name,
    figures_in,
    gear_in,
    rollable,
    weapon_cautions,
    written,
)
from rules.ffg.gear import Item
from rules.ffg.rulebook import Book, Talent
from rules.ffg.stat_block import item_words
from rules.ffg.templates import with_talents
from rules.result import Result
from rules.wording import times


def write(document: Document, result: Result, book: Book) -> str:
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
                for figure in figures_in(result, "Traits", "Flaws")
            ),
        ],
        "weapons": [_weapon(arm, book) for arm in arms_in(document, result, book)],
        "gear": as_name(", ".join(map(_gear, gear_in(document, result, book)))),
    }
    if not adversary["notes"]:
        del adversary["notes"]
    return written([adversary])


def _id(document: Document) -> str:
    """Two droids of one name must not replace each other on import."""
    words = "-".join(re.findall(r"[a-z0-9]+", document.title.lower())) or "droid"
    digest = sha256(json.dumps(document.as_json(), sort_keys=True).encode()).hexdigest()
    return f"my-{words}-{digest[:8]}"


def _talent(talent: Talent, rank: int, book: Book) -> str | dict[str, str]:
    name = f"{talent.name} {rank}" if talent.ranked else talent.name
    return name if talent.slug in book.talents else {"name": as_name(name), "description": as_text(talent.description)}


def _gear(item: Item) -> str:
    armor = item_words(item._replace(description=""))
    return times(item.name, item.quantity) + (f" ({armor})" if armor else "")


def _weapon(arm: Arm, book: Book) -> dict[str, Any]:
    skill, reach, notes = rollable(arm, book)
    # The site finds a quality's rule only by its name in title case.
    qualities = [quality.words.title() for quality in arm.qualities]
    return {
        "name": as_name(times(arm.name, arm.quantity)),
        "skill": skill,
        "plus-damage" if arm.adds_brawn else "damage": arm.base_damage or 0,
        "critical": "-" if arm.critical is None else arm.critical,
        "range": reach,
        "qualities": [*qualities, as_name(notes)] if notes else qualities,
    }


def _recognises(data: dict[str, Any]) -> bool:
    return {"characteristics", "derived"} <= data.keys()


ADVERSARIES = Export(
    "adversaries",
    "Star Wars Adversaries",
    "To import into that site as your own adversary.",
    write,
    cautions=weapon_cautions,
    recognises=_recognises,
)
