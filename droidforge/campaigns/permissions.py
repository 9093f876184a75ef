"""Look-ups that also check the visitor's place in a campaign. To an outsider, nothing in it exists."""

from django.core.exceptions import PermissionDenied
from django.db.models import Exists, OuterRef, QuerySet
from django.http import HttpRequest
from django.shortcuts import get_object_or_404

from droidforge.accounts.models import Owner
from droidforge.accounts.visitors import owner_of
from droidforge.campaigns.models import Approval, Entry, Member, Status, Submission
from droidforge.errors import MembersOnlyError


def seats_of(owner: Owner | None) -> QuerySet[Member]:
    """Return the owner's memberships of the campaigns that they have not left."""
    return Member.objects.filter(owner=owner, left=None).select_related("campaign") if owner else Member.objects.none()


def member_in(request: HttpRequest, campaign_id: str) -> Member:
    """Return the visitor's membership of the campaign, or raise a 404."""
    if member := seats_of(owner_of(request)).filter(campaign=campaign_id).first():
        return member
    raise MembersOnlyError(
        "A campaign opens only for its members. Sign in, or ask its GM for an invite or rescue link."
    )


def gm_in(request: HttpRequest, campaign_id: str) -> Member:
    """Return the visitor's membership if they are a GM. A player gets a 403, and an outsider a 404."""
    member = member_in(request, campaign_id)
    if not member.is_gm:
        raise PermissionDenied("Only a GM of this campaign can do that.")
    return member


def submission_for(member: Member, submission_id: str) -> Submission:
    """Return a submission, or raise Http404 unless the member is a GM or its player."""
    visible = member.campaign.submissions if member.is_gm else member.submissions
    related = visible.select_related("member__campaign", "droid", "revision__droid", "closed_by")
    return get_object_or_404(related, id=submission_id)


def live_entries() -> QuerySet[Entry]:
    """Return the entries that put droids in campaigns, without those of members who have left."""
    return Entry.objects.filter(member__left=None).select_related("member__campaign")


def entry_of(droid_id: str) -> Entry | None:
    """Return the entry that puts this droid in a campaign, or None if it is in none."""
    return live_entries().filter(droid=droid_id).first()


def lost_approvals() -> QuerySet[Entry]:
    """Return the droids that their campaign once approved, and whose newest revision is not approved."""
    droid, member = OuterRef("droid"), OuterRef("member")
    once = Submission.objects.filter(droid=droid, member=member, status__in=[Status.APPROVED, Status.REVOKED])
    now = Approval.objects.filter(
        revision__droid=droid, revision__number=OuterRef("droid__newest"), submission__member=member
    )
    return live_entries().filter(Exists(once), ~Exists(now))


def has_gm(campaign_id: str) -> bool:
    """Say whether the campaign is open. One whose last GM has gone keeps its record, and takes nothing new."""
    return Member.objects.filter(campaign=campaign_id, is_gm=True, left=None).exists()
