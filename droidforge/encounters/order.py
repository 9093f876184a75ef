"""An encounter's combatants in the order of play, and whose turn it is."""

from collections.abc import Sequence
from typing import NamedTuple

from django.db.models import Exists, OuterRef, Q

from droidforge.campaigns.roles import live_entries
from droidforge.encounters.models import Combatant, Encounter
from droidforge.encounters.roles import Watcher
from droidforge.play.units import prepare
from droidforge.sheets.models import Access


class Moment(NamedTuple):
    round: int
    # A combatant's id, or "".
    turn: str


def in_order(watcher: Watcher, only: str = "") -> list[Combatant]:
    """The combatants by initiative. One removed in its own turn is included, to find whose turn is next."""
    encounter, droid = watcher.encounter, OuterRef("unit__droid")
    rows = list(
        encounter.combatants.filter(Q(removed=False) | Q(id=encounter.turn), Q(id=only) if only else Q())
        .select_related("unit__droid")
        .annotate(  # type: ignore[no-redef]
            editable=Exists(Access.objects.filter(droid=droid, owner=watcher.owner)),
            in_campaign=Exists(live_entries().filter(droid=droid, member__campaign=encounter.campaign_id)),
        )
        .order_by("number")
    )
    prepare([row.unit for row in rows])
    return encounter.system.initiative.ordered(rows, lambda row: row.initiative, lambda row: row.in_party)


def next_moment(encounter: Encounter, rows: Sequence[Combatant]) -> Moment:
    ids = [row.id for row in rows]
    later = rows[ids.index(encounter.turn) + 1 :] if encounter.turn in ids else rows
    if encounter.round and (following := next((row for row in later if row.takes_turns), None)):
        return Moment(encounter.round, following.id)
    return next_round(encounter, rows)


def next_round(encounter: Encounter, rows: Sequence[Combatant]) -> Moment:
    return Moment(encounter.round + 1, next((row.id for row in rows if row.takes_turns), ""))


def moment_for(watcher: Watcher, rows: Sequence[Combatant]) -> Moment:
    """During a hidden unit's turn, players are still shown the turn before it."""
    encounter = watcher.encounter
    place = next((place for place, row in enumerate(rows) if row.id == encounter.turn), None)
    if place is None or watcher.runs or watcher.sees(rows[place]):
        return Moment(encounter.round, encounter.turn)
    seen = [(at, row.id) for at, row in enumerate(rows) if watcher.sees(row) and row.takes_turns]
    if earlier := [id for at, id in seen if at < place]:
        return Moment(encounter.round, earlier[-1])
    return Moment(encounter.round - 1, seen[-1][1] if seen and encounter.round > 1 else "")
