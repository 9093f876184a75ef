"""What a campaign holds a member's droid to."""

from dataclasses import replace
from typing import Any

from django.http import HttpRequest

from droidforge.accounts.visitors import owner_of
from droidforge.builder.terms import CampaignTerms
from droidforge.campaigns.models import Approval, Campaign, GameRules, Member
from droidforge.campaigns.roles import live_entries, seats_of
from droidforge.campaigns.rolls import SPENT, decided_spends
from droidforge.sheets.models import Revision
from rules.system import AnySystem
from rules.terms import Terms


class CampaignRules:
    """Read in one query, to give the Terms of any number of droids."""

    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign
        self._stored = {rules.system_slug: rules for rules in campaign.game_rules.all()}

    def of_game(self, system_slug: str) -> GameRules:
        return self._stored.get(system_slug) or GameRules(campaign=self.campaign, system_slug=system_slug)

    def terms(self, member: Member, system_slug: str) -> Terms:
        rules = self.of_game(system_slug)
        return Terms(member.budget, rules.limits, rules.bans, rules.house_rules)


def terms_of(member: Member, system_slug: str) -> Terms:
    return CampaignRules(member.campaign).terms(member, system_slug)


def builder_terms(
    request: HttpRequest, system: AnySystem, revision: Revision | None, campaign: str, **kwargs: Any
) -> CampaignTerms | None:
    if revision:
        entry = live_entries().filter(droid=revision.droid_id).first()
        member = entry.member if entry else None
    else:
        member = seats_of(owner_of(request)).filter(campaign=campaign).first()
    if member is None or (revision is None and system not in member.campaign.systems):
        return None
    terms = terms_of(member, system.slug)
    if revision and Approval.objects.filter(revision=revision, submission__member=member).exists():
        # An approval stands when the rules change, so logging an adventure must not bring the new ones in.
        approved = revision.document_json["house_rules"]
        terms = replace(terms, house_rules=_with_new_homebrew(approved, terms.house_rules or {}))
    campaign_terms = CampaignTerms(member.campaign_id, member.campaign.name, system.slug, terms)
    if system.dice is None:
        return campaign_terms
    by_gms = (
        Revision.objects.filter(droid=revision.droid_id, reason=SPENT).values_list("number", flat=True)
        if revision
        else []
    )
    return replace(campaign_terms, gm_spends=decided_spends(member), gm_revisions=list(by_gms))


def _with_new_homebrew(house_rules: dict[str, Any], newer: dict[str, Any]) -> dict[str, Any]:
    homebrew = dict(house_rules["homebrew"])
    for table, rows in newer.get("homebrew", {}).items():
        held = {row["slug"] for row in homebrew[table]}
        homebrew[table] = [*homebrew[table], *(row for row in rows if row["slug"] not in held)]
    return {**house_rules, "homebrew": homebrew}
