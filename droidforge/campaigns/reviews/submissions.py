"""The writes to a submission: sending, commenting, waiving, deciding and withdrawing."""

from typing import Any

from django.db import transaction
from django.shortcuts import get_object_or_404
from django.utils import timezone

from droidforge.campaigns.badges import mark_read
from droidforge.campaigns.errors import CLOSED, RefusedError
from droidforge.campaigns.house_rules.terms import terms_as_json, terms_of
from droidforge.campaigns.log import log_event
from droidforge.campaigns.members.membership import lock_seat
from droidforge.campaigns.models import Comment, Member, Status, Submission, Waiver
from droidforge.campaigns.notifications import notify, notify_of_comment
from droidforge.campaigns.permissions import entry_of, has_gm
from droidforge.campaigns.reviews import approval
from droidforge.campaigns.reviews.automatic import discard_automatic_submission, update_automatic_submission
from droidforge.campaigns.reviews.checker import Checker
from droidforge.campaigns.reviews.flags import Flag
from droidforge.campaigns.roster.entries import IN_ANOTHER_CAMPAIGN, enter, withdraw_waiting
from droidforge.notices.models import Topic
from droidforge.sheets.saving import lock_newest, revise
from rules.result import Line
from rules.terms.checks import apply_terms

VERBS = {
    Status.APPROVED: "approved",
    Status.CHANGES: "asked for changes to",
    Status.REJECTED: "rejected",
    Status.WITHDRAWN: "withdrew",
    Status.REPLACED: "replaced",
    Status.REVOKED: "took back the approval of",
}
TOPICS = {Status.APPROVED: Topic.APPROVALS} | dict.fromkeys(
    [Status.CHANGES, Status.REJECTED, Status.REVOKED], Topic.ANSWERS
)


@transaction.atomic
def submit(member: Member, droid_id: str, base: int, note: str, site: str) -> Submission:
    """Send the droid for review, in place of any submission that waits. A droid in no campaign joins the member's.

    `base` is the revision that the player saw.
    """
    lock_seat(member)
    newest = lock_newest(droid_id)
    droid = newest.droid
    sent = member.submissions.filter(droid=droid, note=note, automatic=False, revision__started_from=base)
    if first_click := sent.exclude(status__in=[Status.WITHDRAWN, Status.REPLACED]).first():
        return first_click
    if (entry := entry_of(droid_id)) and entry.member != member:
        raise RefusedError(IN_ANOTHER_CAMPAIGN)
    if not has_gm(member.campaign_id):
        raise RefusedError(CLOSED)
    if newest.number != base:
        raise RefusedError("This droid was saved again since you opened this page. Look it over, then submit.")
    if droid.system not in member.campaign.systems:
        raise RefusedError(f"This campaign does not use {droid.system.game} now.")
    if entry is None:
        enter(member, newest, "brought in")
        approval.carry_over_missed(member, droid_id)
    ruled = apply_terms(newest.document, terms_of(member, droid.system_slug))
    again = member.submissions.filter(droid=droid).exists()
    revision = revise(droid_id, ruled, base, reason="Submitted for review")
    discard_automatic_submission(revision)
    withdraw_waiting(member, droid.submissions.all(), Status.REPLACED)
    droid.submissions.update(news_for_player=False, news_for_gms=False)
    submission = member.submissions.create(campaign=member.campaign, droid=droid, revision=revision, note=note)
    _announce(member, "resubmitted" if again else "submitted", submission, site, Topic.SUBMISSIONS, private=again)
    return submission


@transaction.atomic
def close(actor: Member, submission: Submission, status: Status, text: str, site: str) -> None:
    """Decide, withdraw or take back an approval. A repeat changes nothing; a different second one is refused."""
    lock_newest(submission.droid_id)
    if status == Status.REVOKED and submission.status == Status.APPROVED and approval.is_superseded(submission):
        raise RefusedError("Nothing changed: a newer submission of this droid is approved. Take that approval back.")
    expected = Status.APPROVED if status == Status.REVOKED else Status.PENDING
    if not Submission.objects.filter(id=submission.id, status=expected).update(
        status=status, closed_by=actor, closed=timezone.now()
    ):
        first = get_object_or_404(Submission.objects.select_related("closed_by"), id=submission.id)
        said = not text or first.comments.filter(author=actor, text=text).exists()
        if (first.closed_by, first.status) == (actor, status) and said:
            return
        if first.pending:
            raise RefusedError("Nothing changed: this submission has not been approved.")
        who = first.closed_by.name if first.closed_by else "Someone"
        raise RefusedError(f"Nothing changed: {who} already {VERBS[Status(first.status)]} this submission.")
    if status != Status.WITHDRAWN:
        mark_read(actor, submission)
    if text:
        submission.comments.create(author=actor, text=text)
    _announce(actor, VERBS[status], submission, site, TOPICS.get(status), private=status != Status.APPROVED)
    Submission.objects.filter(id=submission.id).update(news_for_gms=False)
    if status == Status.APPROVED:
        Submission.objects.filter(id=submission.id).update(approved_terms=_terms_now(submission))
    _apply_status(submission, status)


