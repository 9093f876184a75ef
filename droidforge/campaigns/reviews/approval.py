"""Approvals. One belongs to a revision, and passes to later ones that change only play fields or the play log."""

from collections.abc import Iterable
from typing import Any

from django.db.models import QuerySet

from droidforge.campaigns.house_rules.terms import terms_of
from droidforge.campaigns.log import describe_changes, log_event
from droidforge.campaigns.models import Approval, Member, Status, Submission
from droidforge.campaigns.reviews.checker import Checker
from droidforge.campaigns.reviews.flags import TYPED_FIGURES
from droidforge.campaigns.rolls.records import with_spends
from droidforge.sheets.models import Revision
from droidforge.sheets.saving import lock_newest, revise
from rules.document import Document
from rules.registry import SYSTEMS
from rules.terms.approval import describe_log, log_of, only_play_differs, play_values, rules_in_play
from rules.terms.homebrew import with_house_rules
from rules.terms.problem_marks import mark_of


def last_approval(member: Member, droid_id: str) -> Approval | None:
    """Return the approval of the droid's latest revision that has one from this member's submissions."""
    approvals = Approval.objects.filter(submission__droid=droid_id, submission__member=member)
    return approvals.select_related("revision", "submission__revision").order_by("-revision__number").first()


def carry_over(member: Member, revision: Revision) -> None:
    """Pass the droid's last approval on to a new revision, if the revision keeps it."""
    if last := last_approval(member, revision.droid_id):
        _pass_approval(member, last, revision)


def carry_over_missed(member: Member, droid_id: str) -> None:
    """Pass the approval to revisions saved while a submission waited or the droid was out of the campaign."""
    if last := last_approval(member, droid_id):
        later = Revision.objects.filter(droid=droid_id, number__gt=last.revision.number, approval=None)
        for revision in later.order_by("number"):
            last = _pass_approval(member, last, revision) or last


def apply_decision(submission: Submission, status: Status) -> None:
    """Replace the approvals of the submitted revision and later ones with what the GM's decision gives."""
    revision = submission.revision
    Approval.objects.filter(revision__droid=revision.droid_id, revision__number__gte=revision.number).delete()
    if status == Status.APPROVED:
        Approval.objects.create(revision=revision, submission=submission)
    carry_over_missed(submission.member, revision.droid_id)


def is_superseded(submission: Submission) -> bool:
    """Say whether a later submission of this droid is approved, so that taking this one back would change nothing."""
    return submission.earlier_and_later.filter(created__gt=submission.created, status=Status.APPROVED).exists()


def refused_submissions(member: Member, approved: Revision) -> QuerySet[Submission]:
    """Return the droid's submissions after `approved` that a GM rejected, sent back or took back."""
    later = member.submissions.filter(droid=approved.droid_id, revision__number__gt=approved.number)
    return later.filter(status__in=[Status.REJECTED, Status.CHANGES, Status.REVOKED]).select_related("revision")


def has_new_flag(member: Member, revision: Revision, seen: Iterable[Revision]) -> bool:
    """Say whether a review of this revision would raise a flag that none of `seen` would.

    All are checked by today's engine and terms, so neither rewording nor a later ban makes an old flag new.
    """
    checker, rolls = Checker(member.campaign, [member]), list(member.rolls.all())

    def marks_of(each: Revision) -> dict[str, str]:
        document = with_spends(each.document, rolls)
        raised = checker.raised_problems(member, each.droid_id, document)
        return {mark_of(found, document): found.key for found in raised}

    new = marks_of(revision)
    for earlier in set(seen) if new else ():
        known = marks_of(earlier)
        # An earned level moves a total that has an approved typed bonus in it. What play adds is noted by itself.
        itemised = SYSTEMS[revision.document.system].review_problems and has_same_design(member, earlier, revision)
        totals = {key for key in known.values() if itemised and key.startswith(TYPED_FIGURES)}
        new = {mark: key for mark, key in new.items() if mark not in known and key not in totals}
    return bool(new)


def restore_approved_rules(member: Member, droid_id: str) -> None:
    """After a withdrawal, save the droid with its approved house rules, which submitting had replaced."""
    newest, last = lock_newest(droid_id), last_approval(member, droid_id)
    latest = member.submissions.filter(droid=droid_id).order_by("created").last()
    if last is None or latest is None or latest.status != Status.WITHDRAWN or last.revision == newest:
        return
    terms = terms_of(member, newest.droid.system_slug)
    document = with_house_rules(newest.document, rules_in_play(last.revision.document, terms.house_rules or {}))
    if document != newest.document and _only_play_differs(member, last.submission.revision.document, document):
        revise(droid_id, document, newest.number, reason="Went back to the rules that it was approved under")


def has_same_design(member: Member, built: Revision, revision: Revision) -> bool:
    """Say whether `revision` differs from `built` only in play fields and new play log entries."""
    return _only_play_differs(member, built.document, revision.document)


def _only_play_differs(member: Member, built: Document, later: Document) -> bool:
    """Compare two Documents with the GM's spends written into both, since those are no change of the player's."""
    rolls = list(member.rolls.all()) if SYSTEMS[built.system].dice else []
    return only_play_differs(with_spends(built, rolls), with_spends(later, rolls))


def _pass_approval(member: Member, last: Approval, revision: Revision) -> Approval | None:
    """Approve a revision that keeps the last approval, and log what it adds. Otherwise return None."""
    if not _keeps_approval(member, last, revision):
        return None
    slug, start = revision.document.system, len(log_of(last.submission.revision.document))
    since = describe_log(revision.result, slug)[start:]
    kept = _common_prefix_length(log_of(last.revision.document)[start:], log_of(revision.document)[start:])
    struck = last.since[kept : len(log_of(last.revision.document)) - start]
    for verb, entries in (("struck from the log of", struck), ("logged for", since[kept:])):
        if entries:
            log_event(member, verb, droid=revision.droid, detail="; ".join(entries))
    if changes := _play_changes(last.revision, revision):
        log_event(member, "changed", droid=revision.droid, detail=changes)
    since += filter(None, [_play_changes(last.submission.revision, revision)])
    return Approval.objects.create(revision=revision, submission=last.submission, since=since)


def _play_changes(old: Revision, new: Revision) -> str:
    """Return in words how the fields that play may change, such as group size, differ."""
    before = play_values(old.document)
    return describe_changes((label, before[label], value) for label, value in play_values(new.document).items())


def _keeps_approval(member: Member, last: Approval, revision: Revision) -> bool:
    """Say whether the revision has the approved design, cost and rules, and nothing refused or newly flagged."""
    approved, standing = last.submission.revision, last.revision
    if revision.result.cost != approved.result.cost or not has_same_design(member, approved, revision):
        return False
    terms, house_rules = terms_of(member, revision.document.system), revision.document.as_json()["house_rules"]
    unchanged = revision.document.house_rules in (approved.document.house_rules, standing.document.house_rules)
    if not unchanged and house_rules != rules_in_play(standing.document, terms.house_rules or {}):
        return False
    if any(has_same_design(member, each.revision, revision) for each in refused_submissions(member, approved)):
        return False
    # Against the last that kept the approval too, so that a ban made since does not reach back to an old purchase.
    return not has_new_flag(member, revision, [approved, standing])


def _common_prefix_length(first: list[Any], second: list[Any]) -> int:
    differing = (index for index, (one, other) in enumerate(zip(first, second, strict=False)) if one != other)
    return next(differing, min(len(first), len(second)))
