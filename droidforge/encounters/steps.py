"""Every change to an encounter is a step. A repeat is ignored, and steps can be undone, the latest first."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from typing import Any

from django.db import transaction
from django.shortcuts import get_object_or_404
from django.utils import timezone
from django.utils.text import Truncator

from droidforge.accounts.visitors import hold
from droidforge.encounters.limits import MAX_STEPS
from droidforge.encounters.models import Combatant, Encounter, Step
from droidforge.encounters.order import in_order
from droidforge.encounters.roles import Watcher
from droidforge.play.models import Event
from droidforge.play.recording import record
from rules.units.forms import RefusedError


class Change:
    """A step under way. It notes the old value of whatever is changed through it."""

    def __init__(self, watcher: Watcher, key: str) -> None:
        self.watcher, self.encounter = watcher, watcher.encounter
        self.rows = in_order(watcher)
        self.step = Step(encounter=self.encounter, key=key)
        self._changed_rows: dict[str, Combatant] = {}

    @property
    def present(self) -> list[Combatant]:
        return [row for row in self.rows if row.present]

    def set(self, **fields: Any) -> None:
        _assign(self.encounter, fields, self.step.encounter_before)

    def set_on(self, row: Combatant, **fields: Any) -> None:
        _assign(row, fields, self.step.combatants_before.setdefault(row.id, {}))
        self._changed_rows[row.id] = row

    def play(
        self, rows: Iterable[Combatant], data: Callable[[Combatant], Mapping[str, Any]], only_if_changed: bool = False
    ) -> dict[str, Event]:
        """Gives an event to each unit that the sender may play. Returns them by combatant."""
        events = {}
        # Units are locked in one order everywhere, since a droid's own can be in several encounters.
        for row in sorted(filter(self.watcher.plays, rows), key=lambda row: row.unit_id):
            by = self.watcher.actor(row)
            try:
                event = record(row.unit, self.step.key, data(row), by, only_if_changed=only_if_changed)
            except RefusedError as error:
                raise RefusedError(f"{row.title}: {error.message}", error.field) from None
            if event:
                events[row.id] = event
                self.step.unit_ids.append(row.unit_id)
        return events

    def save(self, words: str) -> None:
        fields = {name for before in self.step.combatants_before.values() for name in before}
        if fields:
            Combatant.objects.bulk_update(self._changed_rows.values(), sorted(fields))
        self.step.words = Truncator(words).chars(200)
        self.step.save()
        self.encounter.step_count += 1
        self.encounter.updated = timezone.now()
        self.encounter.save()


@transaction.atomic
def take_step(watcher: Watcher, key: str, work: Callable[[Change], str]) -> None:
    """`work` makes the change, and returns a few words that name it."""
    hold(watcher.owner)
    encounter = get_object_or_404(Encounter.objects.select_for_update(), id=watcher.encounter.id, deleted=None)
    if encounter.steps.filter(key=key).exists():
        return
    if encounter.step_count >= MAX_STEPS:
        raise RefusedError(f"An encounter can take at most {MAX_STEPS:,} turns and changes. Start a new one.")
    change = Change(replace(watcher, encounter=encounter), key)
    change.save(work(change))


def latest_step(encounter: Encounter) -> Step | None:
    return encounter.steps.filter(undoable=True).order_by("-id").first()


def undo(change: Change, texts: Mapping[str, str]) -> str:
    step = latest_step(change.encounter)
    if step is None or step.key != texts.get("step"):
        raise RefusedError("That is no longer the latest change, so nothing was undone.")
    played = [row for row in change.rows if row.unit_id in step.unit_ids]
    change.play(played, lambda _: {"action": "undo", "event": step.key})
    change.set(**step.encounter_before)
    for row in change.encounter.combatants.filter(id__in=step.combatants_before):
        change.set_on(row, **step.combatants_before[row.id])
    Step.objects.filter(pk=step.pk).update(undoable=False)
    change.step.undoable = False
    return f"Undone: {step.words}"


def _assign(row: Combatant | Encounter, fields: Mapping[str, Any], before: dict[str, Any]) -> None:
    for name, value in fields.items():
        before.setdefault(name, getattr(row, name))
        setattr(row, name, value)
