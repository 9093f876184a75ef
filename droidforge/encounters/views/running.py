"""The board, a unit's own page, their news and their taps."""

from typing import Any

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from droidforge.encounters import actions
from droidforge.encounters.board import board, close_up, version_of
from droidforge.encounters.order import in_order
from droidforge.encounters.roles import watcher_of
from droidforge.play.recording import record
from droidforge.play.taps import done, refused, tap_id, tapped
from rules.units.forms import RefusedError


@require_safe
@never_cache
def encounter(request: HttpRequest, encounter_id: str) -> HttpResponse:
    return _draw(request, encounter_id, version_of(encounter_id))


@require_safe
@never_cache
def combatant(request: HttpRequest, encounter_id: str, combatant_id: str) -> HttpResponse:
    return _draw(request, encounter_id, version_of(encounter_id), combatant_id)


@require_safe
@never_cache
def news(request: HttpRequest, encounter_id: str) -> HttpResponse:
    """Only a watcher can have learned the present version, so a poll with no news need not ask who sent it."""
    version = version_of(encounter_id)
    if request.GET.get("seen") == version:
        return HttpResponse(status=204)
    return _draw(request, encounter_id, version, request.GET.get("unit", ""), part="#news")


@require_POST
def tap(request: HttpRequest, encounter_id: str) -> HttpResponse:
    watcher = watcher_of(request, encounter_id)
    try:
        actions.act(watcher, tap_id(request), tapped(request), request.POST.getlist("who"))
    except RefusedError as error:
        return refused(request, error)
    return _answer(request, encounter_id)


@require_POST
def tap_unit(request: HttpRequest, encounter_id: str, combatant_id: str) -> HttpResponse:
    watcher = watcher_of(request, encounter_id)
    row = next((row for row in in_order(watcher, only=combatant_id) if watcher.sees(row)), None)
    if row is None:
        raise Http404
    if not watcher.plays(row):
        raise PermissionDenied("That unit is not yours to play.")
    try:
        data = row.unit.playable.read_form(tapped(request))
        if row.unit.playable.amends(data["action"]):
            raise RefusedError("That changes the droid itself, so it is done on the droid's play page.")
        if data["action"] == "initiative":
            actions.act(watcher, tap_id(request), tapped(request), [row.id])
        else:
            record(row.unit, tap_id(request), data, watcher.actor(row))
    except RefusedError as error:
        return refused(request, error)
    return _answer(request, encounter_id)


def _answer(request: HttpRequest, encounter_id: str) -> HttpResponse:
    if "HX-Request" not in request.headers:
        return redirect("encounter", encounter_id)
    return done(_draw(request, encounter_id, version_of(encounter_id), request.POST.get("page", ""), part="#news"))


def _draw(
    request: HttpRequest, encounter_id: str, version: str, combatant_id: str = "", part: str = ""
) -> HttpResponse:
    """`version` is read before all else, so that a change made meanwhile is news at the next poll."""
    watcher = watcher_of(request, encounter_id)
    context: dict[str, Any] = {"encounter": watcher.encounter, "watcher": watcher, "version": version}
    if not combatant_id:
        return render(request, f"encounters/board.html{part}", context | board(watcher))
    if unit := close_up(watcher, combatant_id):
        return render(request, f"encounters/combatant.html{part}", context | unit | {"page": combatant_id})
    if part:
        return HttpResponse(headers={"HX-Redirect": watcher.encounter.get_absolute_url()})
    return redirect(watcher.encounter)
