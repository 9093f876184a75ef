"""An actor for Foundry VTT's StarWarsFFG system."""

from collections.abc import Iterator
from typing import Any

from rules.export import Export
from rules.ffg.arms import Arm, Quality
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
from rules.ffg.rulebook import Book
from rules.ffg.stat_block import item_words
from rules.ffg.templates import with_talents
from rules.result import Result
from rules.wording import listed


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
    paragraphs = [f"{result.summary}.", f"Silhouette {result.totals['silhouette']}.", *document.notes.splitlines()]
    return "".join(f"<p>{as_text(text)}</p>" for text in paragraphs if text.strip())


def _items(document: Document, result: Result, book: Book) -> Iterator[dict[str, Any]]:
    talents = with_talents(book, document.house_rules).talents
    for slug, rank in sorted(result.totals["talents"].items()):
        row = talents[slug]
        talent = {"description": as_text(row.description), "ranks": {"ranked": row.ranked, "current": rank}}
        yield {"name": as_name(row.name), "type": "talent", "system": talent}
    yield from (_weapon(arm, book) for arm in arms_in(document, result, book))
    # Armor goes as gear too: the actor's soak and defense already hold it, and Foundry would add it again.
    for item in gear_in(document, result, book):
        system = {"description": as_text(item_words(item)), **_values(quantity=item.quantity, price=item.cost)}
        yield {"name": as_name(item.name), "type": "gear", "system": system}
    for figure in figures_in(result, "Abilities", "Traits", "Flaws"):
        yield {"name": as_name(figure.label), "type": "ability", "system": {"description": as_text(figure.value)}}


def _weapon(arm: Arm, book: Book) -> dict[str, Any]:
    skill, reach, notes = rollable(arm, book)
    system = _values(
        skill=skill,
        damage=arm.base_damage or 0,
        characteristic="Brawn" if arm.adds_brawn else "",
        crit=arm.critical or 0,
        range=reach,
        special=as_text(notes),
        quantity=arm.quantity,
    )
    if row := book.weapons.get(arm.item or ""):
        system |= _values(encumbrance=row.encumbrance, price=row.cost)
        system["rarity"] = {"value": row.rarity, "isrestricted": row.restricted}
    system["itemmodifier"] = [_quality(quality, book) for quality in arm.qualities]
    return {"name": as_name(arm.name), "type": "weapon", "system": system}


def _quality(quality: Quality, book: Book) -> dict[str, Any]:
    description = as_text(book.qualities[quality.slug].description) if quality.slug else ""
    system: dict[str, Any] = {"description": description, "type": "weapon", "rank": quality.rating, "attributes": {}}
    return {"name": quality.name, "type": "itemmodifier", "system": system}


def _values(**values: object) -> dict[str, Any]:
    return {key: {"value": value} for key, value in values.items()}


def _cautions(document: Document, result: Result, book: Book) -> list[str]:
    """Foundry moves thresholds and soak by the change in Brawn and Willpower, whatever the file says of them."""
    totals, cautions = result.totals, weapon_cautions(document, result, book)
    if totals["type"] == MINION:
        return cautions
    figures = listed(f"{name} {totals[name]:,}" for name in ("soak", "wounds", "strain") if totals[name] is not None)
    return [f"Use Import Data twice, as Foundry changes figures the first time. It should show {figures}.", *cautions]


def _recognises(data: dict[str, Any]) -> bool:
    # Before its version 10, Foundry kept under "data" what is now under "system".
    return {"type", "items"} <= data.keys() and isinstance(data.get("system", data.get("data")), dict)


FOUNDRY = Export(
    "foundry",
    "Foundry VTT",
    "An actor for the StarWarsFFG system. It has not been tried in Foundry itself.",
    write,
    cautions=_cautions,
    recognises=_recognises,
)
