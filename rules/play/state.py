"""A unit's state while an event is folded into it. A game subclasses State with effects of its own."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import wraps
from typing import Any, ClassVar, Concatenate, Generic, Literal, ParamSpec, TypeVar

from rules.play.gauges import Gauge
from rules.rulebook import BookT
from rules.wording import counted, number

Status = Literal["active", "disabled", "destroyed"]
# A state as JSON.
Snapshot = dict[str, Any]
# The name of a method marked `@effect`, and its arguments. Both are stored, so neither may change.
Effect = tuple[str, list[Any], dict[str, Any]]

P = ParamSpec("P")
StateT = TypeVar("StateT", bound="State[Any]")


@dataclass(frozen=True)
class Condition:
    # Tells it from the unit's other conditions. It is the slug, for one that a unit can have only once.
    key: str
    name: str
    # Which of the game's conditions it is. Empty for one that was only typed.
    slug: str = ""
    # How many more times "Next round" must be pressed to end it.
    rounds: int | None = None
    # What else ends it, such as "encounter".
    until: str = ""
    # The part of the droid that it falls on, such as a weapon or a characteristic.
    part: str = ""

    def a_round_later(self) -> "Condition":
        # `dataclasses.replace` is slower, and an undo may fold many rounds of many conditions.
        rounds = self.rounds and self.rounds - 1
        return Condition(self.key, self.name, self.slug, rounds, self.until, self.part)


def public_state(snapshot: Snapshot) -> Snapshot:
    """Return a state without `answered`, which only serves to drop repeated taps."""
    return {key: value for key, value in snapshot.items() if key != "answered"}


def is_fresh(snapshot: Snapshot) -> bool:
    """Tell whether a state has no damage, count or condition."""
    return not any(snapshot.get(key) for key in ("damage", "counts", "conditions"))


def effect(method: Callable[Concatenate[StateT, P], None]) -> Callable[Concatenate[StateT, P], None]:
    """Mark a State method as a change of state. An action's calls are stored in its event, to be replayed."""

    @wraps(method)
    def recorded(state: StateT, /, *args: P.args, **kwargs: P.kwargs) -> None:
        if state.within_effect:
            method(state, *args, **kwargs)
            return
        state.effects.append((method.__name__, list(args), kwargs))
        was, state.within_effect = state.status_by_rules(), True
        method(state, *args, **kwargs)
        state.within_effect = False
        if state.status_by_rules() != was:
            state.ruled = None
            state.say(f"{state.status_text()}.")

    return recorded


