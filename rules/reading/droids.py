"""Reads the droids in a text with the right game's reader, and makes each a well-formed Document."""

from dataclasses import asdict, dataclass
from typing import Any, NamedTuple

from rules.document import Document, droid_title
from rules.fields import MAX_NAME, MAX_NOTES
from rules.reading.files import is_document, text_of
from rules.reading.reader import Difference, MissingError, ReadDroid, TooManyError, check_count
from rules.registry import SYSTEMS, parse
from rules.schema.row_ids import with_ids
from rules.schema.validation import MalformedError, TooLargeError, read_json
from rules.system import AnySystem
from rules.wording import listed

UNREAD_HEADING = "Not understood when it was read:"
CUT_SHORT = f"… The rest did not fit in the {MAX_NOTES:,} characters that notes may have."


@dataclass(frozen=True)
class FoundDroid:
    document: Document
    differences: list[Difference]
    unread: list[str]

    @property
    def notes_are_cut(self) -> bool:
        return self.document.notes.endswith(CUT_SHORT)

    def as_json(self) -> dict[str, Any]:
        differences = [*map(asdict, self.differences)]
        return {"document": self.document.as_json(), "differences": differences, "unread": self.unread}


class Reading(NamedTuple):
    """At least one droid, and a sentence on each other one of the text, which could not be read."""

    droids: list[FoundDroid]
    left_out: list[str]


class IncompleteError(MalformedError):
    """Text that lacks what a droid needs. `examples` has lines to type over, for each game that it may be of."""

    def __init__(self, fault: str, examples: dict[AnySystem, str]) -> None:
        super().__init__({"text": fault})
        self.examples = examples


def readable_systems() -> list[AnySystem]:
    return [system for system in SYSTEMS.values() if system.reader]


def read_droids(content: str | bytes, slug: object = None) -> Reading:
    """Read a stat block or a file, or raise MalformedError if it gives no droid. With no `slug`, it shows its game."""
    systems = [system for system in readable_systems() if not slug or system.slug == slug]
    if slug and not systems:
        raise MalformedError({"system": f"must be one of {listed((each.slug for each in readable_systems()), 'or')}"})
    text = text_of(content, "text")
    if is_document(text):
        return Reading([FoundDroid(parse(read_json(text)), [], [])], [])
    system = systems[0] if slug else _recognised(text, systems)
    assert system.reader
    try:
        droids = system.reader.read(text, system.book)
        check_count(len(droids))
    except TooManyError as error:
        raise TooLargeError({"text": str(error)}) from None
    except MalformedError as error:
        raise MalformedError({field or "text": fault for field, fault in error.faults.items()}) from None
    found, refusals = [], []
    for droid in droids:
        try:
            found.append(_found(droid, system))
        except MalformedError as refusal:
            refusals.append(refusal)
    if not found:
        raise refusals[0] if refusals else MalformedError({"text": "holds no droid"})
    return Reading(found, [f"The text {refusal.faults['text']}." for refusal in refusals])


def _found(droid: ReadDroid | MissingError, system: AnySystem) -> FoundDroid:
    if isinstance(droid, ReadDroid):
        return FoundDroid(_document(droid, system), droid.differences, droid.unread)
    assert system.reader
    fault = f"lacks {listed(droid.names)}{f' for {droid.droid}' if droid.droid else ''}"
    raise IncompleteError(fault, {system: droid.example or system.reader.example})


def _recognised(text: str, systems: list[AnySystem]) -> AnySystem:
    readers = {system: system.reader for system in systems if system.reader}
    scores = {system: reader.recognise(text) for system, reader in readers.items()}
    if any(score > 0 for score in scores.values()):
        return max(scores, key=scores.__getitem__)
    games = listed((system.game for system in systems), "or")
    fault = f"lacks a droid’s ability scores or characteristics, and its defenses, as they are printed for {games}"
    raise IncompleteError(fault, {system: reader.example for system, reader in readers.items()})


def _document(droid: ReadDroid, system: AnySystem) -> Document:
    """Return the droid's Document, with its unread lines in the notes and the same row ids in both its designs."""
    data = droid.document
    unread = "\n".join([UNREAD_HEADING, *droid.unread]) if droid.unread else ""
    notes = "\n\n".join(filter(None, [data.get("notes"), unread])).replace("\0", "")
    if len(notes) > MAX_NOTES:
        notes = notes[: MAX_NOTES - len(CUT_SHORT)] + CUT_SHORT
    data = data | {"name": data.get("name", "")[:MAX_NAME], "notes": notes}
    if stock := data.get("stock"):
        data["stock"] = stock | {"model": stock.get("model", "")[:MAX_NAME]}
    try:
        document: Document = with_ids(system.parse(data))
    except MalformedError as error:
        fault = error.messages[0].rstrip(".")
        raise MalformedError({"text": f"gives {droid_title(data['name'])} what a droid cannot hold: {fault}"}) from None
    if document.stock and document.stock.design == document.design:
        return document.model_copy(update={"stock": document.stock.model_copy(update={"design": document.design})})
    return document
