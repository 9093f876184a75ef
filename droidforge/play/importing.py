"""Bringing back play from an account's download.

A file can claim anything, so it gives a state that is checked, and a log to read. No event of it is ever folded.
"""

import re
from collections.abc import Iterator
from itertools import islice
from typing import Annotated, Any

from django.db import IntegrityError, transaction
from pydantic import BaseModel, Field

from droidforge.accounts.json_stream import JsonReader
from droidforge.play.models import Event, Role, Unit
from droidforge.play.recording import MAX_EVENTS, is_key
from droidforge.play.units import own_unit
from droidforge.sheets.archive import Date, Text
from droidforge.sheets.archive_import import ArchiveImport
from droidforge.sheets.saving import locked_droid
from rules.units import events
from rules.units.actions import MAX_CONDITIONS
from rules.units.forms import MAX_POINTS
from rules.units.state import Snapshot, Status

BATCH = 200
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
    """Raises ValueError unless it is a state that this unit can be shown in."""
    state = ArchivedState.model_validate(data).model_dump()
    try:
        unit.playable.view(state)
    except LookupError as error:
        raise ValueError("A unit's state names something that its game lacks.") from error
    return unit.playable.current(state)


def import_play(key: str, reader: JsonReader, run: ArchiveImport, **kwargs: Any) -> bool:
    if key != "play":
        return False
    for _ in reader.items():
        unit = None
        for name in reader.members():
            if name == "droid":
                unit = _new_unit(str(reader.value()), run)
            elif name == "events":
                import_log(unit, reader)
            elif name == "state" and unit:
                _set_state(unit, read_state(unit, reader.value()))
            else:
                reader.value()
    return True


def import_log(unit: Unit | None, reader: JsonReader) -> None:
    """Reads the list of events that comes next. A repeat adds only those that are missing."""
    values = (reader.value() for _ in reader.items())
    if unit:
        rows = _rows(unit, values)
        while batch := list(islice(rows, BATCH)):
            _add(unit, batch)
    for _ in values:
        pass


def _new_unit(old_id: str, run: ArchiveImport) -> Unit | None:
    """None unless this file has made the droid. One that was here already has its own log."""
    if (new_id := run.droid_ids.get(old_id, old_id)) == old_id:
        return None
    with transaction.atomic():
        return own_unit(locked_droid(new_id))


def _rows(unit: Unit, values: Iterator[Any]) -> Iterator[Event]:
    for number, value in enumerate(islice(values, MAX_EVENTS), 1):
        line = ArchivedLine.model_validate(value)
        event = events.Event.from_json({name: part for name, part in value.items() if name in events.PUBLIC_KEYS})
        text = events.EVENT.dump_json(event)
        if not is_key(event.id) or len(text) > LONGEST_EVENT or _has_nul(text) or not _icons_are_named(event):
            raise ValueError("An event cannot be stored.")
        data = event.as_json()
        yield Event(unit=unit, number=number, key=event.id, data=data, role=line.role, created=line.at, imported=True)


def _has_nul(json_text: bytes) -> bool:
    return b"\\u0000" in json_text.replace(b"\\\\", b"")


def _icons_are_named(event: events.Event) -> bool:
    """Each must be a game's slug and a symbol's, since pages make addresses of them."""
    dice = [die for roll in event.rolls for die in roll.dice]
    names = [name for roll in event.rolls for name in roll.icons] + [name for die in dice for name in die.icons]
    return all(ICON.fullmatch(name) for name in names)


def _locked_if_unplayed(unit: Unit) -> int | None:
    """Locks the unit and returns its version. None if it has gone, or was played since an earlier import."""
    version = Unit.objects.select_for_update(no_key=True).filter(id=unit.id).values_list("version", flat=True).first()
    return None if unit.events.filter(number=version or 0, imported=False).exists() else version


@transaction.atomic
def _set_state(unit: Unit, state: Snapshot) -> None:
    if _locked_if_unplayed(unit) is not None:
        Unit.objects.filter(id=unit.id).update(state=state)


@transaction.atomic
def _add(unit: Unit, batch: list[Event]) -> None:
    version = _locked_if_unplayed(unit)
    if version is None or version >= batch[-1].number:
        return
    try:
        Event.objects.bulk_create(row for row in batch if row.number > version)
    except IntegrityError as error:
        raise ValueError("Two events have one id.") from error
    Unit.objects.filter(id=unit.id).update(version=batch[-1].number)
