from dataclasses import replace
from typing import Any

from django.contrib import messages
from django.core.exceptions import BadRequest, PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST, require_safe

from droidforge.campaigns import news, reviewing
from droidforge.campaigns.approval import is_in_play
from droidforge.campaigns.checker import Checker
from droidforge.campaigns.forms import CommentForm, DecisionForm, TextForm, complaint
from droidforge.campaigns.models import Member, Status, Submission
from droidforge.campaigns.refusal import RefusedError
from droidforge.campaigns.roles import entry_of, gm_in, member_in, submission_for
from droidforge.campaigns.ruled import ruled
from droidforge.campaigns.threads import anchor_of, threads_of
from droidforge.campaigns.views.pages import refusals_told, show
from droidforge.sheets.diff import Diff, diff
from droidforge.sheets.models import Revision
from droidforge.ui import site_of
from rules.terms import meters

DECISIONS = (Status.APPROVED, Status.CHANGES, Status.REJECTED)


@require_safe
def review(request: HttpRequest, campaign_id: str, submission_id: str) -> HttpResponse:
    me = member_in(request, campaign_id)
    submission = submission_for(me, submission_id)
    news.mark_read(me, submission)
    return _review_page(request, me, submission)


@require_POST
def comment(request: HttpRequest, campaign_id: str, submission_id: str) -> HttpResponse:
    me = member_in(request, campaign_id)
    submission, form, key = submission_for(me, submission_id), CommentForm(request.POST), request.POST.get("line", "")
    line = next((line for line in submission.revision.result.ledger if line.key == key), None)
    if key and line is None:
        raise BadRequest
    if not form.is_valid():
        return _review_page(request, me, submission, **_kept(request, anchor_of(key), complaint(form)))
    reviewing.comment(me, submission, line, site=site_of(request), **form.cleaned_data)
    return redirect(f"{submission.get_absolute_url()}#{anchor_of(key)}")


@require_POST
def waive(request: HttpRequest, campaign_id: str, submission_id: str) -> HttpResponse:
    gm = gm_in(request, campaign_id)
    submission, form, mark = submission_for(gm, submission_id), TextForm(request.POST), request.POST.get("mark", "")
    try:
        if "undo" in request.POST:
            reviewing.unwaive(gm, submission, mark, request.POST["undo"])
        elif form.is_valid():
            reviewing.waive(gm, submission, mark, form.cleaned_data["text"])
        else:
            raise RefusedError(complaint(form))
    except RefusedError as error:
        return _review_page(request, gm, submission, kept_mark=mark, **_kept(request, mark, str(error)))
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
    form = DecisionForm(request.POST)
    if form.is_valid():
        with refusals_told(request):
            reviewing.close(me, submission, status, form.cleaned_data["text"], site_of(request))
            messages.success(request, f"You {reviewing.VERBS[status]} {submission.droid.title}.")
            return redirect("queue", me.campaign_id) if status in DECISIONS else redirect(submission)
    # As it stands now, with what was typed ready to send as a comment.
    kept = _kept(request, anchor_of(""), complaint(form))
    return _review_page(request, me, submission_for(me, submission.id), **kept)


def _kept(request: HttpRequest, place: str, fault: str) -> dict[str, str]:
    return {"kept_at": place, "kept_text": request.POST.get("text", ""), "fault": fault}


def _review_page(request: HttpRequest, me: Member, submission: Submission, **extra: Any) -> HttpResponse:
    revision, system = submission.revision, submission.droid.system
    member, seen = submission.member, _last_looked_at(me, submission)
    checker = Checker(me.campaign, [member])
    terms = checker.rules.terms(member, system.slug)
    later = submission.earlier_and_later.filter(created__gt=submission.created).order_by("created")
    flags = checker.flags(member, revision.droid_id, revision.document, revision.result)
    return show(
        request,
        me,
        "review",
        submission=submission,
        revision=revision,
        droid=submission.droid,
        system=system,
        document=revision.document,
        result=revision.result,
        meters=meters(revision.result, terms.budget, system.currency),
        flags=flags,
        marks=[flag.mark for flag in flags],
        dice=checker.dice_report(member, revision.droid_id, revision.document),
        threads=threads_of(submission),
        seen=seen,
        changes=seen and _changes(seen.revision, revision),
        now=submission.pending and ruled(revision, terms),
        later=later.last(),
        answer=me == member and submission.comments.filter(line_key="").exclude(author=me).order_by("id").last(),
        **_since(submission),
        **extra,
    )


def _since(submission: Submission) -> dict[str, Any]:
    """What has become of the droid. Changes made outside the campaign are not the GM's to see."""
    droid, member, entry = submission.droid, submission.member, entry_of(submission.droid_id)
    if droid.deleted or entry is None or entry.member != member:
        return {"gone": True}
    if droid.newest == submission.revision.number:
        return {}
    newest = droid.revisions.get(number=droid.newest)
    same_design = newest.result.cost == submission.revision.result.cost and is_in_play(
        member, submission.revision, newest
    )
    return {"since": _changes(submission.revision, newest), "same_design": same_design}


def _changes(old: Revision, new: Revision) -> Diff:
    """Choices, lines and totals. The rest follows from those, and problems are in the checks."""
    return replace(diff((old.document, old.result), (new.document, new.result)), figures=[], problems=[])


def _last_looked_at(reader: Member, submission: Submission) -> Submission | None:
    """By this GM or, if they are new to the droid or it is the player reading, by any."""
    earlier = submission.earlier_and_later.filter(created__lt=submission.created).select_related("revision")
    earlier = earlier.order_by("-created")
    return earlier.filter(looks__member=reader).first() or earlier.filter(looks__isnull=False).first()
