"""An owner's encounters, when the account is merged, listed, downloaded or deleted."""

from typing import Any

from droidforge.accounts.models import Owner
from droidforge.encounters.keeping import erase_encounters
from droidforge.encounters.models import Combatant, Encounter
from droidforge.play.belongings import download_unit

MOST_LISTED = 20


def move_encounters(source: Owner, target: Owner, **kwargs: Any) -> None:
    source.encounters.update(owner=target)


def list_encounters(owner: Owner, **kwargs: Any) -> tuple[str, list[str]]:
    names = list(owner.encounters.order_by("-updated").values_list("name", flat=True)[: MOST_LISTED + 1])
    return "Encounters", [*names[:MOST_LISTED], "and more"] if len(names) > MOST_LISTED else names


def erase_own_encounters(owner: Owner, **kwargs: Any) -> None:
    erase_encounters(owner.encounters.all())


def download_encounters(owner: Owner, **kwargs: Any) -> dict[str, Any]:
    return {"encounters": map(_encounter, owner.encounters.select_related("campaign").order_by("updated"))}


def _encounter(encounter: Encounter) -> dict[str, Any]:
    rows = encounter.combatants.filter(removed=False).select_related("unit__droid").order_by("number")
    return {
        "id": encounter.id,
        "name": encounter.name,
        "system": encounter.system_slug,
        "campaign": encounter.campaign and encounter.campaign.name,
        "round": encounter.round,
        "turn": encounter.turn,
        "ended": encounter.ended,
        "updated": encounter.updated,
        "deleted": encounter.deleted,
        "units": map(_combatant, rows),
    }


def _combatant(row: Combatant) -> dict[str, Any]:
    """A combatant as downloaded. The log of a droid that plays as itself is in that droid's download instead."""
    unit = row.unit
    return {
        "id": row.id,
        "name": row.title,
        "system": unit.system_slug,
        "droid": unit.droid_id,
        "itself": unit.is_own,
        "members": unit.members,
        "in_party": row.in_party,
        "sight": row.sight,
        "initiative_inputs": row.initiative_inputs,
        "initiative": row.initiative_json or None,
        "document": unit.document_json,
        **({"state": {}, "events": []} if unit.is_own else download_unit(unit)),
    }
