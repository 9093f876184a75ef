"""A GM's approval of the crafter in a member's garage."""

from django.db import transaction

from droidforge.campaigns.errors import RefusedError
from droidforge.campaigns.log import log_event
from droidforge.campaigns.members.membership import lock
from droidforge.campaigns.models import Member
from droidforge.garages.models import Garage
from droidforge.garages.party.overview import crafter_standing
from droidforge.garages.party.seats import seat_of


@transaction.atomic
def approve_crafter(gm: Member, garage: Garage, seen: str) -> None:
    """Approve the garage's crafter, if it still has the figures that the GM read. A repeat changes nothing."""
    lock(gm.campaign_id)
    member, standing = seat_of(garage), crafter_standing(garage, [])
    if member is None or standing is None or standing.figures != seen:
        raise RefusedError("Nothing was approved: that crafter has changed since you opened the page. Look again.")
    if not member.crafter_approvals.filter(system_slug=garage.system_slug, figures=seen).exists():
        member.crafter_approvals.create(system_slug=garage.system_slug, figures=seen)
        log_event(gm, "approved the crafter of", subject=member, detail=seen, private_to=member)
