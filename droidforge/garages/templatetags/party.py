from typing import Any

from django import template

from droidforge.campaigns.models import Member, Submission
from droidforge.campaigns.permissions import seats_of
from droidforge.campaigns.reviews.crafters import approved_crafters
from droidforge.garages.models import Garage
from droidforge.garages.party.overview import crafter_standing
from droidforge.garages.party.review import approved_before, check_purse, price_of_change
from droidforge.garages.party.seats import member_garages, seat_of
from rules.system import AnySystem

register = template.Library()


@register.inclusion_tag("garages/party/campaign_card.html")
def campaign_card(garage: Garage, is_owner: bool) -> dict[str, Any]:
    """Say which campaign a garage is in, or offer its owner those that it could join."""
    context: dict[str, Any] = {"garage": garage, "is_owner": is_owner}
    if seat := seat_of(garage):
        approved = approved_crafters([seat.id])[seat.id, garage.system_slug] if garage.system.crafting else []
        return context | {"seat": seat, "crafter": crafter_standing(garage, approved)}
    seats = seats_of(garage.owner).order_by("-joined")
    return context | {"offered": [seat.campaign for seat in seats if garage.system_slug in seat.campaign.system_slugs]}


@register.inclusion_tag("garages/party/review_money.html")
def review_money(submission: Submission) -> dict[str, Any]:
    """Show what a submitted change costs, and whether the player's purse covers it."""
    approved = approved_before(submission)
    change = price_of_change(submission, approved)
    return {
        "change": change if change and change.changes else None,
        "purse": check_purse(submission, approved, change),
        "currency": submission.droid.system.currency,
    }


@register.simple_tag
def games_with_garages(member: Member) -> list[tuple[AnySystem, str]]:
    """Return each game of the campaign with the id of the member's oldest garage in it, or ""."""
    oldest = dict(member_garages(member).reverse().values_list("system_slug", "id"))
    return [(system, oldest.get(system.slug, "")) for system in member.campaign.systems]
