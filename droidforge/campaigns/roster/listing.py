"""The roster's rows: each droid with its newest revision and its status."""

from collections.abc import Iterable
from dataclasses import dataclass

from django.db.models import Exists, F, OuterRef, Q, QuerySet, Subquery

from droidforge.campaigns.house_rules.repricing import reprice
from droidforge.campaigns.house_rules.terms import CampaignRules
from droidforge.campaigns.models import Approval, Entry, Member, Status, Submission, Turn
from droidforge.campaigns.permissions import live_entries
from droidforge.campaigns.reviews.flags import game_problems, terms_problems
from droidforge.sheets.models import Revision
from droidforge.sheets.stored_size import load_revisions
from rules.terms.checks import Terms
from rules.terms.problem_marks import mark_of


@dataclass(frozen=True)
class RosterRow:
    entry: Entry
    # None once the page has opened all that it has room for.
    revision: Revision | None
    approved: bool
    submission: Submission | None
    # For a GM: it is approved, and the campaign's present rules would price or judge it otherwise.
    would_differ: bool
    # Other players are told only whether it is approved.
    reads_review: bool

    @property
    def status(self) -> str:
        """Return the status to show: a submission's, or "draft", "changed" or "unapproved"."""
        if not self.reads_review:
            return Status.APPROVED if self.approved else "unapproved"
        status = self.submission.status if self.submission else Status.WITHDRAWN
        if self.approved and status != Status.PENDING:
            return Status.APPROVED
        if status == Status.APPROVED:
            return "changed"
        return "draft" if status == Status.WITHDRAWN else status

    @property
    def review(self) -> Submission | None:
        """Return the submission of the droid's newest revision, unless it was withdrawn."""
        last, newest = self.submission, self.revision
        return last if last and newest and last.revision_id == newest.pk and self.status != "draft" else None


def entries_for(viewer: Member) -> QuerySet[Entry]:
    """Return the campaign's entries that this member may see, each with the id of its last submission."""
    entries = live_entries().filter(member__campaign=viewer.campaign_id, droid__deleted=None)
    newest_first = Submission.objects.filter(droid=OuterRef("droid"), member=OuterRef("member")).order_by("-created")
    # An automatic submission that ended unanswered says nothing of where the droid stands.
    newest_first = newest_first.exclude(automatic=True, status__in=[Status.WITHDRAWN, Status.REPLACED])
    entries = entries.select_related("droid").annotate(
        last_submission=Subquery(newest_first.values("id")[:1]),
        awaits_gm=Exists(Turn.objects.filter(droid=OuterRef("droid"), roll__spent_by=None)),
    )
    visible = entries if viewer.is_gm else entries.filter(Q(on_roster=True) | Q(member=viewer))
    return visible.order_by("-on_roster", "created")


def roster_rows(viewer: Member, entries: Iterable[Entry]) -> list[RosterRow]:
    """Return a row for each entry, in a fixed number of queries."""
    entries = list(entries)
    droid_ids = [entry.droid_id for entry in entries]
    revisions = load_revisions(Revision.objects.filter(droid__in=droid_ids, number=F("droid__newest")), droid_ids)
    of_newest = Approval.objects.filter(revision__droid__in=droid_ids, revision__number=F("revision__droid__newest"))
    approvals = {each.submission.droid_id: each.submission for each in of_newest.select_related("submission")}
    last_ids = [entry.last_submission for entry in entries]  # type: ignore[attr-defined]
    submissions = {each.droid_id: each for each in Submission.objects.filter(id__in=last_ids)}
    rules = CampaignRules(viewer.campaign)

    def place(entry: Entry) -> RosterRow:
        revision, approval = revisions.get(entry.droid_id), approvals.get(entry.droid_id)
        approved, differs = approval is not None and approval.member_id == entry.member_id, False
        if revision and approval and approved and viewer.is_gm:
            differs = _would_differ(revision, entry.member, rules, Terms(**approval.approved_terms))
        reads_review = viewer.is_gm or entry.member_id == viewer.id
        return RosterRow(entry, revision, approved, submissions.get(entry.droid_id), differs, reads_review)

    return [place(entry) for entry in entries]


def _would_differ(revision: Revision, member: Member, rules: CampaignRules, then: Terms) -> bool:
    """Say whether today's rules change its figures, or raise a problem that those of its approval, `then`, did not."""
    terms = rules.terms(member, revision.droid.system_slug)
    now = reprice(revision, terms)
    if now.changes_figures:
        return True
    accepted = {mark_of(problem, now.document) for problem in terms_problems(now.document, now.result, then)}
    raised = [*game_problems(now.document, rules.campaign), *terms_problems(now.document, now.result, terms)]
    return any(mark_of(problem, now.document) not in accepted for problem in raised)
