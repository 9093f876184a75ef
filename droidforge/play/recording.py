"""Adds events to a unit's log. Nothing else changes a unit's state."""

from collections.abc import Iterator, Mapping
from secrets import SystemRandom
from typing import Any, NamedTuple

from django.db import transaction
from django.http import Http404

from droidforge.accounts.models import Owner
from droidforge.accounts.visitors import lock_owner
from droidforge.play import service_record
from droidforge.play.corrections import correct_log
from droidforge.play.models import LONGEST_KEY, Event, Role, Unit
from droidforge.play.units import own_unit
from droidforge.sheets.save_hooks import save_hooks
from droidforge.sheets.saving import lock_droid
from rules.play import events
from rules.play.forms import AnsweredError, RefusedError
from rules.play.playable import Played

MAX_EVENTS = 100_000
# An undo folds again all that came after the event that it names, or that an undo since then names.
UNDO_REACH = 1_000


class Actor(NamedTuple):
    """Who sends an event, and in what role."""

    owner: Owner | None
    role: Role


def validate_key(key: object) -> str:
    if not is_key(key):
        raise RefusedError(f"The id must be text of 1 to {LONGEST_KEY} characters, with no NUL.", "id")
    return str(key)


def is_key(key: object) -> bool:
    """Return whether an id can be stored. No database takes half a surrogate pair, and PostgreSQL takes no NUL."""
    if not isinstance(key, str) or not 0 < len(key) <= LONGEST_KEY:
        return False
    return not any(each == "\0" or "\ud800" <= each <= "\udfff" for each in key)


@transaction.atomic
def record(unit: Unit, key: str, data: Mapping[str, Any], by: Actor, *, only_if_changed: bool = False) -> Event | None:
    """Take an action, add its event to the log, and bring `unit` up to date. The caller checks rights.

    A repeated key returns its first event. An action that was already done, such as ending a round, returns None.
    """
    key = validate_key(key)
    if by.owner:
        lock_owner(by.owner)
    target = event_to_undo(unit, data)
    saves = unit.playable.amends(data.get("action")) or bool(target and target.saved_revision)
    _lock(unit, with_droid=saves)
    if first := Event.objects.filter(unit=unit.id, key=key).first():
        return first
    if unit.version >= MAX_EVENTS:
        raise RefusedError(f"A unit's log holds at most {MAX_EVENTS:,} events. Play on with a copy of the droid.")
    if data.get("action") == "undo":
        _check_undo(unit, target)
    saved = None
    if saves and target is None:
        played, saved = service_record.save_amendment(unit, key, data)
    else:
        try:
            played = unit.playable.act(unit.state, key, data, SystemRandom(), _newest_first(unit))
        except AnsweredError:
            return None
        if saves and target:
            saved = service_record.undo_amendment(unit, target, played.event.title)
    if saved and unit.revision:
        save_hooks().after_service_entry(by.owner, unit.revision, target.saved_revision if target else None)
    if only_if_changed and not played.changed:
        return None
    return _append(unit, played, by, saved)


def event_to_undo(unit: Unit, data: Mapping[str, Any]) -> Event | None:
    if data.get("action") == "undo" and is_key(data.get("event")):
        return Event.objects.filter(unit=unit.id, key=data["event"]).first()
    return None


def _lock(unit: Unit, *, with_droid: bool) -> None:
    """Wait for the events that are under way, and read the state that they leave. A droid is always locked first."""
    if unit.droid_id and with_droid:
        lock_droid(unit.droid_id)
    if unit._state.adding and unit.droid:
        own_unit(unit.droid)
    row = Unit.objects.select_for_update(no_key=True).filter(id=unit.id).values_list("state", "version").first()
    if row is None:
        raise Http404("That unit has just been deleted.")
    unit.state, unit.version = row


def _check_undo(unit: Unit, target: Event | None) -> None:
    if target is None:
        raise RefusedError("There is no such event to undo.", "event")
    if target.imported:
        raise RefusedError("An imported event cannot be undone. Set the figures by hand.", "event")
    if unit.version - target.number >= UNDO_REACH:
        raise RefusedError(f"Undo reaches back {UNDO_REACH:,} events at most. Set the figures by hand.", "event")


def _newest_first(unit: Unit) -> Iterator[events.Event]:
    """Yield the unit's events, newest first. It reads in growing batches, since most undos name a recent one."""
    top, size, floor = unit.version, 10, max(unit.version - UNDO_REACH, 0)
    while top > floor:
        rows = Event.objects.filter(unit=unit.id, number__gt=max(top - size, floor), number__lte=top)
        yield from map(events.Event.from_json, rows.order_by("-number").values_list("data", flat=True))
        top, size = top - size, min(size * 2, 50)
    raise RefusedError(
        f"An undo since then names a line more than {UNDO_REACH:,} events back. Set the figures by hand.", "event"
    )


def _append(unit: Unit, played: Played, by: Actor, saved_revision: int | None) -> Event:
    """Store an action's new state and its event, and return the event's row."""
    if played.retelling:
        correct_log(unit, played.retelling)
    unit.state, unit.version = played.state, unit.version + 1
    Unit.objects.filter(id=unit.id).update(state=unit.state, version=unit.version)
    event = Event.objects.create(
        unit_id=unit.id,
        number=unit.version,
        key=played.event.id,
        data=played.event.as_json(),
        actor=by.owner,
        role=by.role,
        secret_for=(played.event.secret and unit.secrets.campaign_id) or "",
        saved_revision=saved_revision,
    )
    event.is_new = True
    return event
