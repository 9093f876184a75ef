"""Changes a garage's crafter, and starts a garage from the crafter of a droid."""

from collections.abc import Iterable, Mapping
from typing import Any

from django.db import transaction
from django.db.models import F

from droidforge.accounts.models import Owner
from droidforge.accounts.visitors import lock_owner
from droidforge.garages import payments
from droidforge.garages.lifecycle import create_garage
from droidforge.garages.models import EntryKind, Garage, Settlement
from droidforge.garages.permissions import garage_of
from droidforge.garages.purse import add_entry, lock_garage
from droidforge.sheets.models import Revision
from droidforge.sheets.saving import lock_newest
from rules.crafting import Figures


def homebrew_of(garage: Garage) -> Iterable[Mapping[str, Any]]:
    """Return a query for the homebrew of the garage's droids, which names what its crafter knows of it."""
    newest = Revision.objects.filter(droid__garage_droid__garage=garage, number=F("droid__newest"))
    found: Iterable[Any] = newest.values_list("document_json__house_rules__homebrew", flat=True)
    return found


@transaction.atomic
def change_crafter(garage: Garage, changes: Figures) -> None:
    """Set these figures. The rest are left, so that an old page loses nothing that was earned since it was opened."""
    garage = lock_garage(garage.id)
    garage.crafter |= changes
    garage.save(update_fields=["crafter"])


@transaction.atomic
def start_garage(owner: Owner, droid_id: str, name: str, funds: int, token: str) -> Garage:
    """Make a garage for the crafter of a droid. One of the owner's own moves in, paid for if work on it has begun.

    A repeat with the same token finds the first. Raises RefusedError.
    """
    lock_owner(owner)
    newest = lock_newest(droid_id)
    droid, crafting = newest.droid, newest.droid.system.crafting
    assert crafting
    garage = create_garage(owner, name, droid.system_slug, token=f"{token} {droid_id}", funds=funds)
    if garage.crafter:
        return garage
    start = crafting.start_from(newest.document)
    garage.crafter = start.figures
    garage.save(update_fields=["crafter"])
    if droid.owner_id == owner.pk and garage_of(droid_id) is None:
        payments.add_droid(garage, droid, made_here=True)
        garage.droids.filter(droid=droid).update(workshop=start.attempts)
        if start.attempts:
            hours = sum(charge.hours for charge in start.charges) + crafting.fitting_hours(None, newest.document)
            reason = "Work done before this garage"
            add_entry(garage, EntryKind.MATERIALS, f"attempt:{droid_id}:0", 0, hours=hours, reason=reason, droid=droid)
            payments.settle(garage, newest, Settlement.OWNED)
    return garage
