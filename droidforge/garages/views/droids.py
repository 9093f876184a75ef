"""The views that add a droid to a garage, pay for it, sell it and take it out."""

from django.contrib import messages
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from droidforge.garages import payments
from droidforge.garages.forms import AddDroidForm, SaleForm, SettleForm
from droidforge.garages.models import Garage
from droidforge.garages.owner_actions import bring_in, price_version, settle_as_shown
from droidforge.garages.permissions import garage_and_role, own_garage
from droidforge.garages.purse import balance
from droidforge.sheets.models import Droid
from rules.refit import outlay, price_at_rate

MOST_OFFERED = 500


@never_cache
def add(request: HttpRequest, garage_id: str) -> HttpResponse:
    garage = own_garage(request, garage_id)
    owned = Droid.objects.filter(owner=garage.owner_id, system_slug=garage.system_slug, deleted=None)
    housed = Q(garage_droid__garage__owner=garage.owner_id, garage_droid__garage__deleted=None)
    sold = payments.droid_sales(garage).exclude(droid=None).values("droid")
    offered = list(owned.exclude(pk__in=owned.filter(housed)).exclude(pk__in=sold).order_by("-updated")[:MOST_OFFERED])
    if request.method == "POST":
        # The droid that was sent may be in the garage by now, if this is a repeat.
        offered = [*owned.filter(pk=request.POST.get("droid", "").replace("\0", "")), *offered]
    form = AddDroidForm(request.POST if request.method == "POST" else None, offered)
    if form.submit(lambda sent: bring_in(garage, form.droids[sent["droid"]], already_paid=sent["state"] == "paid")):
        return redirect(garage)
    return render(request, "garages/add_droid.html", {"garage": garage, "form": form})


@never_cache
def droid(request: HttpRequest, garage_id: str, droid_id: str) -> HttpResponse:
    """Show what a droid has left to pay for, and settle it."""
    if request.method != "POST":
        return _page(request, *garage_and_role(request, garage_id), droid_id)
    garage, form = own_garage(request, garage_id), SettleForm(request.POST)
    _housed(garage, droid_id)
    if form.submit(
        lambda sent: settle_as_shown(
            garage, droid_id, sent["number"], sent["mark"], sent["settlement"], sent["sale_price"]
        )
    ):
        return redirect(garage)
    return _page(request, garage, True, droid_id, settle_form=form)


@never_cache
def sell(request: HttpRequest, garage_id: str, droid_id: str) -> HttpResponse:
    garage = own_garage(request, garage_id)
    if request.method != "POST":
        return redirect("garage-droid", garage_id, droid_id)
    form = SaleForm(request.POST)
    if form.submit(lambda sent: payments.sell_droid(garage, droid_id, sent["price"], f"{droid_id}:{form.key}")):
        messages.success(
            request, "The droid is sold. It is still under My droids, and taking back the sale returns it."
        )
    elif garage.droids.filter(droid=droid_id).exists():
        return _page(request, garage, True, droid_id, sale_form=form)
    else:
        messages.error(request, "Nothing was sold: that droid is no longer in this garage.")
    return redirect(garage)


@require_POST
def remove(request: HttpRequest, garage_id: str, droid_id: str) -> HttpResponse:
    garage = own_garage(request, garage_id)
    if garage.droids.filter(droid=droid_id).exists():
        payments.remove_droid(garage, droid_id)
    messages.success(request, "The droid is out of the garage. It is still under My droids, and you can add it again.")
    return redirect(garage)


def _housed(garage: Garage, droid_id: str) -> Droid:
    return get_object_or_404(Droid, id=droid_id, garage_droid__garage=garage, deleted=None)


def _page(
    request: HttpRequest,
    garage: Garage,
    is_owner: bool,
    droid_id: str,
    settle_form: SettleForm | None = None,
    sale_form: SaleForm | None = None,
) -> HttpResponse:
    droid = _housed(garage, droid_id)
    newest = droid.revisions.get(number=droid.newest)
    due, last, purse = payments.unpaid(newest), payments.last_refit(droid_id), balance(garage)
    rate = garage.member.campaign.sell_percent if garage.member and not garage.member.left else None
    context = {
        "garage": garage,
        "is_owner": is_owner,
        "droid": droid,
        "worth": outlay(newest.result),
        "balance": purse,
        "due": due,
        "rate": rate,
        "settle_form": settle_form or SettleForm(),
    }
    if due:
        context |= {"mark": price_version(garage, droid, due), "left": purse - due.cost}
    if due and last and due.price.takes_out:
        parts = garage.system.resale_value(last.revision.document, newest.document)
        context |= {"parts_worth": parts, "parts_at_rate": _at_rate(parts, rate)}
    if last:
        # Changes that are not paid for add nothing to what it would fetch.
        paid_for = outlay(last.revision.result)
        initial = {"price": _at_rate(paid_for, rate)}
        context |= {"paid_for": paid_for, "sale_form": sale_form or SaleForm(initial=initial)}
    return render(request, "garages/droid.html", context)


def _at_rate(worth: int, percent: int | None) -> int | None:
    """Return what something sells for at a campaign's rate, or None outside a campaign."""
    return None if percent is None else price_at_rate(worth, percent)
