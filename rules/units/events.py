"""What an action became. Events are stored for good, so a new key needs a default."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from pydantic import TypeAdapter

from rules.units.forms import RefusedError
from rules.units.initiative import Initiative
from rules.units.rolls import Roll
from rules.units.state import Effect, Snapshot

PUBLIC_KEYS = {"id", "action", "asked", "title", "words", "rolls", "undoes", "initiative"}


@dataclass(frozen=True)
class Event:
    id: str
    action: str
    # The action's fields, as they were sent.
    asked: dict[str, Any]
    title: str
    words: tuple[str, ...] = ()
    rolls: tuple[Roll, ...] = ()
    undoes: str | None = None
    initiative: Initiative | None = None
    # Sentences for GMs only.
    secret: tuple[str, ...] = ()
    # What it does to a state. The dice are settled by now, so folding it again rolls nothing.
    effects: tuple[Effect, ...] = ()
    # The droid's figures on the day, so that new armor never softens an old hit.
    figures: dict[str, int] = field(default_factory=dict)
    # The state that it met, from which an undo folds again without reading any further back.
    before: Snapshot = field(default_factory=dict)

    def as_json(self) -> dict[str, Any]:
        data: dict[str, Any] = EVENT.dump_python(self, mode="json")
        return data

    def public(self) -> dict[str, Any]:
        data: dict[str, Any] = EVENT.dump_python(self, mode="json", include=PUBLIC_KEYS)
        return data

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> "Event":
        return EVENT.validate_python(data)


EVENT = TypeAdapter(Event)


def undone(events: Sequence[Event]) -> set[str]:
    """The ids that these events, oldest first, leave undone. An undo that is itself undone counts for nothing."""
    ids: set[str] = set()
    for event in reversed(events):
        if event.undoes is not None and event.id not in ids:
            ids.add(event.undoes)
    return ids


def back_to(event_id: str, earlier: Iterable[Event]) -> list[Event]:
    """The shortest tail of a log, oldest first, that holds this event and all that the tail's own undos name."""
    tail, wanted = [], {event_id}
    for event in earlier:
        tail.append(event)
        wanted.discard(event.id)
        if event.undoes is not None:
            wanted.add(event.undoes)
        if not wanted:
            return tail[::-1]
    raise RefusedError("There is no such event to undo.", "event")
