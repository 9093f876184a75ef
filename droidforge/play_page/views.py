"""The views of a droid's play page: the page, its news, its taps and its earlier log."""

from django.db.models import Subquery
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from droidforge.accounts.keys import new_id
from droidforge.encounters import own_units
from droidforge.play import taps
from droidforge.play.models import Unit
from droidforge.play_page.regions import LINES, Seen, encounter_checksum, log_lines, unseen_context
from droidforge.play_page.seats import seat_at
from droidforge.sheets.models import Droid
from rules.play.forms import RefusedError


@require_safe
def page(request: HttpRequest, droid_id: str) -> HttpResponse:
    seat = seat_at(request, droid_id)
    context = unseen_context(seat, Seen()) | {"revision": seat.revision, "tap_id": new_id()}
    return render(request, "play/page.html", context)


@require_safe
@never_cache
def news(request: HttpRequest, droid_id: str) -> HttpResponse:
    """Answer a poll with the parts of the page that have changed, or with 204 if none has."""
    seen = Seen.read(request.GET.get("seen", ""))
    events = Subquery(Unit.objects.filter(id=droid_id).values("version"))
    droids = Droid.objects.filter(id=droid_id, deleted=None)
    for revision, event, fought in droids.values_list("newest", events, Subquery(own_units.last_change(droid_id))):
        if (revision, event or 0, encounter_checksum(fought)) == (seen.revision, seen.event, seen.fight):
            return HttpResponse(status=204)
    return render(request, "play/news.html", unseen_context(seat_at(request, droid_id), seen))


@require_POST
def act(request: HttpRequest, droid_id: str) -> HttpResponse:
    """Record a tap on the play page, and answer with the parts of the page that have changed."""
    seat = seat_at(request, droid_id)
    actor, unit = seat.actor(request), seat.unit
    try:
        data = unit.playable.read_form(taps.tap_fields(request))
        event = own_units.record_in_encounter(unit, taps.tap_id(request), data, actor, request.POST.get("after", ""))
    except RefusedError as error:
        return taps.refusal_reply(request, error)
    if "HX-Request" not in request.headers:
        return redirect("play", droid_id)
    seen = Seen.read(request.POST.get("seen", ""))
    return taps.mark_done(render(request, "play/news.html", unseen_context(seat, seen, event)))


@require_safe
def earlier(request: HttpRequest, droid_id: str, number: int) -> HttpResponse:
    """Render the lines of the log that come before this number."""
    seat = seat_at(request, droid_id)
    found = log_lines(seat, LINES, before=min(number, seat.unit.version + 1))
    return render(request, "play/log.html", {"unit": seat.unit, "plays": bool(seat.role), "lines": found})
