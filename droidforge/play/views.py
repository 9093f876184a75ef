"""The play page, and the parts of it that news replaces."""

import re
from typing import Any, NamedTuple

from django.db.models import Subquery
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from droidforge.accounts.keys import new_id
from droidforge.play import taps
from droidforge.play.log import Line, lines
from droidforge.play.models import Event, Unit
from droidforge.play.recording import record
from droidforge.play.seats import Seat, seat_at
from droidforge.play.templatetags.play import checksum
from droidforge.sheets.models import Droid
from rules.units.forms import RefusedError
from rules.units.view import Group, UnitView

LINES = 20


class Seen(NamedTuple):
    """What a page shows: a revision, the log up to an event, and the checksum of its buttons."""

    revision: int = 0
    event: int = 0
    offers: str = ""

    @classmethod
    def read(cls, text: str) -> "Seen":
        found = re.fullmatch(r"([0-9]{1,9})\.([0-9]{1,9})\.(\w*)", text)
        return cls(int(found[1]), int(found[2]), found[3]) if found else cls()

    def __str__(self) -> str:
        return f"{self.revision}.{self.event}.{self.offers}"


@require_safe
def page(request: HttpRequest, droid_id: str) -> HttpResponse:
    seat = seat_at(request, droid_id)
    context = _context(seat, Seen()) | {"revision": seat.revision, "tap_id": new_id()}
    return render(request, "play/page.html", context)


@require_safe
@never_cache
def news(request: HttpRequest, droid_id: str) -> HttpResponse:
    seen = Seen.read(request.GET.get("seen", ""))
    events = Subquery(Unit.objects.filter(id=droid_id).values("version"))
    for revision, event in Droid.objects.filter(id=droid_id, deleted=None).values_list("newest", events):
        if (revision, event or 0) == (seen.revision, seen.event):
            return HttpResponse(status=204)
    return _news(request, seat_at(request, droid_id), seen)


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
    return taps.done(_news(request, seat, Seen.read(request.POST.get("seen", "")), event))


@require_safe
def earlier(request: HttpRequest, droid_id: str, number: int) -> HttpResponse:
    """The lines of the log that come before this one."""
    seat = seat_at(request, droid_id)
    found = _lines(seat, LINES, before=min(number, seat.unit.version + 1))
    return render(request, "play/log.html", {"unit": seat.unit, "plays": bool(seat.role), "lines": found})


def _news(request: HttpRequest, seat: Seat, seen: Seen, tapped: Event | None = None) -> HttpResponse:
    context = _context(seat, seen)
    new = [line for line in context["lines"] if line.number > seen.event]
    own = [line for line in new if tapped and line.number == tapped.number]
    return render(request, "play/news.html", context | {"outcome": next(iter(own or new), None)})


def _context(seat: Seat, seen: Seen) -> dict[str, Any]:
    """Leaves out the buttons and the lines that the page has already."""
    unit, revision = seat.unit, seat.unit.revision or seat.revision
    view = unit.playable.view(unit.state, gm=seat.viewer.is_gm)
    offers = checksum((revision.number, seat.role, view.groups, view.downtime, view.by_hand))
    groups = _groups(view) if seat.role else view.groups
    missed = unit.version - seen.event
    adds_lines = seen.revision > 0 and 0 <= missed <= LINES
    found = _lines(seat, missed if adds_lines else LINES)
    if adds_lines and any(line.event.undoes for line in found):
        # An undo changes a line that the page has.
        adds_lines, found = False, _lines(seat, LINES)
    return {
        "droid": revision.droid,
        "system": unit.system,
        "unit": unit,
        "view": view,
        "plays": bool(seat.role),
        "version": Seen(revision.number, unit.version, offers),
        "new_offers": offers != seen.offers,
        "state_offers": [view.hit, view.repair, *view.due, *(tracker.set for tracker in view.trackers)],
        "groups": groups,
        "grouped_offers": [offer for group in groups for offer in group.offers],
        "lines": found,
        "adds_lines": adds_lines,
    }


def _groups(view: UnitView) -> tuple[Group, ...]:
    chores = (
        Group("downtime", "Downtime", view.downtime),
        Group("records", "Service record", view.records),
        Group("by-hand", "Set by hand", view.by_hand),
    )
    return (*view.groups, *(group for group in chores if group.offers))


def _lines(seat: Seat, limit: int, before: int | None = None) -> list[Line]:
    """None is newer than the state that is shown with them."""
    log = Event.objects.filter(unit=seat.unit.id, number__lte=seat.unit.version).order_by("-number")
    return lines(log, seat.viewer, limit, before)
