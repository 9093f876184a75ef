"""A submission's life: sent, discussed, and decided or withdrawn."""

from typing import Any

from django.db import transaction
from django.shortcuts import get_object_or_404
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
    Status.REPLACED: "replaced",
}


@transaction.atomic
def submit(member: Member, droid_id: str, base: int, note: str, site: str) -> Submission:
    """`base` is the revision that the player was looking at. A submission that still waits is replaced."""
    newest = locked_newest(droid_id)
    droid = newest.droid
    sent = member.submissions.filter(droid=droid, note=note, revision__started_from=base)
    if first_click := sent.exclude(status__in=[Status.WITHDRAWN, Status.REPLACED]).first():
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
    again = member.submissions.filter(droid=droid).exists()
    withdraw_waiting(member, droid.submissions.all(), Status.REPLACED)
    droid.submissions.update(news_for_player=False, news_for_gms=False)
    revision = revise(droid_id, ruled, base, reason="Submitted for review")
    submission = member.submissions.create(campaign=member.campaign, droid=droid, revision=revision, note=note)
    _announce(member, "resubmitted" if again else "submitted", submission, site, private=again)
    return submission


@transaction.atomic
def close(actor: Member, submission: Submission, status: Status, text: str, site: str) -> None:
    """Decides or withdraws. A repeat changes nothing, and any other second word is refused."""
    locked_newest(submission.droid_id)
    waiting = Submission.objects.filter(id=submission.id, status=Status.PENDING)
    if not waiting.update(status=status, closed_by=actor, closed=timezone.now()):
        first = get_object_or_404(Submission.objects.select_related("closed_by"), id=submission.id)
        said = not text or first.comments.filter(author=actor, text=text).exists()
        if (first.closed_by, first.status) == (actor, status) and said:
            return
        who = first.closed_by.name if first.closed_by else "Someone"
        raise RefusedError(f"Nothing changed: {who} already {VERBS[Status(first.status)]} this submission.")
    if status != Status.WITHDRAWN:
        mark_read(actor, submission)
    if text:
        submission.comments.create(author=actor, text=text)
    _announce(actor, VERBS[status], submission, site, private=status != Status.APPROVED)
    Submission.objects.filter(id=submission.id).update(news_for_gms=False)
    if status == Status.WITHDRAWN:
        approval.put_back(submission.member, submission.droid_id)
        return
    if status == Status.APPROVED:
        Submission.objects.filter(id=submission.id).update(approved_terms=_terms_now(submission))
    approval.settle(submission, status)


@transaction.atomic
def comment(
    author: Member, submission: Submission, line: Line | None, text: str, site: str, after: int | None = None
) -> None:
    """`after` is the last comment that the author had seen, so the same words since then are a repeat."""
    locked_newest(submission.droid_id)
    key, label = (line.key, line.label) if line else ("", "")
    if submission.comments.filter(line_key=key, author=author, text=text, id__gt=after or 0).exists():
        return
    Comment.objects.create(submission=submission, author=author, line_key=key, line_label=label, text=text)
    tell(author, "commented on", submission, site)


@transaction.atomic
def waive(gm: Member, submission: Submission, mark: str, reason: str) -> None:
    locked_newest(submission.droid_id)
    flag = _flag(submission, mark)
    if flag.waiver is None:
        key, message, terms = flag.problem.key, flag.problem.message, _terms_now(submission)
        submission.waivers.create(author=gm, problem_key=key, terms=terms, message=message, reason=reason)
        record(gm, "waived a problem of", droid=submission.droid, detail=message, private_to=submission.member)
    elif (flag.waiver.author, flag.waiver.reason) != (gm, reason):
        raise RefusedError(f"Nothing changed: {flag.waiver.author.name} has already waived this.")


@transaction.atomic
def unwaive(gm: Member, submission: Submission, mark: str, seen: str) -> None:
    """`seen` is the id of the waiver that the GM read. One made since then stays."""
    locked_newest(submission.droid_id)
    flag = _flag(submission, mark)
    if flag.waiver and seen not in ("", str(flag.waiver.pk)):
        raise RefusedError(f"Nothing changed: {flag.waiver.author.name} has waived this again since.")
    if flag.waiver:
        Waiver.objects.filter(id__in=[waiver.pk for waiver in flag.waivers]).delete()
        message = flag.problem.message
        record(gm, "took back a waiver for", droid=submission.droid, detail=message, private_to=submission.member)


def _flag(submission: Submission, mark: str) -> Flag:
    if flag := next((flag for flag in flags_under_review(submission) if flag.mark == mark), None):
        return flag
    raise RefusedError("Nothing was waived: that problem has changed since you opened this page. Reload to see it.")


def flags_under_review(submission: Submission) -> list[Flag]:
    revision, member = submission.revision, submission.member
    return Checker(member.campaign, [member]).flags(member, revision.droid_id, revision.document, revision.result)


def _terms_now(submission: Submission) -> dict[str, Any]:
    return remembered(terms_of(submission.member, submission.droid.system_slug))


def _announce(actor: Member, verb: str, submission: Submission, site: str, *, private: bool) -> None:
    """Of a review, the other players read only its start and an approval."""
    record(actor, verb, droid=submission.droid, private_to=submission.member if private else None)
    tell(actor, verb, submission, site)
