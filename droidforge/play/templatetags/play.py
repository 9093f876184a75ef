"""Template tags for the buttons of Offers, the forms behind them, and trackers' bars."""

from collections.abc import Iterable
from typing import Any, NamedTuple
from urllib.parse import urlencode
from zlib import crc32

from django import template

from rules.play.view import Offer, Tracker

register = template.Library()
# Below these shares of a tracker, its bar changes colour.
HURT, FAILING = 0.5, 0.25


class OfferButton(NamedTuple):
    offer: Offer
    # Stays the same from one drawing to the next, so that the focus can return to it.
    id: str
    value: str
    # The id of the template that holds its fields. Empty if it has none.
    asks: str


def checksum(value: object) -> str:
    return f"{crc32(repr(value).encode()):08x}"


def _form_id(offer: Offer) -> str:
    return f"asks-{checksum(offer.fields)}" if offer.fields else ""


@register.filter
def as_button(offer: Offer, scope: str = "") -> OfferButton:
    return OfferButton(offer, f"tap-{checksum((scope, offer.key))}", urlencode(offer.hidden), _form_id(offer))


@register.inclusion_tag("play/offer_button.html")
def offer_button(offer: Offer, scope: str = "", label: str = "", **attributes: str) -> dict[str, Any]:
    """Draw an Offer as a button. `scope` tells apart the buttons that a page has for one Offer."""
    return {"button": as_button(offer, scope), "offer": offer, "label": label or offer.label, **attributes}


@register.inclusion_tag("play/offer_rows.html")
def offer_rows(offers: Iterable[Offer], scope: str = "") -> dict[str, Any]:
    """Draw Offers as a list of buttons, each with its dice and its note."""
    return {"buttons": [as_button(offer, scope) for offer in offers]}


@register.inclusion_tag("play/offer_forms.html")
def offer_forms(offers: Iterable[Offer]) -> dict[str, Any]:
    """Draw the forms that the dialog shows. Offers that ask the same share one, as a droid's forty skills do."""
    return {"forms": {_form_id(offer): offer.fields for offer in offers if offer.fields}}


@register.inclusion_tag("play/bar.html")
def bar(tracker: Tracker) -> dict[str, Any]:
    """Draw a tracker's bar, coloured by how much is left. One with no maximum has none."""
    if tracker.health is None:
        return {}
    tone = "error" if tracker.health <= FAILING else "warning" if tracker.health <= HURT else "fine"
    return {"width": f"{tracker.health:.1%}", "tone": tone}
