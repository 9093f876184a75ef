"""The party: each droid with its figures and where it stands."""

from collections.abc import Iterable
from dataclasses import dataclass

from django.db.models import Exists, F, OuterRef, Q, QuerySet, Subquery

from droidforge.campaigns.flags import game_problems, terms_problems
from droidforge.campaigns.models import Approval, Entry, Member, Status, Submission, Turn
from droidforge.campaigns.opening import opened
from droidforge.campaigns.roles import live_entries
from droidforge.campaigns.ruled import ruled
from droidforge.campaigns.terms import CampaignRules
from droidforge.sheets.models import Revision
from rules.marks import mark_of
from rules.terms import Terms


@dataclass(frozen=True)
class Place:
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
        if not self.reads_review:
            return Status.APPROVED if self.approved else "unapproved"
        status = self.submission.status if self.submission else Status.WITHDRAWN
        if self.approved and status != Status.PENDING:
            return Status.APPROVED
        if status == Status.APPROVED:
            return "changed"
        return "draft" if status == Status.WITHDRAWN else status


def entries_for(viewer: Member) -> QuerySet[Entry]:
    entries = live_entries().filter(member__campaign=viewer.campaign_id, droid__deleted=None)
    newest_first = Submission.objects.filter(droid=OuterRef("droid"), member=OuterRef("member")).order_by("-created")
    entries = entries.select_related("droid").annotate(
        last_submission=Subquery(newest_first.values("id")[:1]),
        awaits_gm=Exists(Turn.objects.filter(droid=OuterRef("droid"), roll__spent_by=None)),
    )
    return (entries if viewer.is_gm else entries.filter(Q(on_roster=True) | Q(member=viewer))).order_by(
        "-on_roster", "created"
    )


def places(viewer: Member, entries: Iterable[Entry]) -> list[Place]:
    entries = list(entries)
    droid_ids = [entry.droid_id for entry in entries]
    revisions = opened(Revision.objects.filter(droid__in=droid_ids, number=F("droid__newest")), droid_ids)
    of_newest = Approval.objects.filter(revision__droid__in=droid_ids, revision__number=F("revision__droid__newest"))
    approvals = {each.submission.droid_id: each.submission for each in of_newest.select_related("submission")}
    last_ids = [entry.last_submission for entry in entries]  # type: ignore[attr-defined]
    submissions = {each.droid_id: each for each in Submission.objects.filter(id__in=last_ids)}
    rules = CampaignRules(viewer.campaign)

    def place(entry: Entry) -> Place:
        revision, approval = revisions.get(entry.droid_id), approvals.get(entry.droid_id)
        approved, differs = approval is not None and approval.member_id == entry.member_id, False
        if revision and approval and approved and viewer.is_gm:
            differs = _would_differ(revision, entry.member, rules, Terms(**approval.approved_terms))
        reads_review = viewer.is_gm or entry.member_id == viewer.id
        return Place(entry, revision, approved, submissions.get(entry.droid_id), differs, reads_review)

    return [place(entry) for entry in entries]


def _would_differ(revision: Revision, member: Member, rules: CampaignRules, then: Terms) -> bool:
    """`then` is what it was held to when it was approved."""
    terms = rules.terms(member, revision.droid.system_slug)
    now = ruled(revision, terms)
    if now.changes_figures:
        return True
    accepted = {mark_of(problem, now.document) for problem in terms_problems(now.document, now.result, then)}
    raised = [*game_problems(now.document, rules.campaign), *terms_problems(now.document, now.result, terms)]
    return any(mark_of(problem, now.document) not in accepted for problem in raised)
