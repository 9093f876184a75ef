"""An encounter as one watcher may see it. Templates are given nothing that the watcher may not see."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

from django.db.models import F

from droidforge.accounts.keys import hashed
from droidforge.encounters import offers
from droidforge.encounters.models import Combatant, Encounter, Sight, Step
from droidforge.encounters.order import in_order, moment_for
from droidforge.encounters.roles import Watcher
from droidforge.encounters.steps import latest_step
from droidforge.play.log import Line, Viewer, lines
from droidforge.play.models import Event
from droidforge.sheets.sketches import stored_sketch
from rules.sketch import Sketch
from rules.units.initiative import Initiative
from rules.units.view import Offer, UnitView

LOG_LINES = 30
# Rolled for every unit at once, it would bury the rest of the log. Each card shows its own.
ROUTINE = ("initiative",)


@dataclass(frozen=True)
class Card:
    id: str
    title: str
    in_party: bool
    initiative: Initiative | None
    has_turn: bool
    own: bool
    plays: bool
    sets_initiative: Offer | None = None
    # The rest are empty where the watcher sees only its name.
    view: UnitView | None = None
    sight: str = ""
    droid_id: str | None = None
    sketch: Sketch | None = None
    managing: Sequence[Offer] = ()
    # What the latest action in the encounter did to it.
    latest: Line | None = None

    def offers(self) -> Iterator[Offer]:
        """The offers that the board has a button for."""
        yield from self.managing
        if self.sets_initiative:
            yield self.sets_initiative
        if self.view and self.plays:
            yield from (self.view.hit, *self.view.due)
            yield from (offer for group in self.view.groups for offer in group.offers)


def version_of(encounter_id: str) -> str:
    """Changes whenever anything on the board does. It takes one query, and tells nothing to whoever holds it."""
    unit = "combatants__unit"
    columns = ("updated", "step_count", f"{unit}__version", f"{unit}__droid__newest", f"{unit}__droid__deleted")
    rows = Encounter.objects.filter(id=encounter_id).order_by(unit).values_list(*columns)
    return hashed(repr(list(rows)))[:20]


def board(watcher: Watcher) -> dict[str, Any]:
    encounter, rows = watcher.encounter, in_order(watcher)
    moment = moment_for(watcher, rows)
    log = _log(watcher, [row for row in rows if watcher.sees_figures(row)], leaving_out=ROUTINE)
    step = latest_step(encounter)
    latest = _just_happened(log, encounter, step)
    cards = {
        row.unit_id: _card(watcher, row, row.id == moment.turn, latest.get(row.unit_id))
        for row in rows
        if watcher.sees(row)
    }
    several = offers.for_several(encounter, rows) if watcher.runs else []
    return {
        "round": moment.round,
        "cards": list(cards.values()),
        "acting": next((card for card in cards.values() if card.has_turn), None),
        "unrolled": sum(not card.initiative for card in cards.values()),
        "log": [(cards[line.unit_id], line) for line in log],
        "several": several,
        "offers": [*several, *(offer for card in cards.values() for offer in card.offers())],
        "latest_step": step if watcher.runs else None,
    }


def close_up(watcher: Watcher, combatant_id: str) -> dict[str, Any] | None:
    """One unit with all its rolls. None if the watcher does not see its figures."""
    row = next((row for row in in_order(watcher) if row.id == combatant_id and watcher.sees_figures(row)), None)
    if row is None:
        return None
    log = _log(watcher, [row])
    card = _card(watcher, row, row.id == watcher.encounter.turn, None)
    view = row.unit.playable.view(row.unit.state, gm=watcher.sees_secrets(row))
    card = replace(card, view=view, sketch=_sketch(row), latest=log[0] if log else None)
    return {"card": card, "log": [(card, line) for line in log], "offers": list(view.offers()) if card.plays else []}


def _card(watcher: Watcher, row: Combatant, has_turn: bool, latest: Line | None) -> Card:
    own, rolled = watcher.owns(row), row.initiative
    card = Card(row.id, row.title, row.in_party, rolled and replace(rolled, score=(), why=""), has_turn, own, False)
    if not watcher.sees_figures(row):
        return card
    return replace(
        card,
        initiative=rolled,
        plays=watcher.plays(row),
        sets_initiative=offers.initiative_offer(row) if watcher.runs or own else None,
        view=row.unit.playable.compact(row.unit.state, gm=watcher.sees_secrets(row)),
        sight=Sight(row.sight) if watcher.runs and watcher.encounter.campaign_id else "",
        # Whoever has a droid's id can read its whole sheet.
        droid_id=row.unit.droid_id if watcher.runs or own else None,
        sketch=_sketch(row) if has_turn else None,
        managing=offers.for_one(watcher.encounter, row) if watcher.runs else (),
        latest=latest,
    )


def _just_happened(log: Sequence[Line], encounter: Encounter, step: Step | None) -> dict[str, Line]:
    """By unit, the lines of the latest action, until the encounter moves on."""
    fresh = [line for line in log if line.when > encounter.updated or (step and line.event.id == step.key)]
    return {line.unit_id: line for line in fresh if line.event.id == fresh[0].event.id}


def _sketch(row: Combatant) -> Sketch | None:
    design = row.unit.revision or row.unit
    return stored_sketch(design.result_json["sketch"], design.document_json or {}) if design.result_json else None


def _log(watcher: Watcher, rows: Sequence[Combatant], leaving_out: Sequence[str] = ()) -> list[Line]:
    """The log of these combatants since they joined."""
    events = Event.objects.filter(unit__combatants__in=rows, created__gte=F("unit__combatants__joined"))
    if leaving_out:
        events = events.exclude(data__action__in=leaving_out)
    return lines(events, Viewer(watcher.owner, watcher.encounter.campaign_id, watcher.is_gm), LOG_LINES)
