"""The encounters' part in merging, listing, downloading and deleting an owner, and in deleting droids for good."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from django.db.models import Exists, OuterRef, Q, QuerySet, Subquery, TextField
from django.db.models.functions import Cast, Concat

from droidforge.accounts.models import Owner
from droidforge.campaigns.models import Campaign
from droidforge.encounters.actions import GIVE_THE_TURN
from droidforge.encounters.combatants import combatants_of
from droidforge.encounters.lifecycle import erase_encounters
from droidforge.encounters.models import Combatant, Encounter, Step
from droidforge.encounters.roles import gms_of, run_by
from droidforge.encounters.saved_names import saved_names_of
from droidforge.play.owner_data import download_unit
from droidforge.sheets.owner_data import first_names


def move_encounters(source: Owner, target: Owner) -> None:
    source.encounters.update(owner=target)
    moving = source.saved_names.filter(forgotten=False)
    target.saved_names.filter(forgotten=True, digest__in=moving.values("digest")).delete()
    moving.exclude(digest__in=target.saved_names.values("digest")).update(owner=target)


def list_saved_names(owner: Owner) -> list[str]:
    return first_names(saved_names_of(owner).values_list("name", flat=True))


def download_saved_names(owner: Owner) -> Iterator[dict[str, Any]]:
    for row in saved_names_of(owner):
        figures = {"profile": row.profile, "initiative_inputs": row.initiative_inputs}
        yield {"name": row.name, "system": row.system_slug, **figures}


def list_encounters(owner: Owner) -> list[str]:
    """Return the names of the encounters that this owner alone runs."""
    return _names(run_by(owner).exclude(_has_another_gm(owner)))


def list_kept_encounters(owner: Owner) -> list[str]:
    """Return the names of the owner's encounters that another GM would keep if the owner left."""
    return _names(run_by(owner).filter(_has_another_gm(owner)))


def _has_another_gm(owner: Owner) -> Exists:
    return Exists(gms_of(OuterRef("campaign")).exclude(owner=owner))


def erase_own_encounters(owner: Owner) -> None:
    """Hand a campaign's encounters to a GM who stays, and erase those that nobody is left to run."""
    heir = Subquery(gms_of(OuterRef("campaign")).exclude(owner=owner).order_by("joined")[:1])
    owner.encounters.filter(_has_another_gm(owner)).update(owner=heir)
    theirs = Encounter.objects.filter(Q(owner=owner) | Q(campaign__in=owner.members.values("campaign")))
    erase_encounters(theirs.exclude(_has_another_gm(owner)))


def release_campaign(instance: Campaign, **kwargs: Any) -> None:
    """Before a campaign is deleted, give its encounters to its GMs, or erase them if it has none."""
    heir = gms_of(instance.id).order_by("joined").first()
    if heir:
        instance.encounters.exclude(owner__in=gms_of(instance.id)).update(owner=heir["owner"])
    else:
        erase_encounters(instance.encounters.all())


def forget_units(unit_ids: list[str]) -> None:
    """Take the names of droids that are deleted for good out of the steps, which Undo shows."""
    gone = defaultdict[str, set[str]](set)
    for encounter_id, *ids_of_one in Combatant.objects.filter(unit__in=unit_ids).values_list("encounter", "id", "unit"):
        gone[encounter_id].update(ids_of_one)
    for encounter_id, ids in gone.items():
        steps = Step.objects.filter(encounter=encounter_id)
        steps.filter(undoable=False).update(words="", combatants_before={})
        steps.filter(words__startswith=GIVE_THE_TURN).update(words="Give the turn")
        mentions = Q(text__regex="|".join(map(re.escape, ids)))
        text = Concat(Cast("combatants_before", TextField()), Cast("unit_ids", TextField()))
        changed = list(steps.alias(text=text).filter(mentions).only("combatants_before"))
        for step in changed:
            step.words = "A change to a deleted droid"
            step.combatants_before = {id: row for id, row in step.combatants_before.items() if id not in ids}
        Step.objects.bulk_update(changed, ["words", "combatants_before"], batch_size=200)


def download_encounters(owner: Owner) -> Iterator[dict[str, Any]]:
    for encounter in run_by(owner).select_related("campaign").order_by("updated").iterator():
        yield {
            "id": encounter.id,
            "name": encounter.name,
            "system": encounter.system_slug,
            "campaign": encounter.campaign and encounter.campaign.name,
            "round": encounter.round,
            "turn": encounter.turn,
            "ended": encounter.ended,
            "updated": encounter.updated,
            "deleted": encounter.deleted,
            "units": (_combatant(row) for row in combatants_of(encounter, owner) if not row.removed),
        }


def _combatant(row: Combatant) -> dict[str, Any]:
    """Return a combatant as downloaded. The log of a droid that plays as itself goes with that droid instead."""
    unit = row.unit
    return {
        "id": row.id,
        "name": row.title,
        "system": unit.system_slug,
        "droid": None if row.departed else unit.droid_id,
        "itself": unit.is_own,
        "members": unit.members,
        "in_party": row.in_party,
        "sight": row.sight,
        "initiative_inputs": row.initiative_inputs,
        "profile": row.profile,
        "initiative": row.initiative_json or None,
        "document": unit.document_json if row.carries_design else None,
        **({"state": {}, "events": []} if unit.is_own else download_unit(unit)),
    }


def _names(encounters: QuerySet[Encounter]) -> list[str]:
    return first_names(encounters.order_by("-updated").values_list("name", flat=True))
