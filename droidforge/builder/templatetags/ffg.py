from collections.abc import Iterable

from django import template
from django.template import Context
from django.utils.safestring import SafeString, mark_safe

from droidforge.builder.ffg.attempts import Shelf
from droidforge.builder.templatetags.controls import problems
from droidforge.builder.terms import CampaignTerms
from rules.ffg import gm
from rules.ffg.entry import SYSTEM

register = template.Library()


@register.filter
def left_to_name(campaign: CampaignTerms, roll_id: str) -> set[str]:
    return gm.left_to_name(campaign.gm_spends.get(roll_id, []), SYSTEM.book)


@register.simple_tag(takes_context=True)
def shelves(context: Context, stocked: Iterable[Shelf]) -> SafeString:
    """Every part is already drawn, and a template's loop over them would be the slowest step of an update."""
    drawn = []
    for shelf in stocked:
        bought = "".join([each.chooser + problems(context, each.path) for each in shelf.bought])
        drawn.append(f'<div class="shelf">{shelf.drawn}{bought}</div>')
    return mark_safe("".join(drawn))
