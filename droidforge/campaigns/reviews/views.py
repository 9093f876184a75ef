"""The GMs' queue, and a submission's review page with its buttons."""

from dataclasses import replace
from typing import Any

from django.contrib import messages
from django.core.exceptions import BadRequest, PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST, require_safe

from droidforge.campaigns import badges
from droidforge.campaigns.badges import rolls_to_spend
from droidforge.campaigns.errors import RefusedError
from droidforge.campaigns.forms import CommentForm, DecisionForm, TextForm, error_text
from droidforge.campaigns.house_rules.repricing import reprice
from droidforge.campaigns.models import Member, Status, Submission
from droidforge.campaigns.news import updates_itself
from droidforge.campaigns.pages import page_of, render_page, report_refusals
from droidforge.campaigns.permissions import entry_of, gm_in, member_in, submission_for
from droidforge.campaigns.reviews import submissions
from droidforge.campaigns.reviews.approval import has_same_design, is_superseded
from droidforge.campaigns.reviews.checker import Checker
from droidforge.campaigns.reviews.flags import open_flags
from droidforge.campaigns.reviews.threads import anchor_of, threads_of
from droidforge.sheets.diff import Diff, diff
from droidforge.sheets.models import Revision
from droidforge.sheets.stored_size import load_revisions
from droidforge.ui import site_of
from rules.terms.checks import meters

DECISIONS = (Status.APPROVED, Status.CHANGES, Status.REJECTED, Status.REVOKED)


@require_safe
@updates_itself
def review(request: HttpRequest, campaign_id: str, submission_id: str) -> HttpResponse:
    me = member_in(request, campaign_id)
    submission = submission_for(me, submission_id)
    badges.mark_read(me, submission)
    return _review_page(request, me, submission)


@require_POST
def comment(request: HttpRequest, campaign_id: str, submission_id: str) -> HttpResponse:
    me = member_in(request, campaign_id)
    submission, form, key = submission_for(me, submission_id), CommentForm(request.POST), request.POST.get("line", "")
    line = next((line for line in submission.revision.result.ledger if line.key == key), None)
    if key and line is None:
        raise BadRequest
    if not form.is_valid():
        return _review_page(request, me, submission, **_retry_context(request, anchor_of(key), error_text(form)))
    submissions.comment(me, submission, line, site=site_of(request), **form.cleaned_data)
    return redirect(f"{submission.get_absolute_url()}#{anchor_of(key)}")


@require_POST
def waive(request: HttpRequest, campaign_id: str, submission_id: str) -> HttpResponse:
    gm = gm_in(request, campaign_id)
    submission, form, mark = submission_for(gm, submission_id), TextForm(request.POST), request.POST.get("mark", "")
    try:
        if "undo" in request.POST:
            submissions.take_back_waiver(gm, submission, mark, request.POST["undo"])
        elif form.is_valid():
            submissions.waive(gm, submission, mark, form.cleaned_data["text"])
        else:
            raise RefusedError(error_text(form))
    except RefusedError as error:
        return _review_page(request, gm, submission, kept_mark=mark, **_retry_context(request, mark, str(error)))
    return redirect(f"{submission.get_absolute_url()}#checks")


@require_POST
def decide(request: HttpRequest, campaign_id: str, submission_id: str) -> HttpResponse:
    gm = gm_in(request, campaign_id)
    submission = submission_for(gm, submission_id)
    if request.POST.get("decision") not in DECISIONS:
        raise BadRequest
    return _close(request, gm, submission, Status(request.POST["decision"]))


@require_POST
def withdraw(request: HttpRequest, campaign_id: str, submission_id: str) -> HttpResponse:
    me = member_in(request, campaign_id)
    submission = submission_for(me, submission_id)
    if submission.member != me:
        raise PermissionDenied("Only the player who submitted it can withdraw it.")
    return _close(request, me, submission, Status.WITHDRAWN)


def _close(request: HttpRequest, me: Member, submission: Submission, status: Status) -> HttpResponse:
    """Decide or withdraw the submission, or show the review again with the reason for refusing."""
    form = DecisionForm(request.POST)
    if form.is_valid():
        with report_refusals(request):
            submissions.close(me, submission, status, form.cleaned_data["text"], site_of(request))
            messages.success(request, f"You {submissions.VERBS[status]} {submission.droid.title}.")
            return redirect("queue", me.campaign_id) if status in DECISIONS else redirect(submission)
    # As it stands now, with what was typed ready to send as a comment.
    kept = _retry_context(request, anchor_of(""), error_text(form))
    return _review_page(request, me, submission_for(me, submission.id), **kept)


