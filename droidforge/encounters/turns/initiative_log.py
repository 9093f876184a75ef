"""Keeps a short log of a combatant's initiative rolls. Its initiative is the latest that is not undone."""

from collections.abc import Sequence
from typing import Any

from django.utils import timezone

from droidforge.encounters.models import Combatant
from rules.play.initiative import Initiative

MOST_LINES = 40
# It has the `key` of its step or event, its time `at`, and either an `initiative` or the key that it `undoes`.
InitiativeLine = dict[str, Any]


def set_to(row: Combatant, key: str, initiative: Initiative | None) -> None:
    """Set a combatant's initiative, or clear it with None, and log that under `key`."""
    if not row.initiative_log and row.initiative_json:
        row.initiative_log = [_first_line(row.initiative_json)]
    _add(row, key, initiative=initiative.as_json() if initiative else {})


def undo(row: Combatant, key: str, undoes: str) -> bool:
    """Take back a roll, or the undoing of one. Return whether `undoes` named a line that still counted."""
    stands = any(line["key"] == undoes for line in _not_undone(row.initiative_log))
    if stands:
        _add(row, key, undoes=undoes)
    return stands


def undo_step(row: Combatant, key: str, undoes: str) -> None:
    """Log the undoing of a step, which has put back the initiative from before it. Later rolls still count."""
    if any(line["key"] == undoes for line in row.initiative_log):
        undo(row, key, undoes)
        row.initiative_json = _current(row.initiative_log)
    elif row.initiative_log:
        set_to(row, key, row.initiative)


def start_from_event(row: Combatant, key: str, rolled: Initiative | None) -> None:
    """Start the log of a combatant that release 1.1.0 stored, if this event gave it its initiative."""
    if not row.initiative_log and rolled and rolled == row.initiative:
        row.initiative_log = [_first_line(row.initiative_json) | {"key": key}]


def stamp(row: Combatant) -> str:
    """Return the time at which its initiative last changed, for `changed_after`. "0" sorts before any time."""
    return (row.initiative_log and row.initiative_log[-1]["at"]) or "0"


def changed_after(row: Combatant, stamp: str) -> bool:
    """Return whether its initiative has changed since a page with this stamp was drawn."""
    return bool(stamp and row.initiative_log and row.initiative_log[-1]["at"] > stamp)


def _add(row: Combatant, key: str, **line: Any) -> None:
    """Add a line, merge the oldest two if the log is full, and update the initiative."""
    log = [*row.initiative_log, {"key": key, "at": timezone.now().isoformat(timespec="microseconds"), **line}]
    if len(log) > MOST_LINES:
        log[:2] = [_first_line(_current(log[:2]))]
    row.initiative_log, row.initiative_json = log, _current(log)


def _first_line(initiative: dict[str, Any]) -> InitiativeLine:
    """Return a line that stands for all that came before the log."""
    return {"key": "", "at": "", "initiative": initiative}


def _current(log: Sequence[InitiativeLine]) -> dict[str, Any]:
    """Return the latest initiative in the log that is not undone, as JSON."""
    return next((line["initiative"] for line in _not_undone(log) if "initiative" in line), {})


def _not_undone(log: Sequence[InitiativeLine]) -> list[InitiativeLine]:
    """Return the lines that are not undone, the latest first."""
    lines, undone = [], set()
    for line in reversed(log):
        if line["key"] not in undone:
            lines.append(line)
            undone.add(line.get("undoes"))
    return lines
