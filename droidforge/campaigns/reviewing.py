"""A submission's life: sent, discussed, and decided or withdrawn."""

from typing import Any

from django.db import transaction
from django.utils import timezone

from droidforge.campaigns import approval
from droidforge.campaigns.checker import Checker
from droidforge.campaigns.entries import withdraw_waiting
from droidforge.campaigns.flags import Flag
from droidforge.campaigns.log import record
from droidforge.campaigns.models import Comment, Member, Status, Submission, Waiver
from droidforge.campaigns.news import mark_read, tell
from droidforge.campaigns.refusal import CLOSED, RefusedError
from droidforge.campaigns.roles import entry_of, has_gm
from droidforge.campaigns.terms import remembered, terms_of
from droidforge.sheets.saving import locked_newest, revise
from rules.result import Line
from rules.terms import under_terms

VERBS = {
    Status.APPROVED: "approved",
    Status.CHANGES: "asked for changes to",
    Status.REJECTED: "rejected",
    Status.WITHDRAWN: "withdrew",
}


@transaction.atomic
def submit(member: Member, droid_id: str, base: int, note: str, site: str) -> Submission:
    """`base` is the revision that the player was looking at. A submission that still waits is replaced."""
    newest = locked_newest(droid_id)
    droid = newest.droid
    waiting = droid.submissions.filter(status=Status.PENDING)
    if first_click := waiting.filter(member=member, note=note, revision=newest, revision__started_from=base).first():
        return first_click
    if not (entry := entry_of(droid_id)) or entry.member != member:
        raise RefusedError("This droid is no longer in the campaign.")
    if not has_gm(member.campaign_id):
        raise RefusedError(CLOSED)
    if newest.number != base:
        raise RefusedError("This droid was saved again since you opened this page. Look it over, then submit.")
    if droid.system not in member.campaign.systems:
        raise RefusedError(f"This campaign does not use {droid.system.game} now.")
    ruled = under_terms(newest.document, terms_of(member, droid.system_slug))
    withdraw_waiting(member, waiting)
    droid.submissions.update(news_for_player=False, news_for_gms=False)
    revision = revise(droid_id, ruled, base, reason="Submitted for review")
    submission = member.submissions.create(campaign=member.campaign, droid=droid, revision=revision, note=note)
    _announce(member, "submitted", submission, site)
    return submission


@transaction.atomic
def close(actor: Member, submission: Submission, status: Status, text: str, site: str) -> None:
    """Decides or withdraws. Of two at once, the second is refused."""
    locked_newest(submission.droid_id)
    waiting = Submission.objects.filter(id=submission.id, status=Status.PENDING)
    if not waiting.update(status=status, closed_by=actor, closed=timezone.now()):
        first = Submission.objects.select_related("closed_by").get(id=submission.id)
        who = first.closed_by.name if first.closed_by else "Someone"
        raise RefusedError(f"Nothing changed: {who} already {VERBS[Status(first.status)]} this submission.")
    if status != Status.WITHDRAWN:
        mark_read(actor, submission)
    if text:
        submission.comments.create(author=actor, text=text)
    _announce(actor, VERBS[status], submission, site)
    if status == Status.WITHDRAWN:
        Submission.objects.filter(id=submission.id).update(news_for_gms=False)
        return
    if status == Status.APPROVED:
        Submission.objects.filter(id=submission.id).update(approved_terms=_terms_now(submission))
    approval.settle(submission, status)


@transaction.atomic
def comment(author: Member, submission: Submission, line: Line | None, text: str, site: str) -> None:
    locked_newest(submission.droid_id)
    key, label = (line.key, line.label) if line else ("", "")
    last = submission.comments.filter(line_key=key).order_by("id").last()
    if last and (last.author_id, last.text) == (author.id, text):
        return  # A double click.
    Comment.objects.create(submission=submission, author=author, line_key=key, line_label=label, text=text)
    tell(author, "commented on", submission, site)


@transaction.atomic
def waive(gm: Member, submission: Submission, flag: Flag, reason: str) -> None:
    locked_newest(submission.droid_id)
    unwaive(submission, flag)
    problem, terms = flag.problem, _terms_now(submission)
    submission.waivers.create(author=gm, problem_key=problem.key, terms=terms, message=problem.message, reason=reason)


def unwaive(submission: Submission, flag: Flag) -> None:
    Waiver.objects.filter(id__in=[waiver.pk for waiver in flag.waivers]).delete()


def flags_under_review(submission: Submission) -> list[Flag]:
    revision, member = submission.revision, submission.member
    return Checker(member.campaign, [member]).flags(member, revision.droid_id, revision.document, revision.result)


def _terms_now(submission: Submission) -> dict[str, Any]:
    return remembered(terms_of(submission.member, submission.droid.system_slug))


def _announce(actor: Member, verb: str, submission: Submission, site: str) -> None:
    record(actor, verb, droid=submission.droid)
    tell(actor, verb, submission, site)
