"""Works out which parts of the play page a browser lacks."""

import json
import re
from datetime import datetime
from typing import Any, NamedTuple

from droidforge.campaigns.permissions import lost_approvals
from droidforge.encounters.own_units import disable_actions, encounter_summary, last_change
from droidforge.play.log import LogLine, lines_of, read_lines
from droidforge.play.models import Event
from droidforge.play.templatetags.play import checksum
from droidforge.play_page.seats import Seat
from rules.play.view import Group, Offer, UnitView

LINES = 20


class Seen(NamedTuple):
    """What an open page shows: a revision, the log up to an event, and checksums of its state and its buttons."""

    revision: int = 0
    event: int = 0
    state: str = ""
    offers: str = ""
    # Changes with any step in its encounter. Empty for a droid that has been in none.
    fight: str = ""

    @classmethod
    def read(cls, text: str) -> "Seen":
        """Parse what a browser sent. Text that is malformed means that it has seen nothing."""
        found = re.fullmatch(r"([0-9]{1,9})\.([0-9]{1,9})\.(\w{,8})\.(\w{,8})(?:\.(\w{8}))?", text)
        return cls(int(found[1]), int(found[2]), found[3], found[4], found[5] or "") if found else cls()

    def __str__(self) -> str:
        return ".".join(map(str, self if self.fight else self[:-1]))


def encounter_checksum(changed: datetime | None) -> str:
    """Return a checksum of the time at which a droid's encounter last changed, or "" if it has been in none."""
    return checksum(changed.timestamp()) if changed else ""


def unseen_context(seat: Seat, seen: Seen, tapped: Event | None = None) -> dict[str, Any]:
    """Return the templates' context for the parts that the browser has not seen.

    `tapped` is the event that this request sent, which is shown ahead of other people's.
    """
    unit, revision = seat.unit, seat.unit.revision or seat.revision
    unapproved = lost_approvals().filter(droid=revision.droid_id).exists()
    mark = encounter_checksum(next(iter(last_change(unit.id)), None))
    fight = encounter_summary(unit, seat.viewer.owner) if mark else None
    barred = fight.barred if fight else {}
    state = checksum((revision.number, seat.role, unapproved, barred, json.dumps(unit.state, sort_keys=True)))
    context = {"droid": revision.droid, "system": unit.system, "unit": unit, "plays": bool(seat.role)}
    context |= {"fight": fight, "new_fight": mark != seen.fight}
    offers = seen.offers
    if state != seen.state:
        view = disable_actions(unit.playable.view(unit.state, gm=seat.viewer.is_gm), barred)
        groups = _groups(view) if seat.role else view.groups
        grouped = [offer for group in groups for offer in group.offers]
        offers = checksum((revision.number, seat.role, [_changeable_parts(offer) for offer in grouped]))
        setters = [each.set for each in view.shown_trackers]
        context |= {"view": view, "asking": [view.hit, view.repair, *view.due, *setters]}
        context |= {"groups": groups, "grouped_offers": grouped, "new_offers": offers != seen.offers}
        context |= {"unapproved": unapproved}
    version = Seen(revision.number, unit.version, state, offers, mark)
    return context | _log_context(seat, seen, tapped) | {"version": version}


def log_lines(seat: Seat, limit: int, before: int | None = None) -> list[LogLine]:
    """Return the log up to the unit's version, so that no line is newer than the state shown with it."""
    log = Event.objects.filter(unit=seat.unit.id, number__lte=seat.unit.version)
    return read_lines(log, seat.viewer, limit, before)


def _log_context(seat: Seat, seen: Seen, tapped: Event | None) -> dict[str, Any]:
    """Return the log's context: the lines that the browser missed, or all the latest if it cannot add to its own."""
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
    """Return a player's groups of offers: the game's own, then downtime, the service record and setting by hand."""
    chores = (
        Group("downtime", "Downtime", view.downtime),
        Group("records", "Service record", view.records),
        Group("by-hand", "Set by hand", view.by_hand),
    )
    return (*view.groups, *(group for group in chores if group.offers))


def _changeable_parts(offer: Offer) -> tuple[object, ...]:
    """Return the parts of an Offer that a state can change. Its whole `repr` would take as long as working it out."""
    fields = [(each.name, each.default, each.options) for each in offer.fields]
    return offer.hidden, offer.label, offer.detail, offer.icons, offer.note, offer.unavailable, fields
