"""The views that list, make, rename and delete garages."""

from django.contrib import messages
from django.db.models import Count, OuterRef, QuerySet, Subquery, Sum
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from droidforge.accounts.recovery import recovery_url
from droidforge.accounts.usual_game import remember_game, usual_game
from droidforge.accounts.visitors import ensure_owner, owner_of
from droidforge.errors import MembersOnlyError
from droidforge.garages import lifecycle
from droidforge.garages.forms import NameForm, NewGarageForm
from droidforge.garages.models import Garage, GarageDroid
from droidforge.garages.owner_data import erase_garages
from droidforge.garages.party import seats
from droidforge.garages.permissions import garages_of, own_garage
from rules.play.forms import RefusedError


@require_safe
@never_cache
def garages(request: HttpRequest) -> HttpResponse:
    owner = owner_of(request)
    droids = GarageDroid.objects.filter(garage=OuterRef("pk"), droid__deleted=None).values("garage")
    listed = garages_of(owner).annotate(
        balance=Sum("entries__amount", default=0), droid_count=Subquery(droids.annotate(n=Count("*")).values("n"))
    )
    context = {
        "garages": listed.select_related("member__campaign").order_by("-created"),
        "deleted": owner.garages.exclude(deleted=None).order_by("-deleted") if owner else (),
        "visitor": owner,
        "recovery_url": recovery_url(request, owner),
    }
    return render(request, "garages/garages.html", context)


@never_cache
def new(request: HttpRequest) -> HttpResponse:
    initial = {"system": request.GET.get("system") or usual_game(request)}
    form = NewGarageForm(request.POST if request.method == "POST" else None, initial=initial)
    if form.is_valid():
        sent = form.cleaned_data
        try:
            made = lifecycle.create_garage(
                ensure_owner(request), sent["name"], sent["system"], token=sent["token"], funds=sent["funds"] or 0
            )
        except RefusedError as error:
            form.add_error(None, error.message)
        else:
            return remember_game(redirect(made), sent["system"])
    return render(request, "garages/new.html", {"form": form})


@never_cache
def settings(request: HttpRequest, garage_id: str) -> HttpResponse:
    garage = own_garage(request, garage_id)
    form = NameForm(request.POST if request.method == "POST" else None, initial={"name": garage.name})
    if form.submit(lambda sent: lifecycle.rename(garage, sent["name"])):
        return redirect(garage)
    return render(request, "garages/settings.html", {"form": form, "garage": garage})


@require_POST
def delete(request: HttpRequest, garage_id: str) -> HttpResponse:
    seats.set_deleted(_owned(request, garage_id), True)
    messages.success(request, "The garage is deleted. You can bring it back from the foot of this page.")
    return redirect("garages")


@require_POST
def undelete(request: HttpRequest, garage_id: str) -> HttpResponse:
    seats.set_deleted(_owned(request, garage_id), False)
    return redirect("garage", garage_id)


@require_POST
def erase(request: HttpRequest, garage_id: str) -> HttpResponse:
    """Delete a garage for good. A missing one gets the same answer, since this may be a repeat."""
    if owner := owner_of(request):
        erase_garages(owner.garages.filter(id=garage_id).exclude(deleted=None))
    return redirect("garages")


def _owned(request: HttpRequest, garage_id: str) -> QuerySet[Garage]:
    """Return a query for this one garage, deleted or not, or refuse if it is not the visitor's."""
    owner = owner_of(request)
    if owner and (found := owner.garages.filter(id=garage_id)).exists():
        return found
    raise MembersOnlyError("Only a garage's owner can delete it or bring it back.")
