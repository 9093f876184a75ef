"""An actor for Foundry VTT's StarWarsFFG system."""

from collections.abc import Iterator
from typing import Any

from rules.export import Export
from rules.ffg.design import MINION, Document
from rules.ffg.foreign import (
    as_name,
    as_text,
    colon_name,
    figures_in,
    weapon_figure,
    weapon_range,
    weapon_skill,
    written,
)
from rules.ffg.rulebook import Book
from rules.result import Result


def write(document: Document, result: Result, book: Book) -> str:
    totals, size = result.totals, document.design.group_size
    scores = totals["characteristics"]
    stats: dict[str, Any] = {
        "soak": {"value": totals["soak"]},
        "defence": {"melee": totals["melee_defense"], "ranged": totals["ranged_defense"]},
    }
    system = {
        "characteristics": {row.name: {"value": scores[slug]} for slug, row in book.characteristics.items()},
        "stats": stats,
        "skills": _skills(totals, book),
        "biography": _biography(document, result),
    }
    if totals["type"] == MINION:
        system |= {"unit_wounds": {"value": totals["wounds"]}, "quantity": {"value": size, "max": size}}
    else:
        stats["wounds"] = {"value": 0, "max": totals["wounds"]}
    if totals["strain"] is not None:
        stats["strain"] = {"value": 0, "max": totals["strain"]}
    return written(
        {
            "name": as_name(document.title),
            "type": totals["type"],
            "system": system,
            "items": list(_items(document, result, book)),
            # Foundry would otherwise put Brawn in place of the soak.
            "flags": {"starwarsffg": {"config": {"enableAutoSoakCalculation": False}}},
        }
    )


def _skills(totals: dict[str, Any], book: Book) -> dict[str, Any]:
    return {
        colon_name(skill): {
            "rank": totals["skills"].get(slug, 0),
            "characteristic": book.characteristics[skill.characteristic].name,
            "type": skill.kind.capitalize(),
            "groupskill": slug in totals["group_skills"],
            "careerskill": False,
        }
        for slug, skill in book.skills.items()
    }


def _biography(document: Document, result: Result) -> str:
    gear = [f"{figure.label}: {figure.value}" for figure in figures_in(result, "Gear")]
    paragraphs = [
        f"{result.summary}.",
        f"Silhouette {result.totals['silhouette']}.",
        *gear,
        *document.notes.splitlines(),
    ]
    return "".join(f"<p>{as_text(text)}</p>" for text in paragraphs if text.strip())


def _items(document: Document, result: Result, book: Book) -> Iterator[dict[str, Any]]:
    for slug, rank in sorted(result.totals["talents"].items()):
        talent = {"description": as_text(book.talents[slug].description), "ranks": {"ranked": True, "current": rank}}
        yield {"name": book.talents[slug].name, "type": "talent", "system": talent}
    for weapon in document.design.weapons:
        values = {
            "skill": weapon_skill(weapon, book),
            "damage": weapon_figure(weapon.damage),
            "crit": weapon_figure(weapon.critical),
            "range": weapon_range(weapon),
            "special": as_text(weapon.notes),
        }
        system = {key: {"value": value} for key, value in values.items()}
        yield {"name": as_name(weapon.name), "type": "weapon", "system": system}
    for figure in figures_in(result, "Abilities", "Traits", "Flaws"):
        yield {"name": as_name(figure.label), "type": "ability", "system": {"description": as_text(figure.value)}}


FOUNDRY = Export(
    "foundry", "Foundry VTT", "An actor for the StarWarsFFG system. It has not been tried in Foundry itself.", write
)
