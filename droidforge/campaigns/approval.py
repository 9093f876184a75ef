"""An approval belongs to one revision, and passes to later ones that add only to the record of play."""

from typing import Any

from droidforge.campaigns.flags import terms_problems
from droidforge.campaigns.log import record
from droidforge.campaigns.models import Approval, Member, Status, Submission
from droidforge.campaigns.roles import entry_of
from droidforge.campaigns.rolls import with_spends
from droidforge.campaigns.terms import terms_of
from droidforge.sheets.models import Revision
from droidforge.sheets.saving import locked_newest, revise
from rules.document import Document
from rules.homebrew import with_house_rules
from rules.marks import mark_of
from rules.play import log_of, logged, only_play_differs, rules_in_play
from rules.registry import SYSTEMS, evaluate
from rules.terms import Terms


def last_approval(member: Member, droid_id: str) -> Approval | None:
    approvals = Approval.objects.filter(submission__droid=droid_id, submission__member=member)
    return approvals.select_related("revision", "submission__revision").order_by("-revision__number").first()


def carry_over(revision: Revision, **kwargs: Any) -> None:
    if (entry := entry_of(revision.droid_id)) and (last := last_approval(entry.member, revision.droid_id)):
        _carry(entry.member, last, revision)


def catch_up(member: Member, droid_id: str) -> None:
    """For revisions saved while a submission waited, or while the droid was out of the campaign."""
    if last := last_approval(member, droid_id):
        later = Revision.objects.filter(droid=droid_id, number__gt=last.revision.number, approval=None)
        for revision in later.order_by("number"):
            last = _carry(member, last, revision) or last


def settle(submission: Submission, status: Status) -> None:
    """A GM's word on a revision replaces whatever it and later ones had from an earlier approval."""
    revision = submission.revision
    Approval.objects.filter(revision__droid=revision.droid_id, revision__number__gte=revision.number).delete()
    if status == Status.APPROVED:
        Approval.objects.create(revision=revision, submission=submission)
    catch_up(submission.member, revision.droid_id)


def put_back(member: Member, droid_id: str) -> None:
    """Submitting wrote today's rules into an approved droid. Once that is withdrawn, it has its own again."""
    newest, last = locked_newest(droid_id), last_approval(member, droid_id)
    latest = member.submissions.filter(droid=droid_id).order_by("created").last()
    if last is None or latest is None or latest.status != Status.WITHDRAWN or last.revision == newest:
        return
    terms = terms_of(member, newest.droid.system_slug)
    document = with_house_rules(newest.document, rules_in_play(last.revision.document, terms.house_rules or {}))
    if document != newest.document and _only_played(member, last.submission.revision.document, document):
        revise(droid_id, document, newest.number, reason="Went back to the rules that it was approved under")


def is_in_play(member: Member, built: Revision, revision: Revision) -> bool:
    return _only_played(member, built.document, revision.document)


def _only_played(member: Member, built: Document, later: Document) -> bool:
    """What a GM has spent on its rolls is the GM's own doing, and so no change of the player's."""
    rolls = list(member.rolls.all()) if SYSTEMS[built.system].dice else []
    return only_play_differs(with_spends(built, rolls), with_spends(later, rolls))


def _carry(member: Member, last: Approval, revision: Revision) -> Approval | None:
    if not _keeps(member, last, revision):
        return None
    slug, start = revision.document.system, len(log_of(last.submission.revision.document))
    since = logged(revision.result, slug)[start:]
    kept = _shared_start(log_of(last.revision.document)[start:], log_of(revision.document)[start:])
    for verb, entries in (("struck from the log of", last.since[kept:]), ("logged for", since[kept:])):
        if entries:
            record(member, verb, droid=revision.droid, detail="; ".join(entries))
    return Approval.objects.create(revision=revision, submission=last.submission, since=since)


def _keeps(member: Member, last: Approval, revision: Revision) -> bool:
    approved, standing = last.submission.revision, last.revision
    if revision.result.cost != approved.result.cost or not is_in_play(member, approved, revision):
        return False
    terms, house_rules = terms_of(member, revision.document.system), revision.document.as_json()["house_rules"]
    unchanged = revision.document.house_rules in (approved.document.house_rules, standing.document.house_rules)
    if not unchanged and house_rules != rules_in_play(standing.document, terms.house_rules or {}):
        return False
    turned_down = member.submissions.filter(
        droid=revision.droid_id, status__in=[Status.REJECTED, Status.CHANGES], revision__number__gt=approved.number
    )
    if any(is_in_play(member, each.revision, revision) for each in turned_down.select_related("revision")):
        return False
    # Against the last that kept the approval too, so that a ban made since does not reach back to an old purchase.
    return _problems(revision, terms) <= _problems(approved, terms) | _problems(standing, terms)


def _problems(revision: Revision, terms: Terms) -> set[str]:
    """A note is advice, and so is no new problem. Stored Results may differ in wording alone, so none is used."""
    document, result = revision.document, evaluate(revision.document)
    problems = (*result.problems, *terms_problems(document, result, terms))
    return {mark_of(problem, document) for problem in problems if problem.severity != "note"}


def _shared_start(first: list[Any], second: list[Any]) -> int:
    differing = (index for index, (one, other) in enumerate(zip(first, second, strict=False)) if one != other)
    return next(differing, min(len(first), len(second)))