class State(Generic[BookT]):
    # What `damage` counts, in the game's word.
    unit_of_damage: ClassVar[str] = "damage"

    def __init__(self, snapshot: Mapping[str, Any], figures: Mapping[str, int], book: BookT) -> None:
        self.figures, self.book = figures, book
        self.damage: int = snapshot.get("damage", 0)
        self.counts: dict[str, int] = dict(snapshot.get("counts", {}))
        self.conditions = [Condition(**row) for row in snapshot.get("conditions", ())]
        # A status set by hand. It stands until the rules' own status next changes.
        self.ruled: Status | None = snapshot.get("ruled")
        # A mark of the latest answer to each thing that takes one, such as the round, by its Offer's key.
        self.answered: dict[str, str] = dict(snapshot.get("answered", {}))
        self.words: list[str] = []
        self.effects: list[Effect] = []
        self.within_effect = False

    def snapshot(self) -> Snapshot:
        return {
            "damage": self.damage,
            "status": self.status,
            "counts": {key: count for key, count in self.counts.items() if count},
            "conditions": [dict(vars(condition)) for condition in self.conditions],
            "ruled": self.ruled,
            **({"answered": dict(self.answered)} if self.answered else {}),
        }

    def redo(self, effects: Iterable[Effect]) -> None:
        """Apply stored effects again."""
        for name, args, kwargs in effects:
            getattr(self, name)(*args, **kwargs)
        self.effects.clear()

    def say(self, sentence: str) -> None:
        self.words.append(sentence)

    @property
    def status(self) -> Status:
        return self.ruled or self.status_by_rules()

    def status_by_rules(self) -> Status:
        return "disabled" if 0 < self.figures["boxes"] <= self.damage else "active"

    def status_text(self) -> str:
        return self.status_by_rules().capitalize()

    def count(self, key: str) -> int:
        return self.damage if key == "damage" else self.counts.get(key, 0)

    def having(self, slug: str, part: str | None = None) -> list[Condition]:
        """Return the unit's conditions with this slug, on this part if one is given."""
        return [each for each in self.conditions if each.slug == slug and part in (None, each.part)]

    def awaited(self, key: str) -> str:
        """Return the token that a tap on this Offer must carry. It changes with each tap that is accepted."""
        return self.answered.get(key, "first")

    @effect
    def tell(self, sentence: str) -> None:
        """Add a sentence that is stored with the event, so that no undo rewords it."""
        self.say(sentence)

    @effect
    def answer(self, key: str, mark: str) -> None:
        """Record that the Offer with this key was taken, and set the token that its next tap must carry."""
        self.answered[key] = mark

    @effect
    def put(self, key: str, value: int) -> None:
        if key == "damage":
            self.damage = value
        else:
            self.counts[key] = value

    @effect
    def add(self, key: str, amount: int) -> None:
        """Add to a count, which never falls below 0."""
        self.put(key, max(self.count(key) + amount, 0))

    @effect
    def forget(self, *prefixes: str) -> None:
        """Reset to 0 every count whose key starts with one of these."""
        self.counts = {key: count for key, count in self.counts.items() if not key.startswith(prefixes)}

    @effect
    def set_by_hand(self, key: str, value: int) -> None:
        self.put(key, value)

    @effect
    def tell_setting(self, fields: Mapping[str, Any], count: int) -> None:
        """Say how a count is about to change. `fields` are those of its Gauge."""
        gauge = Gauge(**fields)
        self.say(f"It was {gauge.text(gauge.within(self.count(gauge.key)))}, and is now {gauge.text(count)}.")

    @effect
    def tell_status(self) -> None:
        self.say(f"It is {self.status}.")

    @effect
    def spend_shot(self, key: str, shots: int) -> None:
        self.add(key, 1)
        self.say(f"{counted(max(shots - self.count(key), 0), 'shot')} left.")

    @effect
    def switch(self, key: str, on: bool) -> None:
        self.put(key, int(on))

    @effect
    def rule(self, status: Status | None) -> None:
        """Set the status by hand, or with None leave it to the rules."""
        self.ruled = status

    @effect
    def hit(self, amount: int) -> None:
        self.add("damage", amount)
        self.say(f"It takes {number(amount)} damage.")

    @effect
    def repair(self, amount: int) -> None:
        if self.status == "destroyed":
            self.say("It is destroyed, and past repair. Undo the hit, or set it by hand, to bring it back.")
            return
        mended = min(amount, self.damage)
        self.add("damage", -mended)
        self.say(f"{self.unit_of_damage.capitalize()} repaired: {number(mended)}.")

    @effect
    def afflict(
        self, key: str, name: str, slug: str = "", rounds: int | None = None, until: str = "", part: str = ""
    ) -> None:
        """Add a condition, in place of any that has the same key."""
        self.lift(key)
        self.conditions.append(Condition(key, name, slug, rounds, until, part))

    @effect
    def lift(self, key: str) -> None:
        """Remove a condition."""
        self.conditions = [each for each in self.conditions if each.key != key]

    @effect
    def expire(self, until: str) -> None:
        """End the conditions that last until this moment."""
        for condition in [each for each in self.conditions if each.until == until]:
            self.run_out(condition)

    @effect
    def next_round(self) -> None:
        self.conditions = [each.a_round_later() for each in self.conditions]
        for condition in [each for each in self.conditions if each.rounds == 0]:
            self.run_out(condition)

    @effect
    def end_encounter(self) -> None:
        for condition in [each for each in self.conditions if each.rounds or each.until == "encounter"]:
            self.run_out(condition)

    def run_out(self, condition: Condition) -> None:
        """Remove a condition, and say that it has ended."""
        self.lift(condition.key)
        self.say(f"Ended: {condition.name}.")
