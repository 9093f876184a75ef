from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString

from droidforge.campaigns.models import Approval, Status
from droidforge.sheets.models import Revision

register = template.Library()

STATUSES = {
    "draft": ("note", "Not submitted"),
    "changed": ("warning", "Changed since approval"),
    Status.PENDING: ("note", Status.PENDING.label),
    Status.CHANGES: ("warning", Status.CHANGES.label),
    Status.APPROVED: ("fine", Status.APPROVED.label),
    Status.REJECTED: ("error", Status.REJECTED.label),
    Status.WITHDRAWN: ("note", Status.WITHDRAWN.label),
}


@register.filter
def status(name: str) -> SafeString:
    return format_html('<span class="status {}">{}</span>', *STATUSES[name])


@register.simple_tag
def approval_of(revision: Revision) -> Approval | None:
    """This revision's approval or, failing that, the droid's latest. One query, for the sheet."""
    return next(iter(Approval.objects.raw(_APPROVAL, [revision.pk, revision.droid_id])), None)


# In SQL, because having the ORM write it took a sixth of a sheet's time.
_APPROVAL = """
    SELECT approval.*, approval.revision_id = %s AS holds, approved.number,
        gm.name AS "by", submission.closed AS "when", campaign.name AS campaign
    FROM campaigns_submission submission
    JOIN campaigns_approval approval ON approval.submission_id = submission.id
    JOIN sheets_revision approved ON approved.id = submission.revision_id
    JOIN campaigns_campaign campaign ON campaign.id = submission.campaign_id
    LEFT JOIN campaigns_member gm ON gm.id = submission.closed_by_id
    WHERE submission.droid_id = %s
    ORDER BY holds DESC, approval.revision_id DESC LIMIT 1
"""
