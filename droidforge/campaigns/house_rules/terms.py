"""The Terms that a campaign sets for a member's droid."""

from typing import Any

from droidforge.campaigns.models import Campaign, GameRules, Member
from rules.registry import SYSTEMS
from rules.terms.checks import Terms
from rules.terms.homebrew import homebrew_rows


class CampaignRules:
    """A campaign's rules for all its games, read in one query."""

    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign
        self._stored = {rules.system_slug: rules for rules in campaign.game_rules.all()}

    def of_game(self, system_slug: str) -> GameRules:
        return self._stored.get(system_slug) or GameRules(campaign=self.campaign, system_slug=system_slug)

    def terms(self, member: Member, system_slug: str) -> Terms:
        """Return the budget, limits, bans and house rules that bind this member in one game."""
        rules = self.of_game(system_slug)
        return Terms(member.budget_in(SYSTEMS[system_slug].currency), rules.limits, rules.bans, rules.house_rules)


def terms_as_json(terms: Terms) -> dict[str, Any]:
    """Return the Terms as JSON, with only what `check` reads. `Terms(**...)` gives them back."""
    homebrew: dict[str, list[dict[str, str]]] = {}
    for table, slug in homebrew_rows(terms.house_rules or {}):
        homebrew.setdefault(table, []).append({"slug": slug})
    return {"budget": terms.budget, "limits": terms.limits, "bans": terms.bans, "house_rules": {"homebrew": homebrew}}


def terms_of(member: Member, system_slug: str) -> Terms:
    return CampaignRules(member.campaign).terms(member, system_slug)
