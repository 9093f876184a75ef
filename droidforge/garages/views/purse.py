"""A garage's page, and the views that add an entry to its purse or take one back."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from droidforge.garages import overview, payments
from droidforge.garages.forms import EntryForm
from droidforge.garages.models import Garage
from droidforge.garages.owner_actions import record_typed
from droidforge.garages.permissions import garage_and_role, own_garage
from droidforge.garages.purse import totals
from rules.play.forms import RefusedError


@require_safe
@never_cache
def garage(request: HttpRequest, garage_id: str) -> HttpResponse:
    return _page(request, *garage_and_role(request, garage_id), EntryForm(initial={"kind": "income"}))


@never_cache
def add_entry(request: HttpRequest, garage_id: str) -> HttpResponse:
    garage = own_garage(request, garage_id)
    if request.method != "POST":
        # A refused entry leaves the browser at this address, and the page's own links start from it.
        return redirect(f"{garage.get_absolute_url()}?{request.GET.urlencode()}".rstrip("?"))
    form, sign = EntryForm(request.POST), -1 if request.POST.get("kind") == "expense" else 1
    if form.submit(lambda sent: record_typed(garage, form.key, sign * sent["amount"], sent["reason"])):
        return redirect(garage)
    return _page(request, garage, True, form)


@require_POST
def take_back(request: HttpRequest, garage_id: str, entry_id: int) -> HttpResponse:
    garage, is_owner = garage_and_role(request, garage_id)
    entry = get_object_or_404(garage.entries, pk=entry_id)
    # A GM's own garage may hold entries that they made as the GM.
    by_gm = not is_owner or (entry.by_gm and _sits_as_gm(garage))
    try:
        payments.take_back(garage, entry, by_gm=by_gm)
    except RefusedError as error:
        messages.error(request, f"Nothing was taken back. {error.message}")
    return redirect(garage)


def _sits_as_gm(garage: Garage) -> bool:
    return bool(garage.member and garage.member.is_gm and not garage.member.left)


def _page(request: HttpRequest, garage: Garage, is_owner: bool, form: EntryForm) -> HttpResponse:
    sums, by_gm = totals(garage), not is_owner or _sits_as_gm(garage)
    droid_page, droids = overview.droid_rows(garage, request.GET.get("droids", ""))
    entry_page, entries = overview.entry_rows(garage, sums, request.GET.get("page", ""), by_gm=by_gm)
    context = {
        "garage": garage,
        "here": garage.get_absolute_url(),
        "is_owner": is_owner,
        "totals": sums,
        "form": form,
        "droid_page": droid_page,
        "droids": droids,
        "entry_page": entry_page,
        "entries": entries,
    }
    return render(request, "garages/garage.html", context)
