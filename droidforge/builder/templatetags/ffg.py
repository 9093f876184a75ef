"""Template tags for FFG's sheet and builder."""

from django import template

from droidforge.builder.ffg.copies import copies_left
from droidforge.builder.ffg.upgrades import quality_options
from droidforge.sheets.garage_terms import GarageTerms
from droidforge.sheets.terms import CampaignTerms
from rules.ffg.design import Document
from rules.ffg.entry import SYSTEM
from rules.ffg.garage.figures import describe
from rules.ffg.workshop import gm_spends

register = template.Library()
register.simple_tag(copies_left)
register.simple_tag(quality_options)


@register.filter
def left_to_name(campaign: CampaignTerms, roll_id: str) -> set[str]:
    """Return the slugs of the options that the GM bought on this roll whose trait someone has to choose."""
    return gm_spends.left_to_name(campaign.gm_spends.get(roll_id, []), SYSTEM.book)


@register.filter
def crafter_today(garage: GarageTerms, document: Document) -> list[tuple[str, str]]:
    """Return the garage's crafter as labels and values. The Document names any homebrew that they know."""
    return describe(garage.workshop["figures"], [document.house_rules.homebrew.model_dump()], SYSTEM.book)
