"""Imports units' states and logs from a download. A file can claim anything, so no log is replayed."""

import re
from collections.abc import Iterator
from typing import Annotated, Any

from django.db import IntegrityError, transaction
from pydantic import BaseModel, Field

from droidforge.account_data.imports.archive import Date, ImportSteps, Text
from droidforge.account_data.imports.run import ArchiveImport
from droidforge.play.corrections import mark_undone
from droidforge.play.models import Event, Role, Unit
from droidforge.play.recording import MAX_EVENTS, is_key
from droidforge.play.units import own_unit
from droidforge.sheets.models import Droid
from rules.play import events
from rules.play.actions import MAX_CONDITIONS
from rules.play.forms import MAX_POINTS
from rules.play.state import Snapshot, Status

BATCH = 50
# In characters, as JSON.
LONGEST_EVENT = 100_000
MOST_COUNTS = 1000
ICON = re.compile(r"[a-z0-9-]+/[a-z0-9-]+")

Count = Annotated[int, Field(ge=0, le=MAX_POINTS * MAX_EVENTS)]


class ArchivedCondition(BaseModel):
    key: Text
    name: Text
    slug: Text = ""
    rounds: Count | None = None
    until: Text = ""
    part: Text = ""


class ArchivedState(BaseModel):
    damage: Count = 0
    counts: Annotated[dict[Text, Count], Field(max_length=MOST_COUNTS)] = {}
    conditions: Annotated[list[ArchivedCondition], Field(max_length=MAX_CONDITIONS)] = []
    ruled: Status | None = None


class ArchivedLine(BaseModel):
    role: Role
    at: Date


def read_state(unit: Unit, data: object) -> Snapshot:
    """Return a unit's state from the file. Raises ValueError unless this unit can be shown in it."""
    state = ArchivedState.model_validate(data).model_dump()
    try:
        unit.playable.view(state)
    except LookupError as error:
        raise ValueError("A unit's state names something that its game lacks.") from error
    return unit.playable.current(state)


def import_play(run: ArchiveImport) -> ImportSteps:
    """Import the state and log of each droid in the list that comes next in the file."""
    for _ in run.reader.items():
        unit = None
        for name in run.reader.members():
            if name == "droid":
                unit = _new_unit(str(run.reader.value()), run)
            elif name == "events":
                yield from import_log(unit, run)
            elif name == "state" and unit:
                try:
                    _set_state(unit, read_state(unit, run.reader.value()))
                except ValueError:
                    run.leave_out(f"{unit.title}: Its damage and conditions could not be read.")
            else:
                yield from run.reader.skip()
        yield


def import_log(unit: Unit | None, run: ArchiveImport) -> ImportSteps:
    """Import the list of events that comes next, or skip it if there is no unit. A repeat adds what is missing."""
    if unit is None:
        yield from run.reader.skip()
        return
    for batch in _batches(unit, run):
        try:
            _add_events(unit, batch)
        except IntegrityError:
            run.leave_out(f"{unit.title}: Two lines of its log have one id.")
        yield
    mark_undone(unit)


def _batches(unit: Unit, run: ArchiveImport) -> Iterator[list[Event]]:
    """Yield the log that comes next in the file as batches of unsaved rows, without unreadable lines."""
    batch: list[Event] = []
    number = 0
    for place, _ in enumerate(run.reader.items(), 1):
        try:
            batch.append(_event_row(unit, number + 1, run.reader.value()))
            number += 1
        except ValueError:
            run.leave_out(f"{unit.title}: Line {place} of its log could not be read.")
        if place % BATCH == 0:
            yield batch
            batch = []
    yield batch


def _new_unit(old_id: str, run: ArchiveImport) -> Unit | None:
    """Return the unit of a droid that this file has made, or None. A droid that was here has its own log."""
    if (new_id := run.droid_ids.get(old_id, old_id)) == old_id:
        return None
    droid = Droid.objects.filter(id=new_id, erased=False).first()
    return own_unit(droid) if droid else None


def _event_row(unit: Unit, number: int, value: Any) -> Event:
    """Return an unsaved row for one event of the file. Raises ValueError if it cannot be stored."""
    line = ArchivedLine.model_validate(value)
    event = events.Event.from_json({name: part for name, part in value.items() if name in events.PUBLIC_KEYS})
    text = events.EVENT.dump_json(event)
    if number > MAX_EVENTS or len(text) > LONGEST_EVENT:
        raise ValueError("A log or an event is too long.")
    has_nul = b"\\u0000" in text.replace(b"\\\\", b"")
    if not is_key(event.id) or has_nul or not _icons_are_named(event):
        raise ValueError("An event cannot be stored.")
    data = event.as_json()
    return Event(unit=unit, number=number, key=event.id, data=data, role=line.role, created=line.at, imported=True)


def _icons_are_named(event: events.Event) -> bool:
    """Return whether each icon is a game's slug and a symbol's, since pages make addresses of them."""
    dice = [die for roll in event.rolls for die in roll.dice]
    names = [name for roll in event.rolls for name in roll.icons] + [name for die in dice for name in die.icons]
    return all(ICON.fullmatch(name) for name in names)


def _lock_if_unplayed(unit: Unit) -> int | None:
    """Lock the unit and return its version, or None if it has gone or was played since an import."""
    version = Unit.objects.select_for_update(no_key=True).filter(id=unit.id).values_list("version", flat=True).first()
    return None if unit.events.filter(number=version or 0, imported=False).exists() else version


@transaction.atomic
def _set_state(unit: Unit, state: Snapshot) -> None:
    if _lock_if_unplayed(unit) is not None:
        Unit.objects.filter(id=unit.id).update(state=state)


@transaction.atomic
def _add_events(unit: Unit, batch: list[Event]) -> None:
    version = _lock_if_unplayed(unit)
    if version is None:
        return
    if missing := [row for row in batch if row.number > version]:
        Event.objects.bulk_create(missing)
        Unit.objects.filter(id=unit.id).update(version=missing[-1].number)
