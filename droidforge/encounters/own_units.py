"""Keeps a saved droid's initiative and round the same on its play page and in its encounter, unless it is a copy."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, NamedTuple

from django.db import transaction
from django.db.models import Case, Exists, OuterRef, Q, QuerySet, When
from django.utils import timezone

from droidforge.accounts.models import Owner
from droidforge.accounts.visitors import lock_owner
from droidforge.campaigns.permissions import live_entries
from droidforge.encounters.combatants import combatants_of
from droidforge.encounters.models import Combatant, Encounter
from droidforge.encounters.roles import find_watcher, gms_of
from droidforge.encounters.roll_posts import post_rolls
from droidforge.encounters.turns import initiative_log
from droidforge.encounters.turns.order import settle_who_has_acted
from droidforge.play.models import Event, Unit
from droidforge.play.recording import Actor, event_to_undo, record, validate_key
from droidforge.sheets.models import Access
from rules.play.forms import RefusedError
from rules.play.playable import CLOCK
from rules.play.view import Offer, UnitView

KEEPS_THE_ROUND = "This droid is in an encounter, so the GM advances the rounds and ends it."
OTHER_GAME = "This droid is in an encounter of another game, so its initiative is rolled on the board."
# A fight that a GM is still preparing leaves no trace on a player's page.
KNOWN = Q(encounter__round__gt=0) | Q(encounter__shown=True) | Q(encounter__campaign=None)


class EncounterSummary(NamedTuple):
    """What a droid's play page shows of its encounter."""

    # Names the moment at which it was read, so that two people's rolls for that moment count once.
    stamp: str
    # The actions that the encounter takes over, each with the reason.
    barred: Mapping[str, str]
    running: bool
    # The rest are empty for a visitor who cannot see this droid on the board.
    name: str = ""
    address: str = ""
    round: int = 0
    initiative: str = ""
    # Who has the turn. Empty during a hidden unit's.
    acting: str = ""
    has_turn: bool = False
    # Whether `acting` names a side's slot, not a unit.
    is_slot: bool = False


def last_change(unit_id: str) -> QuerySet[Any]:
    """Return a query for the latest change time among this unit's encounters, except those a GM is preparing."""
    places = Combatant.objects.filter(KNOWN, unit=unit_id)
    return places.order_by("-encounter__updated").values_list("encounter__updated", flat=True)[:1]


def encounter_summary(unit: Unit, owner: Owner | None) -> EncounterSummary | None:
    """Return the droid's encounter as this visitor may know it, or None if it is in none."""
    place = _places(unit).filter(KNOWN).first()
    if place is None:
        return None
    encounter = place.encounter
    fight = EncounterSummary(encounter.stamp, _barred_actions(unit, encounter), encounter.running)
    watcher = find_watcher(owner, encounter.id)
    if watcher is None:
        return fight
    rows = combatants_of(encounter, watcher.owner, [place.id, encounter.turn])
    seen = {row.id: row for row in rows if watcher.sees(row)}
    if place.id not in seen:
        return fight
    acting = seen.get(encounter.turn)
    slot = acting and encounter.system.initiative.by_side
    return fight._replace(
        name=encounter.name,
        address=encounter.get_absolute_url(),
        round=encounter.round,
        initiative=place.initiative.text if place.initiative else "",
        acting=(f"{'Party' if acting.in_party else 'Opposition'} slot" if slot else acting.title) if acting else "",
        has_turn=encounter.turn == place.id and not slot,
        is_slot=bool(slot),
    )


def disable_actions(view: UnitView, barred: Mapping[str, str]) -> UnitView:
    """Return the view with each barred action's buttons turned off. `barred` gives the reason, by action."""

    def off(*offers: Offer) -> tuple[Offer, ...]:
        return tuple(
            replace(each, unavailable=barred[each.action]) if each.action in barred else each for each in offers
        )

    groups = tuple(replace(group, offers=off(*group.offers)) for group in view.groups)
    return replace(view, groups=groups, downtime=off(*view.downtime), next_round=off(view.next_round)[0])


