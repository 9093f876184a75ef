"""The play page, and its news."""

from django.db.models import Subquery
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from droidforge.accounts.keys import new_id
from droidforge.play import taps
from droidforge.play.models import Unit
from droidforge.play.recording import record
from droidforge.play.regions import LINES, Seen, log_lines, unseen
from droidforge.play.seats import seat_at
from droidforge.sheets.models import Droid
from rules.units.forms import RefusedError


@require_safe
def page(request: HttpRequest, droid_id: str) -> HttpResponse:
    seat = seat_at(request, droid_id)
    context = unseen(seat, Seen()) | {"revision": seat.revision, "tap_id": new_id()}
    return render(request, "play/page.html", context)


@require_safe
@never_cache
def news(request: HttpRequest, droid_id: str) -> HttpResponse:
    seen = Seen.read(request.GET.get("seen", ""))
    events = Subquery(Unit.objects.filter(id=droid_id).values("version"))
    for revision, event in Droid.objects.filter(id=droid_id, deleted=None).values_list("newest", events):
        if (revision, event or 0) == (seen.revision, seen.event):
            return HttpResponse(status=204)
    return render(request, "play/news.html", unseen(seat_at(request, droid_id), seen))


@require_POST
def act(request: HttpRequest, droid_id: str) -> HttpResponse:
    seat = seat_at(request, droid_id)
    actor, unit = seat.actor(request), seat.unit
    try:
        event = record(unit, taps.tap_id(request), unit.playable.read_form(taps.tapped(request)), actor)
    except RefusedError as error:
        return taps.refused(request, error)
    if "HX-Request" not in request.headers:
        return redirect("play", droid_id)
    seen = Seen.read(request.POST.get("seen", ""))
    return taps.done(render(request, "play/news.html", unseen(seat, seen, event)))


@require_safe
def earlier(request: HttpRequest, droid_id: str, number: int) -> HttpResponse:
    """The lines of the log that come before this one."""
    seat = seat_at(request, droid_id)
    found = log_lines(seat, LINES, before=min(number, seat.unit.version + 1))
    return render(request, "play/log.html", {"unit": seat.unit, "plays": bool(seat.role), "lines": found})
