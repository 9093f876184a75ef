"""How a game declares an action, and the actions that every game has."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from hashlib import sha256
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, TypeVar

from rules.edits import Edit
from rules.units import forms
from rules.units.forms import Form, FormT, RefusedError
from rules.units.initiative import Initiative
from rules.units.rolls import Cup, Term
from rules.units.state import State, StateT
from rules.wording import counted, number

if TYPE_CHECKING:
    from rules.units.playable import AnyPlayable

MAX_CONDITIONS = 100

T = TypeVar("T")
UnitT = TypeVar("UnitT")


@dataclass
class Turn(Generic[StateT]):
    """An action under way. It changes the state through effects, and rolls with the cup."""

    id: str
    title: str
    state: StateT
    cup: Cup
    initiative: Initiative | None = None
    secret: list[str] = field(default_factory=list)

    def new_key(self) -> str:
        """A key for a condition that a unit may have several of. No other event makes the same."""
        return sha256(f"{len(self.state.effects)}:{self.id}".encode(errors="replace")).hexdigest()[:12]

    def say(self, sentence: str) -> None:
        self.state.say(sentence)


@dataclass(frozen=True)
class Action:
    name: str
    label: str
    form: type[Form]
    perform: Callable[[Any, Any, Any], None]


class Amendment(NamedTuple):
    edits: tuple[Edit, ...]
    words: str


@dataclass(frozen=True)
class Record:
    """Like an action, but it changes the Document and makes no event."""

    name: str
    label: str
    form: type[Form]
    amend: Callable[[Any, Any], Amendment]


def action(
    name: str, label: str, form: type[FormT]
) -> Callable[[Callable[[UnitT, Turn[StateT], FormT], None]], Action]:
    return lambda perform: Action(name, label, form, perform)


def picked(choices: Mapping[str, T], key: str, noun: str, field: str = "what") -> T:
    if key not in choices:
        raise RefusedError(f"This droid has no such {noun} now. Reload the page to see what it has.", field)
    return choices[key]


def by_name(rows: Iterable[tuple[str, T]]) -> dict[str, T]:
    """Keys each row by its name, so that a weapon keeps its shots when a revision adds another above it."""
    seen: Counter[str] = Counter()
    keyed = {}
    for name, row in rows:
        key = re.sub(r"[\W_]+", "-", name.casefold())[:60].strip("-") or "unnamed"
        seen[key] += 1
        keyed[key if seen[key] == 1 else f"{key}_{seen[key]}"] = row
    return keyed


AnyTurn = Turn[State[Any]]


@action("damage", "Take a hit", forms.Hit)
def take_hit(unit: "AnyPlayable", turn: AnyTurn, asked: forms.Hit) -> None:
    turn.title = f"Takes a hit of {number(asked.amount)}"
    turn.state.hit(asked.amount)


@action("repair", "Repair damage", forms.Repair)
def repair(unit: "AnyPlayable", turn: AnyTurn, asked: forms.Repair) -> None:
    turn.title = "Repaired"
    turn.state.repair(asked.amount)


@action("next_round", "Next round", Form)
def next_round(unit: "AnyPlayable", turn: AnyTurn, asked: Form) -> None:
    turn.state.next_round()


@action("end_encounter", "End the encounter", Form)
def end_encounter(unit: "AnyPlayable", turn: AnyTurn, asked: Form) -> None:
    turn.title = "The encounter ends"
    turn.state.end_encounter()


@action("initiative", "Initiative", forms.Check)
def initiative(unit: "AnyPlayable", turn: AnyTurn, asked: forms.Check) -> None:
    terms = [*unit.initiative_terms(turn.state), Term("other", asked.modifier)]
    turn.initiative = unit.turn_order(unit.book).rolled(turn.cup, terms)


@action("set", "Set", forms.SetTracker)
def set_tracker(unit: "AnyPlayable", turn: AnyTurn, asked: forms.SetTracker) -> None:
    gauge = picked({each.key: each for each in unit.gauges(turn.state)}, asked.what, "tracker")
    was, count = gauge.within(turn.state.count(gauge.key)), gauge.shown(asked.value)
    if count < 0 or count != gauge.within(count):
        nearest = gauge.shown(gauge.within(max(count, 0)))
        side = "most" if asked.value > nearest else "least"
        raise RefusedError(f"{gauge.label} must be at {side} {number(nearest)}.", "value")
    turn.title = f"{gauge.label} set by hand"
    turn.say(f"It was {gauge.text(was)}, and is now {gauge.text(count)}.")
    turn.state.set_by_hand(gauge.key, count)


@action("switch", "Switch", forms.Switch)
def switch(unit: "AnyPlayable", turn: AnyTurn, asked: forms.Switch) -> None:
    toggle = picked({each.key: each for each in unit.toggles(turn.state)}, asked.what, "switch")
    if asked.on and toggle.flip.unavailable:
        raise RefusedError(toggle.flip.unavailable)
    turn.title = f"{toggle.label}: {'on' if asked.on else 'off'}"
    if asked.on and toggle.note:
        turn.say(toggle.note)
    turn.state.switch(toggle.key, asked.on)


@action("set_status", "Set the status", forms.SetStatus)
def set_status(unit: "AnyPlayable", turn: AnyTurn, asked: forms.SetStatus) -> None:
    turn.state.rule(None if asked.status == "rules" else asked.status)
    turn.title = "Status set by hand"
    turn.say(f"It is {turn.state.status}.")


@action("condition", "Add a condition", forms.AddCondition)
def add_condition(unit: "AnyPlayable", turn: AnyTurn, asked: forms.AddCondition) -> None:
    name = asked.name.strip()
    if not name:
        raise RefusedError("Condition needs a name.", "name")
    known = next((row for row in unit.known_conditions().values() if row.name.casefold() == name.casefold()), None)
    turn.title = (known.name if known else name) + (f", for {counted(asked.rounds, 'round')}" if asked.rounds else "")
    if known:
        turn.say(known.description)
        turn.state.afflict(known.slug, known.name, known.slug, asked.rounds)
    else:
        turn.state.afflict(turn.new_key(), name, rounds=asked.rounds)


@action("clear", "Clear", forms.Named)
def clear_condition(unit: "AnyPlayable", turn: AnyTurn, asked: forms.Named) -> None:
    # Two people may clear the same condition at once, and neither is wrong.
    names = [each.name for each in turn.state.conditions if each.key == asked.what]
    turn.title = f"Cleared: {names[0]}" if names else "That condition had already ended"
    turn.state.lift(asked.what)


COMMON = (
    take_hit,
    repair,
    next_round,
    end_encounter,
    initiative,
    set_tracker,
    switch,
    set_status,
    add_condition,
    clear_condition,
)
