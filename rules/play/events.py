"""The event that records an action. Events are stored for good, so a new key needs a default."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Annotated, Any

from pydantic import Field, TypeAdapter

from rules.play.forms import RefusedError
from rules.play.initiative import Initiative
from rules.play.rolls import LoggedRoll
from rules.play.state import Effect, Snapshot

PUBLIC_KEYS = {"id", "action", "asked", "title", "words", "rolls", "undoes", "initiative", "offers"}
# What a roll can buy, in its game's own keys.
Offers = tuple[dict[str, str | int | None], ...]


@dataclass(frozen=True)
class Event:
    id: str
    action: str
    # The action's fields, as they were sent.
    asked: dict[str, Any]
    title: str
    words: tuple[str, ...] = ()
    rolls: tuple[LoggedRoll, ...] = ()
    undoes: str | None = None
    initiative: Initiative | None = None
    offers: Annotated[Offers | None, Field(exclude_if=lambda offers: offers is None)] = None
    # Sentences for GMs only.
    secret: tuple[str, ...] = ()
    # What it does to a state. The dice are settled by now, so folding it again rolls nothing.
    effects: tuple[Effect, ...] = ()
    # Whether its effects say all of its words, so that an undo can word it afresh.
    words_in_effects: bool = False
    # The droid's figures on the day, so that new armor never softens an old hit.
    figures: dict[str, int] = field(default_factory=dict)
    # The state that it met, from which an undo folds again without reading any further back.
    before: Snapshot = field(default_factory=dict)

    def as_json(self) -> dict[str, Any]:
        data: dict[str, Any] = EVENT.dump_python(self, mode="json")
        return data

    def public(self) -> dict[str, Any]:
        """Return the event as JSON that anyone may read, without its secret, its effects or the state before it."""
        data: dict[str, Any] = EVENT.dump_python(self, mode="json", include=PUBLIC_KEYS)
        return data

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> "Event":
        return EVENT.validate_python(data)


EVENT = TypeAdapter(Event)


def undone_ids(events: Sequence[Event]) -> set[str]:
    """Return the ids that these events, oldest first, leave undone. An undone undo counts for nothing."""
    ids: set[str] = set()
    for event in reversed(events):
        if event.undoes is not None and event.id not in ids:
            ids.add(event.undoes)
    return ids


def log_back_to(event_id: str, earlier: Iterable[Event]) -> list[Event]:
    """Return the shortest tail of a log, oldest first, with this event and all that the tail's undos name.

    Only the oldest keeps the state that it met, which is most of an event's size.
    """
    tail, wanted = list[Event](), {event_id}
    for event in earlier:
        wanted.discard(event.id)
        if event.undoes is not None:
            wanted.add(event.undoes)
        if not wanted:
            return [event, *reversed(tail)]
        tail.append(replace(event, before={}))
    raise RefusedError("There is no such event to undo.", "event")
