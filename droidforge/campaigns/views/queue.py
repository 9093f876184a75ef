from typing import Any

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from droidforge.campaigns.checker import Checker
from droidforge.campaigns.flags import standing
from droidforge.campaigns.models import Status, Submission
from droidforge.campaigns.news import rolls_to_spend
from droidforge.campaigns.opening import opened
from droidforge.campaigns.roles import gm_in
from droidforge.campaigns.views.pages import page_of, show
from droidforge.sheets.models import Revision
from rules.terms import meters


@require_safe
def queue(request: HttpRequest, campaign_id: str) -> HttpResponse:
    gm = gm_in(request, campaign_id)
    submissions = gm.campaign.submissions.select_related("member__campaign", "droid")
    waiting = submissions.filter(status=Status.PENDING, droid__deleted=None)
    page = page_of(request, waiting.order_by("created"), 20)
    closed = submissions.exclude(status=Status.PENDING).order_by("-news_for_gms", "-closed")
    rolls = rolls_to_spend([campaign_id]).select_related("member", "droid").order_by("created")[:20]
    submitted = Revision.objects.filter(pk__in=[submission.revision_id for submission in page])
    revisions = opened(submitted, [submission.droid_id for submission in page])
    checker = Checker(gm.campaign, [submission.member for submission in page if submission.droid_id in revisions])
    rows = [_row(submission, revisions.get(submission.droid_id), checker) for submission in page]
    return show(request, gm, "queue", page=page, rows=rows, rolls=rolls, closed=page_of(request, closed, 20, "earlier"))


def _row(submission: Submission, revision: Revision | None, checker: Checker) -> dict[str, Any]:
    if revision is None:
        return {"submission": submission}
    member, currency = submission.member, submission.droid.system.currency
    budget = member.budget_in(currency)
    return {
        "submission": submission,
        "revision": revision,
        "budget": budget is not None and meters(revision.result, budget, currency)[0],
        "flags": standing(checker.flags(member, revision.droid_id, revision.document, revision.result)),
    }
