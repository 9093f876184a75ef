"""The shop's window, a listing's page, and buying."""

from typing import Any

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.db.models import F, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.text import slugify
from django.views.decorators.http import require_POST, require_safe

from droidforge.accounts.visitors import browser_token
from droidforge.campaigns.errors import RefusedError
from droidforge.campaigns.house_rules.terms import CampaignRules
from droidforge.campaigns.models import Member
from droidforge.campaigns.pages import page_of, render_page, report_refusals
from droidforge.campaigns.permissions import gm_in, member_in
from droidforge.garages.models import Listing
from droidforge.garages.shop import listings, purchases
from droidforge.garages.shop.forms import LabelForm
from droidforge.garages.shop.listings import ChangedError, Label
from droidforge.garages.shop.purses import purses_of
from droidforge.sheets.models import Revision
from droidforge.sheets.stored_size import load_revisions
from rules.play import forms as play_forms
from rules.result import Result
from rules.schema.validation import MalformedError
from rules.wording import amount

PAGE_SIZE = 24
# By the address's `show`: a GM's label for it, the listings that it has, and their order.
SHELVES = {
    "": ("On sale", Q(sold=None, withdrawn=False), "price"),
    "withdrawn": ("Off sale", Q(sold=None, withdrawn=True), "-created"),
    "sold": ("Sold", Q(sold__isnull=False), "-sold"),
}


@require_safe
def shop(request: HttpRequest, campaign_id: str) -> HttpResponse:
    """Show the droids on sale, cheapest first. A GM can also see those that are off sale or sold."""
    me, show = member_in(request, campaign_id), request.GET.get("show", "")
    show = show if me.is_gm and show in SHELVES else ""
    _, wanted, order = SHELVES[show]
    page = page_of(request, listings.listings_of(me.campaign).filter(wanted).order_by(order, "id"), PAGE_SIZE)
    ids = [listing.droid_id for listing in page]
    revisions = load_revisions(Revision.objects.filter(_shown(list(page))), ids)
    rules = CampaignRules(me.campaign)
    games = {listing.droid.system_slug for listing in page}
    purses = [] if me.is_gm else purses_of(me, (each for each in me.campaign.systems if each.slug in games))
    cards = []
    for listing in page:
        revision = revisions.get(listing.droid_id)
        most = max((purse.balance for purse in purses if purse.system is listing.droid.system), default=listing.price)
        cards.append((listing, revision and _result(listing, revision, me, rules), max(listing.price - most, 0)))
    shelves = [(key, shelf[0]) for key, shelf in SHELVES.items()]
    context: dict[str, Any] = {"page": page, "cards": cards, "purses": purses, "shelves": shelves, "show": show}
    return render_page(request, me, "garages/shop/shop.html", **context)


@require_safe
def listing(request: HttpRequest, campaign_id: str, listing_id: str) -> HttpResponse:
    """Show a listing. A player who finds it gone is sent to the shop, or to the droid if they bought it."""
    me = member_in(request, campaign_id)
    found = listings.listings_of(me.campaign).filter(id=listing_id).first()
    if found and (me.is_gm or not (found.sold or found.withdrawn)):
        return _listing_page(request, me, found)
    if found and found.buyer_id == me.id:
        return redirect(found.droid)
    messages.info(request, "That droid is no longer on sale.")
    return redirect("shop", campaign_id)


@require_POST
def buy(request: HttpRequest, campaign_id: str, listing_id: str) -> HttpResponse:
    me = member_in(request, campaign_id)
    offer, garage_id = request.POST.get("offer", ""), slugify(request.POST.get("garage", ""))
    if me.is_gm:
        raise PermissionDenied("The shop sells to players. A GM has its droids already.")
    try:
        bought = purchases.buy(me, listing_id, offer, browser_token(request), garage_id)
    except (RefusedError, play_forms.RefusedError, MalformedError) as error:
        messages.error(request, str(error))
        still = listings.on_sale(me.campaign).filter(id=listing_id).first()
        return redirect(still) if still else redirect("shop", campaign_id)
    price = amount(bought.price, bought.droid.system.currency)
    messages.success(request, f"You bought {bought.droid.title} for {price}. It is approved, and in your garage.")
    return redirect(bought.droid)


@require_POST
def edit(request: HttpRequest, campaign_id: str, listing_id: str) -> HttpResponse:
    gm = gm_in(request, campaign_id)
    found = get_object_or_404(listings.listings_of(gm.campaign), id=listing_id)
    form, version = LabelForm(request.POST, Label.of(found), found.droid.system), request.POST.get("version", "")
    if form.is_valid():
        try:
            listings.edit(gm, listing_id, form.typed, version)
        except RefusedError as error:
            form.add_error(None, str(error))
            found.refresh_from_db()
            version = Label.of(found).version if isinstance(error, ChangedError) else version
        else:
            messages.success(request, "Saved.")
            return redirect(found)
    return _listing_page(request, gm, found, form=form, version=version)


@require_POST
def set_withdrawn(request: HttpRequest, campaign_id: str, listing_id: str, withdrawn: bool) -> HttpResponse:
    gm = gm_in(request, campaign_id)
    found = get_object_or_404(listings.listings_of(gm.campaign), id=listing_id)
    with report_refusals(request):
        listings.set_withdrawn(gm, listing_id, withdrawn)
        messages.success(request, f"{found.droid.title} is {'off sale' if withdrawn else 'on sale again'}.")
    return redirect(found)


def _listing_page(request: HttpRequest, me: Member, listing: Listing, **context: Any) -> HttpResponse:
    system, revision = listing.droid.system, get_object_or_404(Revision, _shown([listing]))
    if me.is_gm:
        label = Label.of(listing)
        context = {"form": LabelForm(None, label, system), "version": label.version, **context}
    else:
        purses = [(purse, purse.balance - listing.price) for purse in purses_of(me, [system])]
        context |= {"purses": purses, "offer": purchases.offer_of(listing)}
    context |= {
        "listing": listing,
        "system": system,
        "result": _result(listing, revision, me, CampaignRules(me.campaign)),
    }
    return render_page(request, me, "garages/shop/listing.html", **context)


def _shown(page: list[Listing]) -> Q:
    """Return a filter for the revisions that listings show: the newest, or a sold droid's first."""
    sold = [each.droid_id for each in page if each.sold]
    unsold = [each.droid_id for each in page if not each.sold]
    return Q(droid__in=sold, number=1) | Q(droid__in=unsold, number=F("droid__newest"))


def _result(listing: Listing, revision: Revision, me: Member, rules: CampaignRules) -> Result:
    """Return the figures of the droid that a buyer gets, or got."""
    if listing.sold:
        return revision.result
    system = listing.droid.system
    return system.evaluate(purchases.as_sold(revision.document, listing, rules.terms(me, system.slug)))
