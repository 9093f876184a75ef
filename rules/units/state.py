"""A unit's state while an event is folded into it. A game subclasses State with effects of its own."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from functools import wraps
from typing import Any, ClassVar, Concatenate, Generic, Literal, ParamSpec, TypeVar

from rules.rulebook import Rulebook
from rules.wording import number

Status = Literal["active", "disabled", "destroyed"]
# A state as JSON.
Snapshot = dict[str, Any]
# The name of a method marked `@effect`, and its arguments. Both are stored, so neither may change.
Effect = tuple[str, list[Any], dict[str, Any]]

P = ParamSpec("P")
BookT = TypeVar("BookT", bound=Rulebook)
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


def effect(method: Callable[Concatenate[StateT, P], None]) -> Callable[Concatenate[StateT, P], None]:
    """Marks a change of state. An action's own calls are recorded in its event, and a fold makes them again."""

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
        }

    def redo(self, effects: Iterable[Effect]) -> None:
        for name, args, kwargs in effects:
            getattr(self, name)(*args, **kwargs)

    def say(self, sentence: str) -> None:
        self.words.append(sentence)

    @property
    def status(self) -> Status:
        return self.ruled or self.status_by_rules()

    def status_by_rules(self) -> Status:
        return "disabled" if 0 < self.figures["boxes"] <= self.damage else "active"

    def status_text(self) -> str:
        """The status by the rules, in the game's words."""
        return self.status_by_rules().capitalize()

    def count(self, key: str) -> int:
        return self.damage if key == "damage" else self.counts.get(key, 0)

    def having(self, slug: str, part: str | None = None) -> list[Condition]:
        return [each for each in self.conditions if each.slug == slug and part in (None, each.part)]

    @effect
    def put(self, key: str, value: int) -> None:
        if key == "damage":
            self.damage = value
        else:
            self.counts[key] = value

    @effect
    def add(self, key: str, amount: int) -> None:
        """No count falls below 0."""
        self.put(key, max(self.count(key) + amount, 0))

    @effect
    def forget(self, *prefixes: str) -> None:
        """Returns to 0 every count whose key starts with one of these."""
        self.counts = {key: count for key, count in self.counts.items() if not key.startswith(prefixes)}

    @effect
    def set_by_hand(self, key: str, value: int) -> None:
        self.put(key, value)

    @effect
    def switch(self, key: str, on: bool) -> None:
        self.put(key, int(on))

    @effect
    def rule(self, status: Status | None) -> None:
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
        """It replaces a condition that has the same key."""
        self.lift(key)
        self.conditions.append(Condition(key, name, slug, rounds, until, part))

    @effect
    def lift(self, key: str) -> None:
        self.conditions = [each for each in self.conditions if each.key != key]

    @effect
    def expire(self, until: str) -> None:
        for condition in [each for each in self.conditions if each.until == until]:
            self.run_out(condition)

    @effect
    def next_round(self) -> None:
        self.conditions = [replace(each, rounds=each.rounds - 1) if each.rounds else each for each in self.conditions]
        for condition in [each for each in self.conditions if each.rounds == 0]:
            self.run_out(condition)

    @effect
    def end_encounter(self) -> None:
        for condition in [each for each in self.conditions if each.rounds or each.until == "encounter"]:
            self.run_out(condition)

    def run_out(self, condition: Condition) -> None:
        self.lift(condition.key)
        self.say(f"Ended: {condition.name}.")