def _apply_status(submission: Submission, status: Status) -> None:
    """Bring the droid's approvals and its place in the queue into line with a submission's new status."""
    member, droid_id = submission.member, submission.droid_id
    if status == Status.WITHDRAWN:
        approval.restore_approved_rules(member, droid_id)
    elif status == Status.REVOKED:
        submission.approvals.all().delete()
        approval.carry_over_missed(member, droid_id)
    else:
        approval.apply_decision(submission, status)
    if (entry := entry_of(droid_id)) and entry.member == member:
        update_automatic_submission(member, droid_id)
    if Submission.objects.filter(id=submission.id, status=Status.PENDING).exists():
        raise RefusedError(
            "This droid has gained a flag since its approval, so it stays in the queue. "
            "To withdraw it, edit the droid and take that change back."
        )


@transaction.atomic
def comment(
    author: Member, submission: Submission, line: Line | None, text: str, site: str, after: int | None = None
) -> None:
    """Add a comment. `after` is the last one that the author had seen, so the same words since then are a repeat."""
    lock_newest(submission.droid_id)
    key, label = (line.key, line.label) if line else ("", "")
    if submission.comments.filter(line_key=key, author=author, text=text, id__gt=after or 0).exists():
        return
    Comment.objects.create(submission=submission, author=author, line_key=key, line_label=label, text=text)
    notify_of_comment(author, submission, site)


@transaction.atomic
def waive(gm: Member, submission: Submission, mark: str, reason: str) -> None:
    """Record that the GM accepts the problem whose digest is `mark`. A repeat changes nothing."""
    lock_newest(submission.droid_id)
    flag = _find_flag(submission, mark)
    if flag.waiver is None:
        key, message, terms = flag.problem.key, flag.problem.message, _terms_now(submission)
        submission.waivers.create(author=gm, problem_key=key, terms=terms, message=message, reason=reason)
        log_event(gm, "waived a problem of", droid=submission.droid, detail=message, private_to=submission.member)
    elif (flag.waiver.author, flag.waiver.reason) != (gm, reason):
        raise RefusedError(f"Nothing changed: {flag.waiver.author.name} has already waived this.")


@transaction.atomic
def take_back_waiver(gm: Member, submission: Submission, mark: str, seen: str) -> None:
    """Delete a flag's waivers. `seen` is the id of the one that the GM read; one made since then stays."""
    lock_newest(submission.droid_id)
    flag = _find_flag(submission, mark)
    if flag.waiver and seen not in ("", str(flag.waiver.pk)):
        raise RefusedError(f"Nothing changed: {flag.waiver.author.name} has waived this again since.")
    if flag.waiver:
        Waiver.objects.filter(id__in=[waiver.pk for waiver in flag.waivers]).delete()
        message = flag.problem.message
        log_event(gm, "took back a waiver for", droid=submission.droid, detail=message, private_to=submission.member)


def _find_flag(submission: Submission, mark: str) -> Flag:
    revision, member = submission.revision, submission.member
    for flag in Checker(member.campaign, [member]).flags(member, revision.droid_id, revision.document, revision.result):
        if flag.mark == mark:
            return flag
    raise RefusedError("Nothing was waived: that problem has changed since you opened this page. Reload to see it.")


def _terms_now(submission: Submission) -> dict[str, Any]:
    return terms_as_json(terms_of(submission.member, submission.droid.system_slug))


def _announce(
    actor: Member, verb: str, submission: Submission, site: str, topic: Topic | None, *, private: bool
) -> None:
    """Log what was done to a submission, and notify its player or the GMs."""
    log_event(actor, verb, droid=submission.droid, private_to=submission.member if private else None)
    notify(actor, verb, submission, site, topic)
