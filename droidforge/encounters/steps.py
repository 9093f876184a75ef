"""Makes each change to an encounter as a step. A repeat is ignored, and steps can be undone, the latest first."""

from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any

from django.db import transaction
from django.shortcuts import get_object_or_404
from django.utils import timezone
from django.utils.text import Truncator

from droidforge.accounts.visitors import lock_owner
from droidforge.encounters.combatants import in_order
from droidforge.encounters.designs import unit_with_design
from droidforge.encounters.limits import MAX_STEPS
from droidforge.encounters.models import Combatant, Encounter, Sight, Step
from droidforge.encounters.roles import Watcher
from droidforge.encounters.roll_posts import drop_waiting_rolls, post_rolls
from droidforge.encounters.turns import initiative_log
from droidforge.encounters.turns.order import settle_who_has_acted
from droidforge.play.models import Event, Unit
from droidforge.play.recording import is_key, record
from rules.play.forms import AnsweredError, RefusedError
from rules.play.initiative import Initiative


class Change:
    """A step under way. It notes the old value of whatever is changed through it."""

    def __init__(self, watcher: Watcher, key: str) -> None:
        self.watcher, self.encounter = watcher, watcher.encounter
        settle_who_has_acted(self.encounter)
        self.rows = in_order(watcher)
        self.step = Step(encounter=self.encounter, key=key)
        self._changed_rows: dict[str, Combatant] = {}
        # A roll counts even if it gives what the last one gave.
        self.rolled = False

    @property
    def present(self) -> list[Combatant]:
        return [row for row in self.rows if row.present]

    @property
    def is_empty(self) -> bool:
        """Return whether the step has changed nothing, and so need not be saved."""
        step = self.step
        rows = [(self._changed_rows.get(id), before) for id, before in step.combatants_before.items()]
        changed = [(self.encounter, step.encounter_before), *rows]
        same = all(row and getattr(row, name) == old for row, before in changed for name, old in before.items())
        return same and step.undoable and not (step.unit_ids or self.rolled)

    @property
    def hides_figures(self) -> bool:
        """Return whether the step takes the encounter, or a unit's figures, out of the players' sight."""
        if self.step.encounter_before.get("shown") and not self.encounter.shown:
            return True
        was_seen = [id for id, before in self.step.combatants_before.items() if before.get("sight") == Sight.FIGURES]
        return self.encounter.shown and any(self._changed_rows[id].sight != Sight.FIGURES for id in was_seen)

    def set(self, **fields: Any) -> None:
        """Set fields of the encounter, noting their old values for Undo."""
        _assign(self.encounter, fields, self.step.encounter_before)

    def set_on(self, row: Combatant, **fields: Any) -> None:
        """Set fields of a combatant, noting their old values for Undo."""
        _assign(row, fields, self.step.combatants_before.setdefault(row.id, {}))
        self._changed_rows[row.id] = row

    def set_initiative(self, row: Combatant, initiative: Initiative | None) -> None:
        self.set_on(row, initiative_json=row.initiative_json)
        initiative_log.set_to(row, self.step.key, initiative)

    def play(
        self, rows: Iterable[Combatant], data: Callable[[Unit], Mapping[str, Any]], only_if_changed: bool = False
    ) -> dict[str, Event]:
        """Give an event to each of these units that the sender may play. Return the events by combatant id."""
        events = {}
        # Units are locked in one order everywhere, since a droid's own can be in several encounters.
        for row in sorted(filter(self.watcher.plays, rows), key=lambda row: row.unit_id):
            unit, by = unit_with_design(row), self.watcher.actor(row)
            try:
                event = record(unit, self.step.key, data(unit), by, only_if_changed=only_if_changed)
            except RefusedError as error:
                raise RefusedError(f"{row.title}: {error.message}", error.field) from None
            if event:
                events[row.id] = event
                self.step.unit_ids.append(row.unit_id)
        post_rolls(events.values())
        return events

    def save(self, words: str) -> None:
        """Save the step and all that it changed. `words` is what Undo shows."""
        fields = {name for before in self.step.combatants_before.values() for name in before}
        if "initiative_json" in fields:
            fields.add("initiative_log")
        if fields:
            Combatant.objects.bulk_update(self._changed_rows.values(), sorted(fields))
        if self.hides_figures:
            drop_waiting_rolls(self.step.encounter_before.get("campaign_id", self.encounter.campaign_id))
        self.step.words = Truncator(words).chars(200)
        self.step.save()
        self.encounter.step_count += 1
        self.encounter.updated = timezone.now()
        self.encounter.save()


@transaction.atomic
def take_step(watcher: Watcher, key: str, work: Callable[[Change], str]) -> None:
    """Lock the encounter and change it, unless this key was used before. `work` returns the words for Undo."""
    lock_owner(watcher.owner)
    encounter = get_object_or_404(Encounter.objects.select_for_update(), id=watcher.encounter.id, deleted=None)
    if encounter.steps.filter(key=key).exists():
        return
    if encounter.step_count >= MAX_STEPS:
        raise RefusedError(f"An encounter can take at most {MAX_STEPS:,} turns and changes. Start a new one.")
    change = Change(replace(watcher, encounter=encounter), key)
    with suppress(AnsweredError):
        words = work(change)
        if not change.is_empty:
            change.save(words)


def latest_step(encounter: Encounter) -> Step | None:
    """Return the step that Undo would take back."""
    return encounter.steps.filter(undoable=True).order_by("-id").first()


def undo(change: Change, texts: Mapping[str, str]) -> str:
    """Take back the latest step, if it is the one that the tap names."""
    step = latest_step(change.encounter)
    named = texts.get("step")
    if step is None or step.key != named:
        if is_key(named) and change.encounter.steps.filter(key=named, undoable=False).exists():
            raise AnsweredError
        raise RefusedError("That is no longer the latest change, so nothing was undone.")
    played = [row for row in change.rows if row.unit_id in step.unit_ids]
    change.play(played, lambda _: {"action": "undo", "event": step.key})
    # A step that release 1.1.0 stored does not say who had acted.
    change.set(**({"acted": None} if "turn" in step.encounter_before else {}) | step.encounter_before)
    for row in change.encounter.combatants.filter(id__in=step.combatants_before):
        before = step.combatants_before[row.id]
        change.set_on(row, **before)
        if "initiative_json" in before:
            initiative_log.undo_step(row, change.step.key, step.key)
    Step.objects.filter(pk=step.pk).update(undoable=False)
    change.step.undoable = False
    return "Undo"


def _assign(row: Combatant | Encounter, fields: Mapping[str, Any], before: dict[str, Any]) -> None:
    """Set the fields, and note in `before` the value that each had first."""
    for name, value in fields.items():
        before.setdefault(name, getattr(row, name))
        setattr(row, name, value)
