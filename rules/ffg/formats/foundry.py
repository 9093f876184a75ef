"""An actor for Foundry VTT's StarWarsFFG system."""

from collections.abc import Iterator
from typing import Any

from rules.export import Export
from rules.ffg.crafting.templates import with_talents
from rules.ffg.design import MINION, Document
from rules.ffg.engine.gear import GearItem
from rules.ffg.engine.qualities import Quality
from rules.ffg.engine.stat_block import item_words
from rules.ffg.engine.weapons import WeaponProfile
from rules.ffg.formats import common
from rules.ffg.formats.common import as_name, as_text, colon_name
from rules.ffg.rulebook import Book
from rules.result import Result

_SOCIAL_SKILLS = ("charm", "coercion", "deception", "leadership", "negotiation")
# What Foundry applies for a quality, by its name: the kind of modifier, what it changes, and by how much a rank.
_MODIFIERS = {
    "accurate": [("Roll Modifiers", "Add Boost", 1)],
    "inaccurate": [("Roll Modifiers", "Add Setback", 1)],
    "superior": [("Result Modifiers", "Add Advantage", 1), ("Weapon Stat", "damage", 1)],
    "inferior": [("Result Modifiers", "Add Threat", 1), ("Weapon Stat", "damage", -1)],
}
_REPAIR_PATCH = "equipment:emergency-repair-patch"
_MEDICAL_TYPE_OF_A_PATCH = 2
_ENCUMBRANCE_OVER_BRAWN = 5
_MODE_ADD = 2
# Foundry takes a file with no version for one older than its V10, and refuses one newer than itself.
_VERSIONS = {"coreVersion": "12.331", "systemId": "starwarsffg", "systemVersion": "2.0.3"}


def write(document: Document, result: Result, book: Book) -> str:
    """Return the droid as a JSON actor that Foundry imports."""
    totals, size = result.totals, document.design.group_size
    scores = totals["characteristics"]
    stats, effects = _stats_and_effects(totals)
    system = {
        "characteristics": {row.name: {"value": scores[slug]} for slug, row in book.characteristics.items()},
        "stats": stats,
        "skills": _skills(totals, book),
        "biography": _biography(document, result),
    }
    if totals["type"] == MINION:
        system |= {"unit_wounds": {"value": totals["wounds"]}, "quantity": {"value": size, "max": size}}
    actor = {
        "name": as_name(document.title),
        "type": totals["type"],
        "system": system,
        "items": list(_items(document, result, book)),
        "effects": effects,
        "prototypeToken": _token(document, totals),
        # Foundry would otherwise put Brawn in place of the soak.
        "flags": {"starwarsffg": {"config": {"enableAutoSoakCalculation": False}}},
        "_stats": _VERSIONS,
    }
    return common.json_text(actor)


def _stats_and_effects(totals: dict[str, Any]) -> tuple[dict[str, Any], list[dict[str, Any]]]:
    """Return the actor's stats, and the effects that bring them up to the droid's totals.

    On import, Foundry sets a rival's or nemesis's soak and thresholds to its Brawn or Willpower, whatever the file
    says. So the rest of each goes in an effect. It leaves a minion's alone.
    """
    brawn, willpower = (totals["characteristics"][slug] for slug in ("brawn", "willpower"))
    encumbrance = brawn + _ENCUMBRANCE_OVER_BRAWN
    stats: dict[str, Any] = {"defence": {"melee": totals["melee_defense"], "ranged": totals["ranged_defense"]}}
    if totals["type"] == MINION:
        return stats | {"soak": {"value": totals["soak"]}, "encumbrance": {"max": encumbrance}}, []
    stats |= {"soak": {"value": brawn}, "wounds": {"value": 0, "max": brawn}, "encumbrance": {"max": brawn}}
    remainders = {
        "soak.value": totals["soak"] - brawn,
        "wounds.max": totals["wounds"] - brawn,
        "encumbrance.max": encumbrance - brawn,
    }
    if totals["strain"] is not None:
        stats["strain"] = {"value": 0, "max": willpower}
        remainders["strain.max"] = totals["strain"] - willpower
    changes = [{"key": f"system.stats.{key}", "mode": _MODE_ADD, "value": str(by)} for key, by in remainders.items()]
    return stats, [{"name": "Droid chassis", "changes": changes}]


def _token(document: Document, totals: dict[str, Any]) -> dict[str, Any]:
    """Return a token with bars for wounds and any strain. Only a nemesis's tokens share one sheet, as in Foundry."""
    return {
        "name": as_name(document.title),
        "actorLink": totals["type"] == "nemesis",
        "bar1": {"attribute": "stats.wounds"},
        "bar2": {"attribute": None if totals["strain"] is None else "stats.strain"},
    }


def _skills(totals: dict[str, Any], book: Book) -> dict[str, Any]:
    return {
        colon_name(skill): {
            "rank": totals["skills"].get(slug, 0),
            "characteristic": book.characteristics[skill.characteristic].name,
            "type": "Social" if slug in _SOCIAL_SKILLS else skill.kind.capitalize(),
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
    yield from (_weapon(weapon, book) for weapon in common.weapons_in(result))
    # Armor goes as gear too: the actor's soak and defense already hold it, and Foundry would add it again.
    yield from map(_gear, common.gear_in(document, result, book))
    for figure in common.figures_in(result, "Abilities", "Traits", "Flaws"):
        yield {"name": as_name(figure.label), "type": "ability", "system": {"description": as_text(figure.value)}}


def _gear(item: GearItem) -> dict[str, Any]:
    system = {"description": as_text(item_words(item)), **_values(quantity=item.quantity, price=item.cost)}
    gear = {"name": as_name(item.name), "type": "gear", "system": system}
    if item.key == _REPAIR_PATCH:
        gear["flags"] = {"starwarsffg": {"config": {"medicalType": _MEDICAL_TYPE_OF_A_PATCH}}}
    return gear


def _weapon(weapon: WeaponProfile, book: Book) -> dict[str, Any]:
    skill, reach, notes = common.skill_range_and_notes(weapon, book)
    system = _values(
        skill=skill,
        damage=weapon.base_damage or 0,
        characteristic="Brawn" if weapon.adds_brawn else "",
        crit=weapon.critical or 0,
        range=reach,
        special=as_text(notes),
        quantity=weapon.quantity,
    )
    if row := book.weapons.get(weapon.item or ""):
        system |= _values(encumbrance=row.encumbrance, price=row.cost)
        system["rarity"] = {"value": row.rarity, "isrestricted": row.restricted}
    system["itemmodifier"] = [_quality(quality, book) for quality in weapon.qualities]
    return {"name": as_name(weapon.name), "type": "weapon", "system": system}


def _quality(quality: Quality, book: Book) -> dict[str, Any]:
    description = as_text(book.qualities[quality.slug].description) if quality.slug else ""
    system: dict[str, Any] = {"description": description, "type": "weapon", "rank": quality.rating, "attributes": {}}
    for place, (kind, changed, by) in enumerate(_MODIFIERS.get(quality.name.casefold(), ()), 1):
        system["attributes"][f"attr{place}"] = {"modtype": kind, "mod": changed, "value": str(by)}
    return {"name": quality.name, "type": "itemmodifier", "system": system}


def _values(**values: object) -> dict[str, Any]:
    """Wrap each value as {"value": ...}, as Foundry keeps it."""
    return {key: {"value": value} for key, value in values.items()}


FOUNDRY = Export(
    "foundry",
    "Foundry VTT",
    "An actor for the StarWarsFFG system. It has not been tried in Foundry itself.",
    write,
    cautions=common.weapon_cautions,
)
