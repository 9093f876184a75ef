"""Finding a shop's listings, and the GMs' writes to them. Every write to a shop holds its campaign's lock."""

from collections.abc import Sequence
from typing import NamedTuple

from django.db import transaction
from django.db.models import Q, QuerySet
from django.shortcuts import get_object_or_404

from droidforge.accounts.keys import hashed
from droidforge.campaigns.errors import RefusedError
from droidforge.campaigns.members.membership import lock_seat
from droidforge.campaigns.models import Campaign, Member
from droidforge.garages.models import Listing
from droidforge.sheets.saving import create_droid, lock_droid
from rules.document import Document

MAX_ON_SALE = 200


class Label(NamedTuple):
    """What a GM types for a listing."""

    price: int
    description: str = ""
    gm_note: str = ""

    @classmethod
    def of(cls, listing: Listing) -> "Label":
        return cls(listing.price, listing.description, listing.gm_note)

    @property
    def version(self) -> str:
        """Return a digest, by which a form says what it started from."""
        return hashed(repr(tuple(self)))[:16]


class ChangedError(RefusedError):
    """The listing was edited after the form that edits it was opened."""


def listings_of(campaign: Campaign) -> QuerySet[Listing]:
    """Return the sold listings, and those whose seller is still a GM and whose game is still allowed.

    One whose droid is in the bin is left out.
    """
    offered = Q(seller__is_gm=True, seller__left=None, droid__system_slug__in=campaign.system_slugs)
    listings = campaign.listings.filter(offered | Q(sold__isnull=False), droid__deleted=None)
    return listings.select_related("droid", "buyer")


def on_sale(campaign: Campaign) -> QuerySet[Listing]:
    return listings_of(campaign).filter(sold=None, withdrawn=False)


@transaction.atomic
def put_on_sale(gm: Member, goods: Sequence[tuple[str | Document, Label]], token: str, browser_token: str) -> None:
    """List all or none. Each is the id of one of the GM's droids, or a Document to save as one.

    A repeat with the same token does nothing. Raises RefusedError.
    """
    owner = lock_seat(gm)
    for place, (droid, label) in enumerate(goods):
        identity = droid if isinstance(droid, str) else droid.model_dump_json()
        listing_id = hashed(f"{gm.id} {token} {place} {identity}")[:18]
        if Listing.objects.filter(id=listing_id).exists():
            continue
        if isinstance(droid, Document):
            droid = create_droid(droid, owner, browser_token, reason="Made for a shop").droid_id
        _list(gm, droid, label, listing_id)
    _check_room(gm.campaign)


@transaction.atomic
def edit(gm: Member, listing_id: str, label: Label, version: str) -> None:
    """Change a listing that was at `version`. Once it is sold, only its note can change. Raises RefusedError."""
    lock_seat(gm)
    listing = get_object_or_404(listings_of(gm.campaign), id=listing_id)
    stored = Label.of(listing)
    if label == stored:
        return
    if listing.sold and label._replace(gm_note=stored.gm_note) != stored:
        raise RefusedError("Not saved: this droid is sold, so only its note can change.")
    if version != stored.version:
        raise ChangedError("Not saved: this was edited after you opened the page. Save again to replace that.")
    Listing.objects.filter(id=listing.id).update(**label._asdict())


@transaction.atomic
def set_withdrawn(gm: Member, listing_id: str, withdrawn: bool) -> None:
    """Take a listing off sale, or put it back. Raises RefusedError."""
    lock_seat(gm)
    if not gm.campaign.listings.filter(id=listing_id, sold=None).update(withdrawn=withdrawn):
        raise RefusedError("Nothing changed: this droid is sold.")
    if not withdrawn:
        _check_room(gm.campaign)


def _list(gm: Member, droid_id: str, label: Label, listing_id: str) -> None:
    """Make a listing of one of the GM's droids. It replaces an earlier one that is not on sale."""
    droid = lock_droid(droid_id)
    if droid.owner_id != gm.owner_id or droid.deleted:
        raise RefusedError(f"Nothing was put on sale: {droid.title} is no longer one of your droids.")
    if droid.system not in gm.campaign.systems:
        raise RefusedError(f"Nothing was put on sale: this campaign does not use {droid.system.game}.")
    if on_sale(gm.campaign).filter(droid=droid).exists():
        raise RefusedError(f"Nothing was put on sale: {droid.title} is in the shop already.")
    gm.campaign.listings.filter(droid=droid, sold=None).delete()
    gm.campaign.listings.create(id=listing_id, droid=droid, seller=gm, **label._asdict())


def _check_room(campaign: Campaign) -> None:
    if on_sale(campaign).count() > MAX_ON_SALE:
        raise RefusedError(f"A shop has at most {MAX_ON_SALE} droids on sale. Take some off sale first.")