def _retry_context(request: HttpRequest, place: str, fault: str) -> dict[str, str]:
    """Return the context that shows a refused form again, with its text and the fault."""
    return {"kept_at": place, "kept_text": request.POST.get("text", ""), "fault": fault}


def _review_page(request: HttpRequest, me: Member, submission: Submission, **extra: Any) -> HttpResponse:
    revision, system = submission.revision, submission.droid.system
    member, seen = submission.member, _last_looked_at(me, submission)
    checker = Checker(me.campaign, [member])
    terms = checker.rules.terms(member, system.slug)
    later = submission.earlier_and_later.filter(created__gt=submission.created).order_by("created")
    flags = checker.flags(member, revision.droid_id, revision.document, revision.result)
    return render_page(
        request,
        me,
        "campaigns/reviews/review.html",
        live_address=submission.get_absolute_url(),
        submission=submission,
        revision=revision,
        droid=submission.droid,
        system=system,
        document=revision.document,
        result=revision.result,
        meters=meters(revision.result, terms.budget, system.currency),
        flags=flags,
        marks=[flag.mark for flag in flags],
        crafters=checker.approved_crafters_in(member, revision.document),
        dice=checker.dice_report(member, revision.droid_id, revision.document),
        threads=threads_of(submission),
        seen=seen,
        changes=seen and _changes(seen.revision, revision),
        now=submission.pending and reprice(revision, terms),
        later=later.last(),
        revocable=me.is_gm and submission.status == Status.APPROVED and not is_superseded(submission),
        answer=me == member and submission.comments.filter(line_key="").exclude(author=me).order_by("id").last(),
        **_changes_since(submission),
        **extra,
    )


def _changes_since(submission: Submission) -> dict[str, Any]:
    """Return the context for what has become of the droid. Changes outside the campaign are not shown."""
    droid, member, entry = submission.droid, submission.member, entry_of(submission.droid_id)
    if droid.deleted or entry is None or entry.member != member:
        return {"gone": True}
    if droid.newest == submission.revision.number:
        return {}
    newest = droid.revisions.get(number=droid.newest)
    same_cost = newest.result.cost == submission.revision.result.cost
    same_design = same_cost and has_same_design(member, submission.revision, newest)
    return {"since": _changes(submission.revision, newest), "same_design": same_design}


def _changes(old: Revision, new: Revision) -> Diff:
    """Return the diff of choices, lines and totals. Figures follow from those, and problems are shown as flags."""
    return replace(diff((old.document, old.result), (new.document, new.result)), figures=[], problems=[])


def _last_looked_at(reader: Member, submission: Submission) -> Submission | None:
    """Return the latest earlier submission that this GM opened or, failing that, that any GM did."""
    earlier = submission.earlier_and_later.filter(created__lt=submission.created).select_related("revision")
    earlier = earlier.order_by("-created")
    return earlier.filter(looks__member=reader).first() or earlier.filter(looks__isnull=False).first()


@require_safe
@updates_itself
def queue(request: HttpRequest, campaign_id: str) -> HttpResponse:
    """Show a GM the pending submissions, the rolls to spend, and the closed submissions."""
    gm = gm_in(request, campaign_id)
    submissions = gm.campaign.submissions.select_related("member__campaign", "droid")
    waiting = submissions.filter(status=Status.PENDING, droid__deleted=None)
    page = page_of(request, waiting.order_by("created"), 20)
    # Each save can replace an automatic submission, so those would crowd the list.
    closed = submissions.exclude(status=Status.PENDING).exclude(automatic=True, status=Status.REPLACED)
    closed = closed.order_by("-news_for_gms", "-closed")
    rolls = rolls_to_spend([campaign_id]).select_related("member", "droid").order_by("created")[:20]
    submitted = Revision.objects.filter(pk__in=[submission.revision_id for submission in page])
    revisions = load_revisions(submitted, [submission.droid_id for submission in page])
    checker = Checker(gm.campaign, [submission.member for submission in page if submission.droid_id in revisions])
    rows = [_queue_row(submission, revisions.get(submission.droid_id), checker) for submission in page]
    earlier = page_of(request, closed, 20, "earlier")
    return render_page(
        request,
        gm,
        "campaigns/reviews/queue.html",
        page=page,
        rows=rows,
        rolls=rolls,
        closed=earlier,
        live_address=request.get_full_path(),
    )


def _queue_row(submission: Submission, revision: Revision | None, checker: Checker) -> dict[str, Any]:
    if revision is None:
        return {"submission": submission}
    member, currency = submission.member, submission.droid.system.currency
    budget = member.budget_in(currency)
    return {
        "submission": submission,
        "revision": revision,
        "budget": budget is not None and meters(revision.result, budget, currency)[0],
        "flags": open_flags(checker.flags(member, revision.droid_id, revision.document, revision.result)),
    }
