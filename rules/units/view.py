"""A unit as a page shows it, in terms that fit every game."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from rules.result import Figure
from rules.units.forms import FormField
from rules.units.state import Status
from rules.wording import number


@dataclass(frozen=True)
class Offer:
    """A button that takes an action, with the small form behind it."""

    action: str
    label: str
    # The action's fields that the button settles.
    fixed: dict[str, Any] = field(default_factory=dict)
    fields: tuple[FormField, ...] = ()
    detail: str = ""
    icons: tuple[str, ...] = ()
    # Why the detail is what it is: the present penalties.
    note: str = ""
    # Why it cannot be taken now.
    unavailable: str = ""

    @property
    def key(self) -> str:
        return ":".join(text for _, text in self.hidden)

    @property
    def hidden(self) -> list[tuple[str, str]]:
        texts = {
            name: str(value).lower() if isinstance(value, bool) else str(value) for name, value in self.fixed.items()
        }
        return [("action", self.action), *texts.items()]

    @property
    def one_tap(self) -> bool:
        return not any(each.required for each in self.fields)


@dataclass(frozen=True)
class Gauge:
    """How a game shows one of a state's counts."""

    key: str
    label: str
    maximum: int | None = None
    # True to show what is left of the maximum, where the state counts what is gone.
    counts_down: bool = False
    # False where the count may pass the maximum, as wounds do.
    capped: bool = True
    # Whether it belongs in an encounter's compact row.
    main: bool = False
    # A name for each value from 0 up, where it is a series of steps.
    steps: tuple[str, ...] = ()

    def shown(self, count: int) -> int:
        """Turns a count into the value that the page shows, or that value back into the count."""
        return (self.maximum or 0) - count if self.counts_down else count

    def within(self, count: int) -> int:
        """A new revision may have lowered the maximum under the count."""
        return min(count, self.maximum) if self.capped and self.maximum is not None else count

    def text(self, count: int) -> str:
        if self.steps:
            return self.steps[count]
        return number(self.shown(count)) + ("" if self.maximum is None else f" of {number(self.maximum)}")


@dataclass(frozen=True)
class Tracker:
    key: str
    label: str
    value: int
    maximum: int | None
    text: str
    # From 1 when untouched to 0 when used up.
    health: float | None
    main: bool
    set: Offer


@dataclass(frozen=True)
class ConditionView:
    key: str
    name: str
    effect: str = ""
    lasts: str = ""
    # None for one that follows from a tracker.
    clear: Offer | None = None


@dataclass(frozen=True)
class Toggle:
    key: str
    label: str
    on: bool
    note: str
    flip: Offer


@dataclass(frozen=True)
class Group:
    key: str
    title: str
    offers: tuple[Offer, ...]


@dataclass(frozen=True)
class UnitView:
    status: Status
    status_text: str
    damage: int
    trackers: tuple[Tracker, ...]
    conditions: tuple[ConditionView, ...]
    toggles: tuple[Toggle, ...]
    # One with the key "members" says how many of a group are left, and an encounter shows it beside the name.
    facts: tuple[Figure, ...]
    # What the rules call for now.
    due: tuple[Offer, ...]
    hit: Offer
    repair: Offer
    next_round: Offer
    groups: tuple[Group, ...]
    gm_notes: tuple[str, ...]
    downtime: tuple[Offer, ...] = ()
    by_hand: tuple[Offer, ...] = ()
    # These change the Document, and make no event.
    records: tuple[Offer, ...] = ()

    def offers(self) -> Iterator[Offer]:
        yield from (*self.due, self.hit, self.repair, self.next_round, *self.downtime, *self.by_hand, *self.records)
        yield from (tracker.set for tracker in self.trackers)
        yield from (condition.clear for condition in self.conditions if condition.clear)
        yield from (toggle.flip for toggle in self.toggles)
        yield from (offer for group in self.groups for offer in group.offers)

    def offer(self, key: str) -> Offer | None:
        return next((offer for offer in self.offers() if offer.key == key), None)
