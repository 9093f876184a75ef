"""Pays for a garage's crafting attempts, and gives its crafter what they earn. Other games pass through untouched."""

from django.db import transaction
from django.db.models import Sum

from droidforge.garages.models import EntryKind, Garage, GarageDroid, PurseEntry, Settlement
from droidforge.garages.purse import add_entry, lock_garage
from droidforge.sheets.models import Revision
from droidforge.sheets.references import read_count
from rules.crafting import State


def state_of(garage: Garage, link: GarageDroid | None, settled: Revision | None) -> State:
    """Return what the rules need to know of the crafter and one droid, or of a new one. It makes no query."""
    crafting = garage.system.crafting
    if crafting is None:
        return {}
    document, number = (settled.document, settled.number) if settled else (None, 0)
    return crafting.state(garage.crafter, link.workshop if link else [], document, number)


def adopt(link: GarageDroid) -> None:
    """Put on record the attempts that a droid comes to its garage with. They earn nothing, and its build pays."""
    droid = link.droid
    if crafting := droid.system.crafting:
        # It may have been in this garage before.
        entries = link.garage.entries.filter(droid=droid, kind=EntryKind.MATERIALS, reversal=None)
        paid = -entries.aggregate(total=Sum("amount", default=0))["total"]
        link.workshop = crafting.adopt(droid.revisions.get(number=droid.newest).document, paid)
        link.save(update_fields=["workshop"])


@transaction.atomic
def record_attempts(garage: Garage, revision: Revision) -> None:
    """Pay for the new attempts in a droid's newest revision, and update the crafter. A repeat does nothing."""
    crafting = garage.system.crafting
    if crafting is None:
        return
    garage.crafter = lock_garage(garage.id).crafter
    link = garage.droids.filter(droid=revision.droid_id, droid__newest=revision.number).first()
    if link is None:
        return
    others = garage.droids.exclude(droid=revision.droid_id).values_list("workshop", flat=True)
    state = state_of(garage, link, _settled(revision.droid_id))
    recorded = crafting.record(revision.document, state, revision.number, others)
    for place, (label, cost, hours) in enumerate(recorded.charges):
        cause = f"attempt:{revision.droid_id}:{revision.number}:{place}"
        about = {"droid": revision.droid, "revision": revision}
        add_entry(garage, EntryKind.MATERIALS, cause, -cost, hours=hours, reason=label, **about)
    link.workshop, garage.crafter = recorded.attempts, recorded.figures
    link.save(update_fields=["workshop"])
    garage.save(update_fields=["crafter"])


def fitting_hours(revision: Revision, settlement: str) -> int:
    """Return the hours that settling a revision adds. A part that is a gift must still be fitted; a droid need not."""
    crafting = revision.droid.system.crafting
    if crafting is None or settlement == Settlement.CORRECTION:
        return 0
    if settled := _settled(revision.droid_id):
        return crafting.fitting_hours(settled.document, revision.document)
    return crafting.fitting_hours(None, revision.document) if settlement == Settlement.PAID else 0


def refund(garage: Garage, entry: PurseEntry) -> None:
    """Mark as unpaid the attempt whose entry has been taken back. The garage must be locked."""
    crafting, link = garage.system.crafting, garage.droids.filter(droid=entry.droid_id).first()
    place = read_count(entry.cause.rpartition(":")[2])
    if crafting and link and entry.revision and place is not None:
        link.workshop = crafting.refund(link.workshop, entry.revision.number, place)
        link.save(update_fields=["workshop"])


def _settled(droid_id: str) -> Revision | None:
    """Return the droid's latest revision that has been paid for."""
    return Revision.objects.filter(droid=droid_id, refit__isnull=False).order_by("number").last()
