from typing import Any

from django import template
from django.db.models import Exists, F, OuterRef, Q

from droidforge.campaigns.models import Approval, Entry, Status
from droidforge.sheets.models import Revision

register = template.Library()

STATUSES = {
    "draft": ("note", "Not submitted"),
    "unapproved": ("note", "Not approved"),
    "changed": ("warning", "Changed since approval"),
    Status.PENDING: ("note", Status.PENDING.label),
    Status.CHANGES: ("warning", Status.CHANGES.label),
    Status.APPROVED: ("fine", Status.APPROVED.label),
    Status.REJECTED: ("error", Status.REJECTED.label),
    Status.WITHDRAWN: ("note", Status.WITHDRAWN.label),
    Status.REPLACED: ("note", "Replaced by a resubmission"),
    Status.REVOKED: ("error", Status.REVOKED.label),
}


@register.inclusion_tag("campaigns/status.html")
def status(name: str) -> dict[str, str]:
    """Draw the label for a droid's or a submission's status."""
    tone, label = STATUSES[name]
    return {"tone": tone, "label": label}


@register.simple_tag
def approval_of(revision: Revision) -> Any:
    """Return this revision's approval or else the droid's latest, preferring those of its present campaign."""
    still_in = Entry.objects.filter(droid=revision.droid_id, member=OuterRef("submission__member"), member__left=None)
    approvals = Approval.objects.filter(submission__droid=revision.droid_id).values(
        "since",
        in_campaign=Exists(still_in),
        holds=Q(revision=revision.pk),
        number=F("submission__revision__number"),
        by=F("submission__closed_by__name"),
        when=F("submission__closed"),
        campaign=F("submission__campaign__name"),
    )
    return approvals.order_by("-in_campaign", "-holds", "-pk").first()
