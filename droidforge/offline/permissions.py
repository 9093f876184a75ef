"""Whose pages a browser may keep."""

from droidforge.accounts.models import Owner
from droidforge.campaigns.models import Member
from droidforge.sheets.models import Droid


def playable_droids(owner: Owner | None, ids: list[str]) -> list[str]:
    """Return those of these droids that are not deleted, and that the owner may edit, or play as their GM."""
    if not owner:
        return []
    seats = Member.objects.filter(owner=owner, left=None, is_gm=True)
    players = Member.objects.filter(campaign__in=seats.values("campaign"), left=None)
    droids = Droid.objects.filter(id__in=ids, deleted=None).order_by().values_list("id", flat=True)
    return sorted(droids.filter(accesses__owner=owner).union(droids.filter(id__in=players.values("entries"))))
