"""What a campaign holds a member's droid to."""

from droidforge.campaigns.models import Campaign, GameRules, Member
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
