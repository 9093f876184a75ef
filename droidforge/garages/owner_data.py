"""The garages' part in merging, listing, downloading and deleting an owner, and in deleting droids for good."""

from collections.abc import Iterator
from itertools import groupby
from operator import itemgetter
from typing import Any

from django.db import transaction
from django.db.models import Q, QuerySet

from droidforge.accounts.models import Owner
from droidforge.campaigns.models import Campaign, Member
from droidforge.garages.models import Garage, GarageDroid, Listing, PurseEntry, Refit
from droidforge.garages.party.seats import collect
from droidforge.sheets.owner_data import first_names

ROWS_IN_MEMORY = 500


def lock_campaigns(*owners: Owner) -> None:
    """Lock the campaigns that these owners have garages in, which must come before locking their droids."""
    seats = Member.objects.filter(garages__owner__in=owners).values("campaign")
    list(Campaign.objects.select_for_update(no_key=True).filter(id__in=seats).order_by("id").values_list("id"))


def move_garages(source: Owner, target: Owner) -> None:
    """Give the source's garages to the target, whose seats are merged, and pay in what waited for either."""
    source.garages.update(owner=target)
    for garage in target.garages.filter(deleted=None).exclude(member=None).order_by("created", "id"):
        collect(garage)


def list_garages(owner: Owner) -> list[str]:
    return first_names(owner.garages.order_by("-created").values_list("name", flat=True))


@transaction.atomic
def erase_garages(garages: QuerySet[Garage]) -> None:
    """Delete garages for good, with their purses. Their droids stay with their owners."""
    ids = list(garages.select_for_update().order_by("id").values_list("id", flat=True))
    Garage.objects.filter(id__in=ids).delete()


def erase_own_garages(owner: Owner) -> None:
    """Delete an owner's garages, and the words that they wrote in any shop."""
    erase_garages(owner.garages.all())
    Listing.objects.filter(seller__owner=owner).update(description="", gm_note="")


def release_droids(droid_ids: list[str]) -> None:
    """Take erased droids out of garages and shops. Their entries keep the amounts, and lose the words."""
    entries = PurseEntry.objects.filter(droid__in=droid_ids)
    named = PurseEntry.objects.filter(Q(pk__in=entries) | Q(reverses__in=entries))
    named.update(reason="", droid=None, revision=None)
    for model in (GarageDroid, Refit, Listing):
        model.objects.filter(droid__in=droid_ids).delete()


def download_garages(owner: Owner) -> Iterator[dict[str, Any]]:
    for garage in owner.garages.select_related("member__campaign").order_by("created", "id"):
        yield {
            "id": garage.id,
            "name": garage.name,
            "system": garage.system_slug,
            "campaign": garage.member and garage.member.campaign.name,
            "crafter": garage.crafter,
            "created": garage.created,
            "deleted": garage.deleted,
            "droids": garage.droids.order_by("created", "droid").values("droid", "workshop", "created").iterator(),
            "refits": _refits(Refit.objects.filter(droid__garage_droid__garage=garage)),
            "entries": _entries(garage),
        }


def download_loose_refits(owner: Owner) -> Iterator[list[dict[str, Any]]]:
    """Yield the refits of each of the owner's droids that is in none of their garages."""
    refits = Refit.objects.filter(droid__owner=owner).exclude(droid__garage_droid__garage__owner=owner)
    for _, of_one in groupby(_refits(refits), itemgetter("droid")):
        yield list(of_one)


def _refits(refits: QuerySet[Refit]) -> Iterator[dict[str, Any]]:
    refits = refits.order_by("droid", "revision__number")
    rows = refits.values_list("revision__number", "droid", "settlement", "price", "created")
    for row in rows.iterator(ROWS_IN_MEMORY):
        yield dict(zip(("revision", "droid", "settlement", "price", "created"), row, strict=True))


def _entries(garage: Garage) -> Iterator[dict[str, Any]]:
    columns = "kind", "cause", "amount", "hours", "reason", "droid", "by_gm", "created"
    rows = garage.entries.order_by("id").values(*columns, "revision__number", "reverses__cause")
    for row in rows.iterator(ROWS_IN_MEMORY):
        yield {"revision": row.pop("revision__number"), "reverses": row.pop("reverses__cause"), **row}


def download_shops(owner: Owner) -> Iterator[dict[str, Any]]:
    """Yield the listings of the campaigns that the owner runs, and those that they bought. Only a GM gets the note."""
    run = set(owner.members.filter(is_gm=True, left=None).values_list("campaign", flat=True))
    listings = Listing.objects.filter(Q(campaign__in=run) | Q(buyer__owner=owner)).order_by("created", "id")
    for listing in listings.select_related("campaign", "droid", "buyer").iterator(ROWS_IN_MEMORY):
        yield {
            "campaign": listing.campaign.name,
            "droid": listing.droid_id,
            "name": listing.droid.name,
            "price": listing.price,
            "description": listing.description,
            "withdrawn": listing.withdrawn,
            "listed": listing.created,
            "sold": listing.sold,
            "buyer": listing.buyer and listing.buyer.name,
            **({"gm_note": listing.gm_note} if listing.campaign_id in run else {}),
        }
