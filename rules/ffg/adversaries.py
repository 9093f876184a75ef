"""A custom adversary for the Star Wars Adversaries site."""

import json
import re
from hashlib import sha256
from typing import Any

from rules.document import Weapon
from rules.export import Export
from rules.ffg.design import MINION, Document
from rules.ffg.foreign import as_text, colon_name, figures_in, weapon_figure, weapon_range, weapon_skill, written
from rules.ffg.rulebook import Book
from rules.result import Result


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
    implants = [figure.label for figure in figures_in(result, "Gear") if figure.origin != "typed"]
    adversary = {
        "id": _id(document),
        "name": as_text(document.title),
        "type": totals["type"].capitalize(),
        "description": as_text(f"{result.summary}."),
        "notes": as_text(document.notes),
        "tags": ["source:Mine", totals["type"], "droid"],
        "characteristics": {row.name: totals["characteristics"][slug] for slug, row in book.characteristics.items()},
        "derived": derived,
        "skills": group_skills if totals["type"] == MINION else ranks,
        "talents": [f"{book.talents[slug].name} {rank}" for slug, rank in sorted(totals["talents"].items())],
        "abilities": [
            *(row.name for row in book.abilities.values()),
            f"Silhouette {totals['silhouette']}",
            # The site drops a plain name that it does not know.
            *(
                {"name": as_text(figure.label), "description": as_text(figure.value)}
                for figure in figures_in(result, "Traits", "Flaws")
            ),
        ],
        "weapons": [_weapon(weapon, book) for weapon in document.design.weapons],
        "gear": as_text(", ".join([*implants, *filter(str.strip, document.design.gear)])),
    }
    return written([adversary])


def _id(document: Document) -> str:
    """Two droids of one name must not replace each other on import."""
    words = "-".join(re.findall(r"[a-z0-9]+", document.title.lower())) or "droid"
    digest = sha256(json.dumps(document.as_json(), sort_keys=True).encode()).hexdigest()
    return f"my-{words}-{digest[:8]}"


def _weapon(weapon: Weapon, book: Book) -> dict[str, Any]:
    return {
        "name": as_text(weapon.name),
        "skill": weapon_skill(weapon, book),
        "damage": weapon_figure(weapon.damage),
        "critical": weapon_figure(weapon.critical),
        "range": weapon_range(weapon),
        "qualities": [as_text(part.strip()) for part in re.split(r"[,;\n]", weapon.notes) if part.strip()],
    }


ADVERSARIES = Export("adversaries", "Star Wars Adversaries", "To import into that site as your own adversary.", write)
