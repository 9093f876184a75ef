"""How a game declares an action, and the actions that every game has."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from dataclasses import asdict, dataclass, field
from hashlib import sha256
from typing import Any, ClassVar, Generic, NamedTuple, Protocol, TypeVar

from rules.play import forms
from rules.play.events import Offers
from rules.play.forms import AnsweredError, Form, FormT, RefusedError
from rules.play.gauges import Gauge
from rules.play.initiative import Initiative, TurnOrder
from rules.play.rolls import Cup
from rules.play.state import State, StateT
from rules.play.view import Toggle
from rules.rulebook import Row
from rules.schema.edits import Edit
from rules.sums import Term
from rules.wording import counted, number

MAX_CONDITIONS = 100

T = TypeVar("T")
UnitT = TypeVar("UnitT")


@dataclass
class UnitTurn(Generic[StateT]):
    """An action under way. It changes the state through effects, and rolls with the cup."""

    id: str
    title: str
    state: StateT
    cup: Cup
    initiative: Initiative | None = None
    offers: Offers | None = None
    secret: list[str] = field(default_factory=list)
    keys_made: int = 0

    def new_key(self) -> str:
        """Return a key, which no other event makes, for a condition that a unit may have several of."""
        self.keys_made += 1
        return self.mark(str(self.keys_made))

    def mark(self, purpose: str) -> str:
        """Return a short hash that is unique to this event and this purpose."""
        return sha256(f"{purpose}:{self.id}".encode(errors="replace")).hexdigest()[:12]

    def say(self, sentence: str) -> None:
        """Add a sentence that no undo can change. One that depends on the state belongs in an effect."""
        self.state.tell(sentence)


@dataclass(frozen=True)
class Action:
    """Something that can be done to or by a unit: the form that it asks for, and the function that performs it."""

    name: str
    label: str
    form: type[Form]
    perform: Callable[[Any, Any, Any], None]
    # Whether the droid does it itself, and so must be able to act.
    deed: bool = False
    # The flag in its form that makes it a deed, as when a droid repairs itself.
    deed_if: str = ""


class Amendment(NamedTuple):
    """Edits to a Document that come from play, with their description."""

    edits: tuple[Edit, ...]
    words: str


@dataclass(frozen=True)
class RecordAction:
    """An action that changes the droid's Document, such as Award XP, and leaves the unit's state alone."""

    name: str
    label: str
    form: type[Form]
    amend: Callable[[Any, Any], Amendment]


def action(
    name: str, label: str, form: type[FormT], *, deed: bool = False, deed_if: str = ""
) -> Callable[[Callable[[UnitT, UnitTurn[StateT], FormT], None]], Action]:
    """Declare the decorated function as an Action."""
    return lambda perform: Action(name, label, form, perform, deed, deed_if)


def picked(choices: Mapping[str, T], key: str, noun: str, field: str = "what") -> T:
    """Return the choice with this key, or refuse the action if there is none."""
    if key not in choices:
        raise RefusedError(f"This droid has no such {noun} now. Reload the page to see what it has.", field)
    return choices[key]


def by_name(rows: Iterable[tuple[str, T]]) -> dict[str, T]:
    """Key each row by its name, so that a weapon keeps its shots when a revision adds another above it."""
    seen: Counter[str] = Counter()
    keyed = {}
    for name, row in rows:
        key = re.sub(r"[\W_]+", "-", name.casefold())[:60].strip("-") or "unnamed"
        seen[key] += 1
        keyed[key if seen[key] == 1 else f"{key}_{seen[key]}"] = row
    return keyed


class ActingUnit(Protocol):
    """The part of a Playable that the common actions use."""

    book: Any
    turn_order: ClassVar[type[TurnOrder]]
    passing_toggles: ClassVar[tuple[str, ...]]

    def gauges(self, state: Any) -> Iterable[Gauge]: ...
    def toggles(self, state: Any) -> Iterable[Toggle]: ...
    def initiative_terms(self, state: Any) -> list[Term]: ...
    def known_conditions(self) -> Mapping[str, Row]: ...


AnyTurn = UnitTurn[State[Any]]


@action("damage", "Take a hit", forms.Hit)
def take_hit(unit: ActingUnit, turn: AnyTurn, asked: forms.Hit) -> None:
    turn.title = f"Takes a hit of {number(asked.amount)}"
    turn.state.hit(asked.amount)


@action("repair", "Repair damage", forms.Repair)
def repair(unit: ActingUnit, turn: AnyTurn, asked: forms.Repair) -> None:
    turn.title = "Repaired"
    turn.state.repair(asked.amount)


@action("next_round", "Next round", Form)
def next_round(unit: ActingUnit, turn: AnyTurn, asked: Form) -> None:
    turn.state.next_round()


@action("end_encounter", "End the encounter", Form)
def end_encounter(unit: ActingUnit, turn: AnyTurn, asked: Form) -> None:
    turn.title = "The encounter ends"
    turn.state.end_encounter()


@action("initiative", "Initiative", forms.CheckForm)
def initiative(unit: ActingUnit, turn: AnyTurn, asked: forms.CheckForm) -> None:
    terms = [*unit.initiative_terms(turn.state), Term("other", asked.modifier)]
    turn.initiative = unit.turn_order(unit.book).rolled(turn.cup, terms)


@action("set", "Set", forms.SetTracker)
def set_tracker(unit: ActingUnit, turn: AnyTurn, asked: forms.SetTracker) -> None:
    gauge = picked({each.key: each for each in unit.gauges(turn.state)}, asked.what, "tracker")
    count = gauge.shown(asked.value)
    if count < 0 or count != gauge.within(count):
        nearest = gauge.shown(gauge.within(max(count, 0)))
        side = "most" if asked.value > nearest else "least"
        raise RefusedError(f"{gauge.label} must be at {side} {number(nearest)}.", "value")
    turn.title = f"{gauge.label} set by hand"
    turn.state.tell_setting(asdict(gauge), count)
    turn.state.set_by_hand(gauge.key, count)


@action("switch", "Switch", forms.Switch)
def switch(unit: ActingUnit, turn: AnyTurn, asked: forms.Switch) -> None:
    """Turn one of the unit's toggles on or off."""
    toggles = {each.key: each for each in unit.toggles(turn.state)}
    if asked.what not in toggles and not asked.on and asked.what in unit.passing_toggles:
        raise AnsweredError
    toggle = picked(toggles, asked.what, "switch")
    if asked.on == toggle.on:
        raise AnsweredError
    if asked.on and toggle.flip.unavailable:
        raise RefusedError(toggle.flip.unavailable)
    turn.title = f"{toggle.label}: {'on' if asked.on else 'off'}"
    if asked.on and toggle.note:
        turn.say(toggle.note)
    turn.state.switch(toggle.key, asked.on)


@action("set_status", "Set the status", forms.SetStatus)
def set_status(unit: ActingUnit, turn: AnyTurn, asked: forms.SetStatus) -> None:
    turn.state.rule(None if asked.status == "rules" else asked.status)
    turn.title = "Status set by hand"
    turn.state.tell_status()


@action("condition", "Add a condition", forms.AddCondition)
def add_condition(unit: ActingUnit, turn: AnyTurn, asked: forms.AddCondition) -> None:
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
def clear_condition(unit: ActingUnit, turn: AnyTurn, asked: forms.Named) -> None:
    names = [each.name for each in turn.state.conditions if each.key == asked.what]
    if not names:
        raise AnsweredError
    turn.title = f"Cleared: {names[0]}"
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
