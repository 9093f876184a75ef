from typing import Any

from django import template

from droidforge.campaigns.models import Member

register = template.Library()
MOST_LISTED = 3


@register.inclusion_tag("encounters/in_campaign.html")
def encounters_under_way(member: Member) -> dict[str, Any]:
    """List the encounters that a campaign's players can follow now."""
    shown = member.campaign.encounters.filter(shown=True, ended=False, deleted=None)
    return {"encounters": shown.order_by("-updated")[:MOST_LISTED]}
