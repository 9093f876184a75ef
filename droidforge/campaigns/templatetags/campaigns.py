from typing import Any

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
def approval_of(revision: Revision) -> dict[str, Any] | None:
    """This revision's approval or, failing that, the droid's latest. One query, for the sheet."""
    approvals = Approval.objects.filter(submission__droid=revision.droid_id)
    rows = list(approvals.values_list("revision", "since", *_ABOUT.values()).order_by("-revision"))
    if not rows:
        return None
    revision_id, since, *about = next((row for row in rows if row[0] == revision.pk), rows[0])
    return {"holds": revision_id == revision.pk, "since": since, **dict(zip(_ABOUT, about, strict=True))}


_ABOUT = {
    "number": "submission__revision__number",
    "by": "submission__closed_by__name",
    "when": "submission__closed",
    "campaign": "submission__campaign__name",
}
