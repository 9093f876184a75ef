"""Actions that write to a droid's Document, such as Award XP. Each saves a revision, and has a line in the log too."""

from collections.abc import Mapping
from typing import Any

from droidforge.play.models import Event, Unit
from droidforge.sheets.models import Revision
from droidforge.sheets.saving import lock_newest, revise
from rules.document import Document
from rules.play import events
from rules.play.forms import RefusedError
from rules.play.playable import Played
from rules.registry import parse
from rules.schema.edits import edited
from rules.schema.validation import MalformedError

LONGEST_REASON = 200


def save_amendment(unit: Unit, key: str, data: Mapping[str, Any]) -> tuple[Played, int]:
    """Apply an action to the droid's Document and save it. Return the event and the new revision's number."""
    if not unit.is_own:
        raise RefusedError("Only a droid's own play page writes to its record.", "action")
    newest = _use_revision(unit, lock_newest(unit.id))
    amendment = unit.playable.amend(data)
    try:
        document = parse(edited(newest.document.as_json(), amendment.edits))
    except MalformedError as error:
        raise RefusedError(f"The droid's record cannot take that: it {next(iter(error.faults.values()))}.") from None
    title, _, more = amendment.words.partition(". ")
    title = title.removesuffix(".")
    number = _save(unit, newest, document, title)
    asked = {name: value for name, value in data.items() if name != "action"}
    state = unit.playable.current(unit.state)
    words = f"{more} Saved as revision {number}.".strip()
    event = events.Event(key, data["action"], asked, title, (words,), before=state)
    return Played(event, state, True), number


def undo_amendment(unit: Unit, target: Event, title: str) -> int:
    """Save the Document that the droid had before `target`, and return the new revision's number."""
    newest, made = lock_newest(unit.id), target.saved_revision or 0
    before, after = Revision.objects.filter(droid=unit.id, number__in=(made - 1, made)).order_by("number")
    if newest.document != after.document:
        raise RefusedError("The droid has been changed since. Undo the later entries first, or use the builder.")
    return _save(unit, newest, before.document, title)


def _save(unit: Unit, newest: Revision, document: Document, reason: str) -> int:
    """Save the Document as the droid's next revision, switch the unit to it, and return its number."""
    return _use_revision(unit, revise(unit.id, document, newest.number, reason=reason[:LONGEST_REASON])).number


def _use_revision(unit: Unit, revision: Revision) -> Revision:
    unit.revision = revision
    vars(unit).pop("playable", None)
    return revision
