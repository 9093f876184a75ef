"""Buying a droid. The buyer gets its design as a droid of their own, so none of the seller's history goes along."""

from django.db import transaction
from django.utils import timezone

from droidforge.campaigns.errors import RefusedError
from droidforge.campaigns.house_rules.terms import terms_as_json, terms_of
from droidforge.campaigns.log import log_event
from droidforge.campaigns.members.membership import lock_seat
from droidforge.campaigns.models import Approval, Entry, Member, Status
from droidforge.campaigns.reviews.checker import Checker
from droidforge.campaigns.reviews.flags import open_flags
from droidforge.garages.models import EntryKind, Garage, Listing, Refit, Settlement
from droidforge.garages.party.seats import garage_for
from droidforge.garages.payments import add_droid
from droidforge.garages.purse import add_entry
from droidforge.garages.shop.listings import on_sale
from droidforge.pictures.portraits.changes import copy_portrait
from droidforge.sheets.models import Droid, Revision
from droidforge.sheets.saving import create_droid, lock_droid
from rules.document import Document
from rules.refit import RefitPrice
from rules.registry import SYSTEMS, parse_stored
from rules.stock import marked_as_bought
from rules.terms.checks import Terms, apply_terms
from rules.wording import amount

GONE = "Nothing was paid: that droid is no longer on sale."
SOLD = "Nothing was paid: someone else has bought that droid."
WAIVER_REASON = "It was sold like this in the shop."


def as_sold(document: Document, listing: Listing, terms: Terms) -> Document:
    """Return what a buyer gets: ready-made at the listing's price, under the campaign's house rules.

    The listing's description takes the place of the seller's notes.
    """
    data = marked_as_bought(apply_terms(document, terms), SYSTEMS[document.system].play_log).as_json()
    stock = data["stock"] | {"price": listing.price}
    return parse_stored(data | {"stock": stock, "notes": listing.description, "budget": None})


def offer_of(listing: Listing) -> str:
    """Return a name for the price and design that a page shows, which its Buy button sends back."""
    return f"{listing.price}:{listing.droid.newest}"


@transaction.atomic
def buy(buyer: Member, listing_id: str, offer: str, browser_token: str, garage_id: str = "") -> Listing:
    """Pay for a listed droid and give it to the buyer, approved. A repeat does nothing. Raises RefusedError.

    `garage_id` picks among the buyer's garages in the campaign. One is made if they have none for the game.
    """
    owner = lock_seat(buyer)
    campaign = buyer.campaign
    if sold := campaign.listings.filter(id=listing_id, sold__isnull=False).first():
        if sold.buyer_id == buyer.id:
            return sold
        raise RefusedError(SOLD)
    listed = _listing_on_sale(buyer, listing_id).droid
    garage = _paying_garage(buyer, listed, garage_id)
    # The seller's saves and deletions do not take the campaign's lock, so look again under the droid's.
    original = lock_droid(listed.id)
    listing = _listing_on_sale(buyer, listing_id)
    _check_offer(listing, offer)
    terms = terms_of(buyer, original.system_slug)
    document = as_sold(original.revisions.get(number=original.newest).document, listing, terms)
    revision = create_droid(document, owner, browser_token, reason="Bought in a shop")
    copy_portrait(original.id, revision.droid)
    Entry.objects.create(droid=revision.droid, member=buyer)
    _approve(revision, buyer, listing, terms)
    _pay(garage, revision, listing)
    Droid.objects.filter(id=original.id).update(deleted=timezone.now())
    listing.droid, listing.buyer, listing.sold = revision.droid, buyer, timezone.now()
    listing.save()
    log_event(buyer, "bought", droid=revision.droid)
    return listing


def _listing_on_sale(buyer: Member, listing_id: str) -> Listing:
    if listing := on_sale(buyer.campaign).filter(id=listing_id).first():
        return listing
    raise RefusedError(GONE)


def _paying_garage(buyer: Member, droid: Droid, garage_id: str) -> Garage:
    if not garage_id:
        return garage_for(buyer, droid.system)
    if garage := buyer.garages.filter(id=garage_id, system_slug=droid.system_slug, deleted=None).first():
        return garage
    raise RefusedError("Nothing was paid: that garage is no longer in this campaign.")


def _check_offer(listing: Listing, offer: str) -> None:
    """Refuse a sale of anything but what the buyer's page showed."""
    if offer.partition(":")[0] != str(listing.price):
        price = amount(listing.price, listing.droid.system.currency)
        raise RefusedError(f"Nothing was paid: the price is now {price}. Buy again if you still want it.")
    if offer != offer_of(listing):
        raise RefusedError("Nothing was paid: the GM has just changed this droid. Look it over, and buy again.")


def _approve(revision: Revision, buyer: Member, listing: Listing, terms: Terms) -> None:
    """Approve a bought droid in its seller's name, and waive the flags that it was sold with."""
    assert listing.seller
    stored_terms = terms_as_json(terms)
    submission = buyer.submissions.create(
        campaign=buyer.campaign,
        droid=revision.droid,
        revision=revision,
        status=Status.APPROVED,
        closed_by=listing.seller,
        closed=timezone.now(),
        approved_terms=stored_terms,
    )
    Approval.objects.create(revision=revision, submission=submission)
    flags = Checker(buyer.campaign, [buyer]).flags(buyer, revision.droid_id, revision.document, revision.result)
    for problem in (flag.problem for flag in open_flags(flags)):
        # The buyer's discarded rolls are no part of this droid, so the seller has not accepted them.
        if not problem.key.startswith("unused-rolls:"):
            submission.waivers.create(
                author=listing.seller,
                problem_key=problem.key,
                terms=stored_terms,
                message=problem.message,
                reason=WAIVER_REASON,
            )


def _pay(garage: Garage, revision: Revision, listing: Listing) -> None:
    """Put a bought droid in the garage as built, and take its price from the purse."""
    droid = revision.droid
    price = RefitPrice(listing.price, 0, ()).as_json()
    Refit.objects.create(droid=droid, revision=revision, settlement=Settlement.PAID, price=price)
    add_droid(garage, droid)
    cause = f"listing:{listing.id}"
    add_entry(garage, EntryKind.PURCHASE, cause, -listing.price, reason=droid.title, droid=droid, revision=revision)
