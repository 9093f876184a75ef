"""Works out whose turn it is. Each unit has one turn a round, and the next is the highest of those still waiting."""

from collections.abc import Iterable, Sequence
from itertools import takewhile
from typing import NamedTuple

from django.db.models import Q

from droidforge.encounters.models import Combatant, Encounter


class Moment(NamedTuple):
    """A point in an encounter: the round, whose turn it is, and who has acted."""

    round: int
    # A combatant's id, or "".
    turn: str
    # The ids of those whose turn in this round is over.
    acted: list[str]


def at_turn_of(round: int, turn: str, rows: Sequence[Combatant]) -> Moment:
    """Return the moment at which the order, as it stands, has come to this combatant."""
    ids = [row.id for row in rows]
    return Moment(round, turn, ids[: ids.index(turn)] if turn in ids else [])


def next_moment(encounter: Encounter, rows: Sequence[Combatant]) -> Moment:
    """Return the next turn in this round or, if nobody is left to act, the first of the next round."""
    done = {*(encounter.acted or ()), encounter.turn}
    waiting = [row for row in rows if row.id not in done]
    passed_over = list(takewhile(lambda row: not row.takes_turns, waiting))
    if not encounter.round or passed_over == waiting:
        return next_round(encounter, rows)
    acted = [row.id for row in rows if row.id in done or row in passed_over]
    return Moment(encounter.round, waiting[len(passed_over)].id, acted)


def next_round(encounter: Encounter, rows: Sequence[Combatant]) -> Moment:
    return at_turn_of(encounter.round + 1, next((row.id for row in rows if row.takes_turns), ""), rows)


def by_initiative(encounter: Encounter, rows: Iterable[Combatant]) -> list[Combatant]:
    """Sort combatants by initiative. They must come in the order of joining, which settles a tie."""
    return encounter.system.initiative.ordered(rows, lambda row: row.initiative, lambda row: row.in_party)


def settle_who_has_acted(encounter: Encounter) -> None:
    """Fill in `encounter.acted` from the order, where it is not stored. Call it before the order changes."""
    if encounter.acted is None:
        rows = encounter.combatants.filter(Q(removed=False) | Q(id=encounter.turn)).order_by("number")
        encounter.acted = at_turn_of(encounter.round, encounter.turn, by_initiative(encounter, rows)).acted
