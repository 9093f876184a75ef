"""The views that list, make, change and delete encounters."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from droidforge.accounts.recovery import recovery_url
from droidforge.accounts.usual_game import remember_game, usual_game
from droidforge.accounts.visitors import ensure_owner, owner_of
from droidforge.campaigns.permissions import seats_of
from droidforge.encounters import lifecycle
from droidforge.encounters.forms import NewEncounterForm, SettingsForm
from droidforge.encounters.models import Encounter
from droidforge.encounters.roles import encounters_for, run_by, runner_of
from droidforge.errors import MembersOnlyError
from rules.play.forms import RefusedError

PAGE_SIZE = 48


@require_safe
@never_cache
def encounters(request: HttpRequest) -> HttpResponse:
    owner = owner_of(request)
    kept = encounters_for(owner) if owner else Encounter.objects.none()
    context = {
        "page": Paginator(kept.order_by("ended", "-updated"), PAGE_SIZE).get_page(request.GET.get("page", "")[:9]),
        "deleted": run_by(owner).exclude(deleted=None).order_by("-deleted")[:PAGE_SIZE] if owner else (),
        "visitor": owner,
        "recovery_url": recovery_url(request, owner),
    }
    return render(request, "encounters/encounters.html", context)


def new(request: HttpRequest) -> HttpResponse:
    seats = list(seats_of(owner_of(request)).filter(is_gm=True))
    chosen = next((seat.campaign for seat in seats if seat.campaign_id == request.GET.get("campaign")), None)
    initial = {"system": game} if (game := usual_game(request)) else {}
    if chosen:
        games = chosen.system_slugs
        initial = {"campaign": chosen.id, "system": game if game in games else next(iter(games), "")}
    form = NewEncounterForm(request, seats, initial=initial)
    if form.is_valid():
        sent = form.cleaned_data
        try:
            made = lifecycle.create_encounter(
                ensure_owner(request), sent["token"], sent["name"], sent["system"], sent.get("campaign") or None
            )
        except RefusedError as error:
            form.add_error(None, error.message)
        else:
            route = "encounter-add-roster" if sent.get("campaign") else "encounter-add"
            return remember_game(redirect(route, made), sent["system"])
    return render(request, "encounters/new.html", {"form": form})


def settings(request: HttpRequest, encounter_id: str) -> HttpResponse:
    watcher = runner_of(request, encounter_id)
    encounter = watcher.encounter
    initial = {"name": encounter.name, "campaign": encounter.campaign_id}
    form = SettingsForm(request, list(seats_of(watcher.owner).filter(is_gm=True)), initial=initial)
    if form.submit(watcher, lambda change: lifecycle.change_settings(change, form.cleaned_data)):
        return redirect(encounter)
    return render(request, "encounters/settings.html", {"form": form, "encounter": encounter})


@require_POST
def delete(request: HttpRequest, encounter_id: str) -> HttpResponse:
    lifecycle.set_deleted(_run_by_visitor(request, encounter_id), True)
    messages.success(request, "The encounter is deleted. You can bring it back at the bottom of this page.")
    return redirect("encounters")


@require_POST
def undelete(request: HttpRequest, encounter_id: str) -> HttpResponse:
    lifecycle.set_deleted(_run_by_visitor(request, encounter_id), False)
    return redirect("encounter", encounter_id)


@require_POST
def erase(request: HttpRequest, encounter_id: str) -> HttpResponse:
    """Delete an encounter for good. A missing one gets the same answer, since this may be a repeat."""
    if owner := owner_of(request):
        lifecycle.erase_encounters(run_by(owner).filter(id=encounter_id).exclude(deleted=None))
    return redirect("encounters")


def _run_by_visitor(request: HttpRequest, encounter_id: str) -> QuerySet[Encounter]:
    """Return a query for this one encounter, or refuse if the visitor does not run it."""
    owner = owner_of(request)
    if owner and (found := run_by(owner).filter(id=encounter_id)).exists():
        return found
    raise MembersOnlyError("Only whoever runs an encounter can delete it or bring it back.")
