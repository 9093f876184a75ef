"""What the builder is told about the campaign that a droid is for."""

from dataclasses import replace

from django.http import HttpRequest

from droidforge.accounts.visitors import owner_of
from droidforge.builder.terms import CampaignTerms
from droidforge.campaigns.approval import is_in_play, last_approval
from droidforge.campaigns.checker import Checker
from droidforge.campaigns.models import Member, SpendRevision, Status
from droidforge.campaigns.roles import entry_of, seats_of
from droidforge.campaigns.rolls import decided_spends
from droidforge.campaigns.terms import terms_of
from droidforge.sheets.models import Revision
from rules.play import rules_in_play
from rules.system import AnySystem


def builder_terms(
    request: HttpRequest, system: AnySystem, revision: Revision | None, campaign: str
) -> CampaignTerms | None:
    if revision:
        entry = entry_of(revision.droid_id)
        return _for_droid(entry.member, revision) if entry else None
    member = seats_of(owner_of(request)).filter(campaign=campaign).first()
    return _for_new_droid(member, system) if member and system in member.campaign.systems else None


def _for_new_droid(member: Member, system: AnySystem) -> CampaignTerms:
    spends = decided_spends(member) if system.dice else {}
    return CampaignTerms(member.campaign_id, member.campaign.name, system.slug, terms_of(member, system.slug), spends)


def _for_droid(member: Member, newest: Revision) -> CampaignTerms:
    waived = Checker(member.campaign, [member]).waivers(member, newest.droid_id)
    given = replace(_for_new_droid(member, newest.droid.system), waived=list(waived))
    if built := _design_in_play(member, newest):
        # An approval stands when the rules change, so logging an adventure must not reprice the droid.
        house_rules = rules_in_play(built.document, given.terms.house_rules or {})
        given = replace(given, terms=replace(given.terms, house_rules=house_rules))
    if given.gm_spends:
        by_gms = SpendRevision.objects.filter(revision__droid=newest.droid_id).values_list(
            "revision__number", flat=True
        )
        given = replace(given, gm_revisions=list(by_gms))
    return given


def _design_in_play(member: Member, newest: Revision) -> Revision | None:
    """The revision, waiting or approved, whose design the droid still has."""
    waiting = member.submissions.filter(droid=newest.droid_id, status=Status.PENDING).first()
    if waiting and is_in_play(member, waiting.revision, newest):
        return waiting.revision
    last = last_approval(member, newest.droid_id)
    return last.revision if last and is_in_play(member, last.submission.revision, newest) else None