@transaction.atomic
def record_in_encounter(unit: Unit, key: str, data: Mapping[str, Any], by: Actor, after: str = "") -> Event | None:
    """Record an event, post its rolls, and carry an initiative roll or its undoing to the unit's encounter.

    `after` is the encounter's stamp on the sender's page. A roll is dropped if another was made since then.
    """
    event = _record(unit, key, data, by, after)
    post_rolls([event] if event else [])
    return event


def _record(unit: Unit, key: str, data: Mapping[str, Any], by: Actor, after: str) -> Event | None:
    action = data.get("action")
    if action not in ("initiative", "undo", *CLOCK) or Event.objects.filter(unit=unit.id, key=validate_key(key)):
        return record(unit, key, data, by)
    if by.owner:
        lock_owner(by.owner)
    if action == "undo":
        return _undo(unit, key, data, by)
    place = _places(unit).first() if unit.is_own else None
    if place and (reason := _barred_actions(unit, place.encounter).get(str(action))):
        raise RefusedError(reason, "action")
    if not place or action != "initiative" or unit.system is not place.encounter.system:
        return record(unit, key, data, by)
    rows = _lock_encounters([place])
    if any(initiative_log.changed_after(row, after) for row in rows):
        return None
    event = record(unit, key, data, by)
    for row in rows:
        if event and event.happened.initiative:
            initiative_log.set_to(row, key, event.happened.initiative)
            _save(row)
    return event


def _undo(unit: Unit, key: str, data: Mapping[str, Any], by: Actor) -> Event | None:
    """Record an undo. If it takes back an initiative roll, take that back in the unit's encounters too."""
    target = event_to_undo(unit, data)
    if target is None or not (target.happened.initiative or target.happened.undoes):
        return record(unit, key, data, by)
    places = Combatant.objects.filter(unit=unit.id, removed=False, encounter__ended=False)
    rows = _lock_encounters(list(places.only("id")))
    event = record(unit, key, data, by)
    for row in rows if event else ():
        initiative_log.start_from_event(row, target.key, target.happened.initiative)
        if initiative_log.undo(row, key, target.key):
            _save(row)
    return event


def _places(unit: Unit) -> QuerySet[Combatant]:
    """Return the unit's Combatant rows in open encounters whose owner or GM may still use the droid.

    Running encounters come first, and among them the one that changed last.
    """
    editors = Access.objects.filter(droid=unit.id).values("owner")
    within_reach = (
        Q(encounter__campaign=None, encounter__owner__in=editors)
        | Exists(live_entries().filter(droid=unit.id, member__campaign=OuterRef("encounter__campaign")))
        | Exists(gms_of(OuterRef("encounter__campaign")).filter(owner__in=editors))
    )
    has_a_gm = Q(encounter__campaign=None) | Exists(gms_of(OuterRef("encounter__campaign")))
    places = Combatant.objects.filter(unit=unit.id, removed=False, encounter__ended=False, encounter__deleted=None)
    stage = Case(When(encounter__round__gt=0, then=0), When(KNOWN, then=1), default=2)
    return places.filter(within_reach, has_a_gm).select_related("encounter").order_by(stage, "-encounter__updated")


def _barred_actions(unit: Unit, encounter: Encounter) -> dict[str, str]:
    """Return the actions that a running encounter takes over from the play page, each with the reason."""
    if not encounter.running:
        return {}
    barred = dict.fromkeys(CLOCK, KEEPS_THE_ROUND)
    return barred if unit.system is encounter.system else barred | {"initiative": OTHER_GAME}


def _lock_encounters(places: list[Combatant]) -> list[Combatant]:
    """Lock these combatants' encounters, and return the combatants read afresh."""
    rows = Combatant.objects.filter(id__in=[place.id for place in places])
    list(Encounter.objects.select_for_update().filter(id__in=rows.values("encounter")).order_by("id").only("id"))
    return list(rows.select_related("encounter"))


def _save(row: Combatant) -> None:
    """Save a combatant's changed initiative, and mark its encounter as updated."""
    encounter = row.encounter
    settle_who_has_acted(encounter)
    row.save(update_fields=["initiative_json", "initiative_log"])
    encounter.updated = timezone.now()
    encounter.save(update_fields=["acted", "updated"])
