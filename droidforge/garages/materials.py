"""The part of a droid's price that its attempts in the workshop have paid already."""

from django.db.models import Sum

from droidforge.garages.models import EntryKind, PurseEntry
from droidforge.sheets.models import Revision


def materials_paid(settled: Revision | None, revision: Revision) -> int:
    """Return what attempts have paid towards the change from the `settled` revision, or towards the build."""
    entries = PurseEntry.objects.filter(droid=revision.droid_id, kind=EntryKind.MATERIALS, reversal=None)
    since = entries.filter(revision__number__gt=settled.number) if settled else entries
    return -int(since.aggregate(total=Sum("amount", default=0))["total"])
