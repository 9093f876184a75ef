"""Makes, changes and deletes encounters."""

from collections.abc import Mapping

from django.db import transaction
from django.db.models import F, QuerySet
from django.utils import timezone

from droidforge.accounts.keys import hashed, new_key
from droidforge.accounts.models import Owner
from droidforge.accounts.visitors import lock_owner
from droidforge.encounters.limits import MAX_ENCOUNTERS
from droidforge.encounters.models import Encounter
from droidforge.encounters.roles import run_by
from droidforge.encounters.steps import Change
from droidforge.play.models import Unit
from rules.play.forms import RefusedError


@transaction.atomic
def create_encounter(owner: Owner, token: str, name: str, system_slug: str, campaign_id: str | None) -> str:
    """Make an encounter and return its id. The id follows from all that was sent, so a repeat finds the first."""
    lock_owner(owner)
    encounter_id = hashed(repr((owner.pk, token or new_key(), name, system_slug, campaign_id)))[:18]
    if not Encounter.objects.filter(id=encounter_id).exists():
        count = run_by(owner).filter(owner=owner).count()
        if count >= MAX_ENCOUNTERS:
            raise RefusedError(f"You can keep at most {MAX_ENCOUNTERS:,} encounters. Delete one for good first.")
        name = name or f"Encounter {count + 1}"
        owner.encounters.create(id=encounter_id, name=name, system_slug=system_slug, campaign_id=campaign_id)
    return encounter_id


def change_settings(change: Change, sent: Mapping[str, str]) -> str:
    """Rename an encounter or move it. Another campaign's players see nothing until it is shown to them."""
    change.set(name=sent["name"])
    campaign_id = sent.get("campaign") or None
    if campaign_id != change.encounter.campaign_id:
        change.set(campaign_id=campaign_id, shown=False, owner_id=change.watcher.owner.pk)
    # An undo could put it back in a campaign that has gone, or that its maker has left.
    change.step.undoable = False
    return "Settings"


def set_deleted(encounters: QuerySet[Encounter], deleted: bool) -> None:
    """Delete encounters in a way that can be undone, or bring them back."""
    now = timezone.now()
    encounters.filter(deleted__isnull=deleted).update(deleted=now if deleted else None, updated=now)


@transaction.atomic
def erase_encounters(encounters: QuerySet[Encounter]) -> None:
    """Delete encounters for good, with their units, except those that are a droid's own."""
    ids = list(encounters.select_for_update().order_by("id").values_list("id", flat=True))
    units = Unit.objects.filter(combatants__encounter__in=ids)
    units.filter(droid=None).only("pk").delete()
    units.exclude(id=F("droid")).only("pk").delete()
    Encounter.objects.filter(id__in=ids).delete()
