"""The views of the board and of a unit's own page, with their news and their taps."""

from typing import Any

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from droidforge.accounts.models import Owner
from droidforge.accounts.visitors import owner_of
from droidforge.encounters import actions, own_units
from droidforge.encounters.board.pages import board_context, unit_context
from droidforge.encounters.board.snapshot import board_snapshot
from droidforge.encounters.board.version import board_version
from droidforge.encounters.combatants import in_order
from droidforge.encounters.roles import WHO_MAY_WATCH, watcher_of
from droidforge.errors import MembersOnlyError
from droidforge.play.taps import mark_done, refusal_reply, tap_fields, tap_id
from rules.play.forms import RefusedError


@require_safe
@never_cache
def encounter(request: HttpRequest, encounter_id: str, combatant_id: str = "") -> HttpResponse:
    """Show the board, or one unit's own page."""
    return _render(request, owner_of(request), encounter_id, board_version(encounter_id), combatant_id)


@require_safe
@never_cache
def news(request: HttpRequest, encounter_id: str) -> HttpResponse:
    """Answer a poll with what has changed, or with 204. That tells nothing, so it need not ask who sent the poll."""
    version, seen = board_version(encounter_id), request.GET.get("seen", "")
    if seen.partition(".")[0] == version:
        return HttpResponse(status=204)
    return _render(request, owner_of(request), encounter_id, version, request.GET.get("unit", ""), seen)


@require_POST
def tap(request: HttpRequest, encounter_id: str) -> HttpResponse:
    """Take an action on the encounter, or on the units that are ticked."""
    watcher = watcher_of(request, encounter_id)
    try:
        actions.act(watcher, tap_id(request), tap_fields(request), request.POST.getlist("who"))
    except RefusedError as error:
        return refusal_reply(request, error)
    return _answer(request, watcher.owner, encounter_id)


@require_POST
def tap_unit(request: HttpRequest, encounter_id: str, combatant_id: str) -> HttpResponse:
    """Take one of a unit's own actions, such as an attack."""
    watcher = watcher_of(request, encounter_id)
    row = next((row for row in in_order(watcher, [combatant_id]) if watcher.sees(row)), None)
    if row is None:
        raise Http404
    if not watcher.plays(row):
        raise PermissionDenied("That unit is not yours to play.")
    try:
        data = row.unit.playable.read_form(tap_fields(request))
        if row.unit.playable.amends(data["action"]):
            raise RefusedError("That changes the droid itself, so it is done on the droid's play page.")
        if data["action"] == "initiative":
            actions.act(watcher, tap_id(request), tap_fields(request), [row.id])
        else:
            own_units.record_in_encounter(row.unit, tap_id(request), data, watcher.actor(row))
    except RefusedError as error:
        return refusal_reply(request, error)
    return _answer(request, watcher.owner, encounter_id)


def _answer(request: HttpRequest, owner: Owner, encounter_id: str) -> HttpResponse:
    """Answer a tap that went through with the news for the page that sent it."""
    if "HX-Request" not in request.headers:
        return redirect("encounter", encounter_id)
    page, seen = request.POST.get("page", ""), request.POST.get("seen", "")
    return mark_done(_render(request, owner, encounter_id, board_version(encounter_id), page, seen))


def _render(
    request: HttpRequest, owner: Owner | None, encounter_id: str, version: str, page: str, seen: str | None = None
) -> HttpResponse:
    """Render the board, or the combatant whose id is `page`. With `seen`, render only the news.

    `version` is read before all else, so that a change made meanwhile is news at the next poll.
    """
    if not (owner and (board := board_snapshot(encounter_id, version)) and (watcher := board.watcher(owner))):
        raise MembersOnlyError(WHO_MAY_WATCH)
    context: dict[str, Any] = {"encounter": watcher.encounter, "watcher": watcher, "version": version}
    part = "" if seen is None else "#news"
    if not page:
        context |= board_context(board, watcher, set((seen or "").split(".")))
        context["version"] = ".".join([version, *context["checksums"]])
        return render(request, f"encounters/board.html{part}", context)
    if unit := unit_context(watcher, page):
        return render(request, f"encounters/combatant.html{part}", context | unit | {"page": page})
    if part:
        return HttpResponse(headers={"HX-Redirect": watcher.encounter.get_absolute_url()})
    return redirect(watcher.encounter)
