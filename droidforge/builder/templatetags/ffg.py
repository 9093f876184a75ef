from django import template

from droidforge.builder.ffg.copies import copies_left
from droidforge.builder.terms import CampaignTerms
from rules.ffg import gm
from rules.ffg.entry import SYSTEM

register = template.Library()
register.simple_tag(copies_left)


@register.filter
def left_to_name(campaign: CampaignTerms, roll_id: str) -> set[str]:
    return gm.left_to_name(campaign.gm_spends.get(roll_id, []), SYSTEM.book)
