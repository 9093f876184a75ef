"""A unit as a page shows it, in terms that fit every game."""

from collections.abc import Container, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from rules.play.forms import FormField
from rules.play.state import Status
from rules.result import Figure

# The key of a fact that an encounter shows in a unit's row: what an attacker needs to know.
DEFENSE = "defense"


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
    # Whether a player may take it all the same, by sending `anyway`.
    overrulable: bool = False
    # Which round, or which roll that is owed, it answers.
    answers: str = ""

    @property
    def key(self) -> str:
        return ":".join(text for name, text in self.hidden if name != "answers")

    @property
    def hidden(self) -> list[tuple[str, str]]:
        """Return the names and values that the button itself posts."""
        fixed = [
            (name, str(value).lower() if isinstance(value, bool) else str(value)) for name, value in self.fixed.items()
        ]
        return [("action", self.action), *fixed, *([("answers", self.answers)] if self.answers else [])]

    @property
    def rolls(self) -> bool:
        """Tell whether it is a roll. A hit is not, even in a game where it may set one off."""
        takes_dice = any(each.fold == "dice" for each in self.fields)
        return self.action == "initiative" or (takes_dice and self.action != "damage")

    @property
    def one_tap(self) -> bool:
        """Tell whether it has no required field, and so can be sent without opening its form."""
        return not any(each.required for each in self.fields)


@dataclass(frozen=True)
class Tracker:
    """A count as a page shows it, such as wounds, with the button that sets it."""

    key: str
    label: str
    value: int
    maximum: int | None
    text: str
    # From 1 when untouched to 0 when used up.
    health: float | None
    main: bool
    set: Offer
    # True if its button is among the view's `by_hand`, and it is shown nowhere else.
    folded: bool = False


@dataclass(frozen=True)
class ConditionView:
    key: str
    name: str
    effect: str = ""
    lasts: str = ""
    # The button that ends it. None for one that only a change to a tracker can end.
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


def skill_groups(offers: Mapping[str, Offer], trained: Container[str]) -> Iterator[Group]:
    """Yield the buttons of the trained skills, and then of the rest, which a page folds away."""
    yield Group("skills", "Skills", tuple(offer for key, offer in offers.items() if key in trained))
    yield Group("untrained", "Untrained skills", tuple(offer for key, offer in offers.items() if key not in trained))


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
    # These change the Document, and not the state.
    records: tuple[Offer, ...] = ()
    # What it can do that no button covers, such as talents and feats. Each value says what it does.
    traits: tuple[Figure, ...] = ()

    @property
    def shown_trackers(self) -> tuple[Tracker, ...]:
        return tuple(tracker for tracker in self.trackers if not tracker.folded)

    def offers(self) -> Iterator[Offer]:
        yield from (*self.due, self.hit, self.repair, self.next_round, *self.downtime, *self.by_hand, *self.records)
        yield from (tracker.set for tracker in self.shown_trackers)
        yield from (condition.clear for condition in self.conditions if condition.clear)
        yield from (toggle.flip for toggle in self.toggles)
        yield from (offer for group in self.groups for offer in group.offers)

    def offer(self, key: str) -> Offer | None:
        return next((offer for offer in self.offers() if offer.key == key), None)
