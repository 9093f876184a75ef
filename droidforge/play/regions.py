"""Which parts of the play page a browser lacks. A roll that changes nothing needs only its line of the log."""

import json
import re
from typing import Any, NamedTuple

from droidforge.play.log import Line, lines, lines_of
from droidforge.play.models import Event
from droidforge.play.seats import Seat
from droidforge.play.templatetags.play import checksum
from rules.units.view import Group, Offer, UnitView

LINES = 20


class Seen(NamedTuple):
    """What a page shows: a revision, the log up to an event, and the checksums of its state and of its buttons."""

    revision: int = 0
    event: int = 0
    state: str = ""
    offers: str = ""

    @classmethod
    def read(cls, text: str) -> "Seen":
        found = re.fullmatch(r"([0-9]{1,9})\.([0-9]{1,9})\.(\w{,8})\.(\w{,8})", text)
        return cls(int(found[1]), int(found[2]), found[3], found[4]) if found else cls()

    def __str__(self) -> str:
        return ".".join(map(str, self))


def unseen(seat: Seat, seen: Seen, tapped: Event | None = None) -> dict[str, Any]:
    """The templates' context. `tapped` is the event that this request sent, which is shown ahead of other people's."""
    unit, revision = seat.unit, seat.unit.revision or seat.revision
    state = checksum((revision.number, seat.role, json.dumps(unit.state, sort_keys=True)))
    context = {"droid": revision.droid, "system": unit.system, "unit": unit, "plays": bool(seat.role)}
    offers = seen.offers
    if state != seen.state:
        view = unit.playable.view(unit.state, gm=seat.viewer.is_gm)
        groups = _groups(view) if seat.role else view.groups
        grouped = [offer for group in groups for offer in group.offers]
        offers = checksum((revision.number, seat.role, [_shown(offer) for offer in grouped]))
        context |= {"view": view, "asking": [view.hit, view.repair, *view.due, *(each.set for each in view.trackers)]}
        context |= {"groups": groups, "grouped_offers": grouped, "new_offers": offers != seen.offers}
    return context | _log(seat, seen, tapped) | {"version": Seen(revision.number, unit.version, state, offers)}


def log_lines(seat: Seat, limit: int, before: int | None = None) -> list[Line]:
    """The log up to the unit's version, so that no line is newer than the state shown with it."""
    log = Event.objects.filter(unit=seat.unit.id, number__lte=seat.unit.version).order_by("-number")
    return lines(log, seat.viewer, limit, before)


def _log(seat: Seat, seen: Seen, tapped: Event | None) -> dict[str, Any]:
    missed = seat.unit.version - seen.event
    adds_lines = seen.revision > 0 and 0 <= missed <= LINES
    if adds_lines and tapped and missed == 1 and tapped.number == seat.unit.version:
        found = lines_of([tapped], seat.viewer)
    else:
        found = log_lines(seat, missed if adds_lines else LINES)
    if adds_lines and any(line.event.undoes for line in found):
        # An undo changes a line that the page has.
        adds_lines, found = False, log_lines(seat, LINES)
    new = [line for line in found if line.number > seen.event]
    own = [line for line in new if tapped and line.number == tapped.number]
    return {"lines": found, "adds_lines": adds_lines, "outcome": next(iter(own or new), None)}


def _groups(view: UnitView) -> tuple[Group, ...]:
    chores = (
        Group("downtime", "Downtime", view.downtime),
        Group("records", "Service record", view.records),
        Group("by-hand", "Set by hand", view.by_hand),
    )
    return (*view.groups, *(group for group in chores if group.offers))


def _shown(offer: Offer) -> tuple[object, ...]:
    """The parts of an Offer that a state can change. Its whole `repr` would take as long as working it out."""
    fields = [(each.name, each.default, each.options) for each in offer.fields]
    return offer.action, offer.fixed, offer.label, offer.detail, offer.icons, offer.note, offer.unavailable, fields
