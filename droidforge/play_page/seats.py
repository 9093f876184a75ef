"""What a visitor may do on a droid's play page. Whoever can read its sheet can watch."""

from typing import NamedTuple

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest

from droidforge.accounts.visitors import moved_to_an_account, owner_of
from droidforge.campaigns.models import Member
from droidforge.play.log import Viewer
from droidforge.play.models import Role, Unit
from droidforge.play.recording import Actor
from droidforge.play.units import unit_at
from droidforge.sheets.lookup import find_revision
from droidforge.sheets.models import Revision


class Seat(NamedTuple):
    """A visitor at a droid's play page: the droid, how they read its log, and the role in which they play it."""

    revision: Revision
    unit: Unit
    viewer: Viewer
    # None for someone who only watches.
    role: Role | None

    def actor(self, request: HttpRequest) -> Actor:
        """Return the visitor as the author of an event, or refuse if they may only watch."""
        if self.role:
            return Actor(self.viewer.owner, self.role)
        if moved_to_an_account(request):
            raise PermissionDenied("The droids that this browser had now belong to an account. Sign in to play them.")
        raise PermissionDenied("This browser can only watch that droid. Open its edit link to play it.")


def seat_at(request: HttpRequest, droid_id: str) -> Seat:
    """Return the visitor's Seat at this droid's play page."""
    owner = owner_of(request)
    revision, editable = find_revision(droid_id, owner=owner)
    campaign_id, is_gm = None, False
    if owner:
        seats = Member.objects.filter(
            owner=owner, left=None, campaign__members__entries=droid_id, campaign__members__left=None
        )
        campaign_id, is_gm = next(iter(seats.values_list("campaign", "is_gm")), (None, False))
    owns = owner is not None and revision.droid.owner_id == owner.pk
    role = Role.GM if is_gm else Role.OWNER if owns else Role.EDITOR if editable else None
    return Seat(revision, unit_at(revision), Viewer(owner, campaign_id, is_gm, bool(role or campaign_id)), role)
