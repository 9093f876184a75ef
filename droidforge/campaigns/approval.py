"""An approval belongs to one revision, and passes to later ones that add only to the record of play."""

from collections.abc import Iterable
from typing import Any

from droidforge.campaigns.flags import mark_of
from droidforge.campaigns.log import record
from droidforge.campaigns.models import Approval, Submission
from droidforge.campaigns.roles import live_entries
from droidforge.campaigns.terms import terms_of
from droidforge.sheets.models import Revision
from rules.document import Document
from rules.edits import Edit, edited, part_at
from rules.system import AnySystem
from rules.terms import Terms, check


def grant(submission: Submission) -> None:
    """The player may have gone on playing while the submission waited."""
    last = Approval.objects.create(revision=submission.revision, submission=submission)
    for revision in submission.droid.revisions.filter(number__gt=submission.revision.number).order_by("number"):
        Approval.objects.filter(revision=revision).delete()
        last = _carry(last, revision) or last


def carry_over(revision: Revision, **kwargs: Any) -> None:
    if entry := live_entries().filter(droid=revision.droid_id).first():
        approvals = Approval.objects.filter(submission__droid=revision.droid_id, submission__member=entry.member)
        related = approvals.select_related("revision", "submission__revision", "submission__member__campaign")
        if last := related.order_by("-revision__number").first():
            _carry(last, revision)


def _carry(last: Approval, revision: Revision) -> Approval | None:
    submission, system = last.submission, revision.droid.system
    approved, terms = submission.revision, terms_of(submission.member, system.slug)
    # Against the last that kept the approval too, so that a ban made since does not reach back to an old purchase.
    known = _problem_marks(approved, terms) | _problem_marks(last.revision, terms)
    sanctioned = [last.revision.document.as_json()["house_rules"], terms.house_rules or {}]
    if (
        not _only_play_differs(approved.document, revision.document, system, sanctioned)
        or revision.result.cost != approved.result.cost
        or _problem_marks(revision, terms) - known
    ):
        return None
    since = _logged(revision, system)[len(_logged(approved, system)) :]
    kept = _shared_start(last.since, since)
    for verb, entries in (("struck from the log of", last.since[kept:]), ("logged for", since[kept:])):
        if entries:
            record(submission.member, verb, droid=revision.droid, detail="; ".join(entries))
    return Approval.objects.create(revision=revision, submission=submission, since=since)


def _only_play_differs(old: Document, new: Document, system: AnySystem, sanctioned: list[dict[str, Any]]) -> bool:
    before, after = old.as_json(), new.as_json()
    free = ("name", "notes", "budget", "house_rules.homebrew", *system.play_fields)
    undone = [Edit("set", path, part_at(before, path)) for path in free]
    if system.play_log:
        length = len(part_at(before, system.play_log))
        undone.append(Edit("set", system.play_log, part_at(after, system.play_log)[:length]))
    # The campaign's newer homebrew may join, so that it can be bought in play.
    had, has = _homebrew([before["house_rules"]]), _homebrew([after["house_rules"]])
    allowed = [*had, *_homebrew(sanctioned)]
    return edited(after, undone) == before and all(row in has for row in had) and all(row in allowed for row in has)


def _homebrew(house_rules: Iterable[dict[str, Any]]) -> list[tuple[str, dict[str, Any]]]:
    return [(table, row) for each in house_rules for table, rows in each.get("homebrew", {}).items() for row in rows]


def _problem_marks(revision: Revision, terms: Terms) -> set[str]:
    """A note is advice, and so is no new problem."""
    document, result = revision.document, revision.result
    problems = (*result.problems, *check(document, result, terms))
    return {mark_of(problem, document) for problem in problems if problem.severity != "note"}


def _logged(revision: Revision, system: AnySystem) -> list[str]:
    return list(revision.result.details[system.play_log.rpartition(".")[2]]) if system.play_log else []


def _shared_start(first: list[str], second: list[str]) -> int:
    differing = (index for index, (one, other) in enumerate(zip(first, second, strict=False)) if one != other)
    return next(differing, min(len(first), len(second)))
