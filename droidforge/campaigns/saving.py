"""What campaigns do when a droid is built or saved."""

from dataclasses import replace

from django.http import HttpRequest

from droidforge.accounts.visitors import owner_of
from droidforge.builder import games
from droidforge.campaigns.house_rules.terms import terms_of
from droidforge.campaigns.models import Member, SpendRevision, Status
from droidforge.campaigns.permissions import entry_of, live_entries, member_in, seats_of
from droidforge.campaigns.reviews.approval import carry_over, has_same_design, last_approval
from droidforge.campaigns.reviews.automatic import discard_automatic_submission, update_automatic_submission
from droidforge.campaigns.reviews.checker import Checker
from droidforge.campaigns.rolls.records import decided_spends, store_roll, update_turns, with_spends
from droidforge.campaigns.roster.entries import enter
from droidforge.sheets.models import Droid, Revision
from droidforge.sheets.terms import CampaignTerms
from droidforge.ui import site_of
from rules.dice.rolls import Record
from rules.document import Document
from rules.system import AnySystem
from rules.terms.approval import rules_in_play


class CampaignSaveHooks:
    """The campaigns' part of `SaveHooks`."""

    def find_terms(
        self, request: HttpRequest, system: AnySystem, revision: Revision | None, campaign_id: str
    ) -> CampaignTerms | None:
        if revision:
            entry = entry_of(revision.droid_id)
            return _for_droid(entry.member, revision) if entry else None
        member = seats_of(owner_of(request)).filter(campaign=campaign_id).first() if campaign_id else None
        return _for_new_droid(member, system) if member and system in member.campaign.systems else None

    def check(self, droid: Droid, document: Document) -> None:
        games.vet_save(droid, document)

    def amend(self, droid: Droid, document: Document) -> Document:
        """Write in the GM's spends at every save, so that neither a stale tab nor the API can erase them."""
        if droid.system.dice and (entry := entry_of(droid.id)):
            return with_spends(document, list(entry.member.rolls.all()))
        return document

    def after_revise(self, revision: Revision) -> None:
        if entry := entry_of(revision.droid_id):
            carry_over(entry.member, revision)
            update_automatic_submission(entry.member, revision.droid_id)
        update_turns(revision)

    def enter_droid(self, request: HttpRequest, revision: Revision, campaign_id: str) -> None:
        enter(member_in(request, campaign_id), revision, "started")
        update_turns(revision)

    def record_roll(self, request: HttpRequest, revision: Revision, roll_id: str, record: Record) -> None:
        member = live_entries().get(droid=revision.droid_id).member
        store_roll(member, revision, roll_id, record, site_of(request))
        # The save judged this revision before its roll was on record, so judge it again.
        discard_automatic_submission(revision)
        update_automatic_submission(member, revision.droid_id)


def _for_new_droid(member: Member, system: AnySystem) -> CampaignTerms:
    """Return the Terms for building a new droid in the member's campaign."""
    spends = decided_spends(member) if system.dice else {}
    terms = replace(terms_of(member, system.slug), for_player=not member.is_gm)
    return CampaignTerms(member.campaign_id, member.campaign.name, system.slug, terms, spends)


def _for_droid(member: Member, newest: Revision) -> CampaignTerms:
    """Return the Terms for editing a saved droid, with its waivers and the revisions that hold a GM's spends."""
    waived = Checker(member.campaign, [member]).waivers(member, newest.droid_id)
    given = replace(_for_new_droid(member, newest.droid.system), waived=list(waived))
    if built := design_in_play(member, newest):
        # An approval stands when the rules change, so logging an adventure must not reprice the droid.
        house_rules = rules_in_play(built.document, given.terms.house_rules or {})
        given = replace(given, terms=replace(given.terms, house_rules=house_rules))
    if given.gm_spends:
        by_gms = SpendRevision.objects.filter(revision__droid=newest.droid_id)
        given = replace(given, gm_revisions=list(by_gms.values_list("revision__number", flat=True)))
    return given


def design_in_play(member: Member, newest: Revision) -> Revision | None:
    """Return the waiting or approved revision whose design the droid still has."""
    waiting = member.submissions.filter(droid=newest.droid_id, status=Status.PENDING).first()
    if waiting and has_same_design(member, waiting.revision, newest):
        return waiting.revision
    last = last_approval(member, newest.droid_id)
    return last.revision if last and has_same_design(member, last.submission.revision, newest) else None
