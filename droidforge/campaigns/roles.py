"""Fetching a thing and checking the visitor's place in one step. To an outsider, nothing here exists."""

from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import HttpRequest
from django.shortcuts import get_object_or_404

from droidforge.accounts.models import Owner
from droidforge.accounts.visitors import owner_of
from droidforge.campaigns.models import Entry, Member, Submission
from droidforge.errors import MembersOnlyError


def seats_of(owner: Owner | None) -> QuerySet[Member]:
    return Member.objects.filter(owner=owner, left=None).select_related("campaign") if owner else Member.objects.none()


def member_in(request: HttpRequest, campaign_id: str) -> Member:
    if member := seats_of(owner_of(request)).filter(campaign=campaign_id).first():
        return member
    raise MembersOnlyError(
        "A campaign opens only for its members. Sign in, or ask its GM for an invite or rescue link."
    )


def gm_in(request: HttpRequest, campaign_id: str) -> Member:
    member = member_in(request, campaign_id)
    if not member.is_gm:
        raise PermissionDenied("Only a GM of this campaign can do that.")
    return member


def submission_for(member: Member, submission_id: str) -> Submission:
    """A review is between the GMs and the player who submitted."""
    visible = member.campaign.submissions if member.is_gm else member.submissions
    related = visible.select_related("member__campaign", "droid", "revision", "closed_by")
    return get_object_or_404(related, id=submission_id)


def live_entries() -> QuerySet[Entry]:
    return Entry.objects.filter(member__left=None).select_related("member__campaign")


def entry_of(droid_id: str) -> Entry | None:
    return live_entries().filter(droid=droid_id).first()


def has_gm(campaign_id: str) -> bool:
    """A campaign whose last GM has gone is closed: its record stays, and it takes nothing new."""
    return Member.objects.filter(campaign=campaign_id, is_gm=True, left=None).exists()
