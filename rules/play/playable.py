"""A revision of a droid, ready to play. A game subclasses Playable; as it stands, it gives plain damage and repair."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import islice
from typing import Any, ClassVar, Generic, NamedTuple, Protocol

from rules.dice.source import Source
from rules.play import forms
from rules.play.actions import COMMON, MAX_CONDITIONS, Action, Amendment, RecordAction, UnitTurn
from rules.play.events import Event, log_back_to, undone_ids
from rules.play.forms import AnsweredError, Form, Overrule, RefusedError, Undo, read_posted_form, validate_form
from rules.play.gauges import Gauge
from rules.play.initiative import TurnOrder
from rules.play.replay import Retelling, retell, with_sentences
from rules.play.rolls import Cup
from rules.play.state import Condition, Snapshot, State, StateT, public_state
from rules.play.view import ConditionView, Group, Offer, Toggle, Tracker, UnitView
from rules.result import Figure, Result
from rules.rulebook import BookT, Row
from rules.schema.validation import validate
from rules.sums import Term
from rules.wording import counted, listed

# The actions that always answer something: this round, and this encounter. Any other does while it is due.
CLOCK = ("next_round", "end_encounter")


class Game(Protocol):
    """The part of a System that play uses."""

    @property
    def document(self) -> Any: ...
    @property
    def book(self) -> Any: ...
    def parse(self, data: object) -> Any: ...
    def evaluate(self, document: Any) -> Result: ...


class Played(NamedTuple):
    """The outcome of an action: its event, and the unit's state after it."""

    event: Event
    state: Snapshot
    # Whether it changed the state or had something to say.
    changed: bool
    # For an undo, what it makes of the earlier lines.
    retelling: Retelling | None = None


class Playable(Generic[BookT, StateT]):
    state_type: ClassVar[type[State[Any]]] = State
    turn_order: ClassVar[type[TurnOrder]] = TurnOrder
    # The game's own actions. One with a common action's name replaces it.
    own_actions: ClassVar[tuple[Action, ...]] = ()
    records: ClassVar[tuple[RecordAction, ...]] = ()
    # The keys of the toggles that are shown only while they are on.
    passing_toggles: ClassVar[tuple[str, ...]] = ()
    # The first edition of the game's Result that has all the figures that play needs.
    edition: ClassVar[int] = 1

    def __init__(
        self,
        system: Game,
        document: Mapping[str, Any],
        result: Mapping[str, Any],
        members: int | None = None,
        secrets: Sequence[str] = (),
    ) -> None:
        self.system, self.members, self.secrets = system, members, secrets
        self.book: BookT = system.book
        self._stored_document = document
        self.result = result
        self.totals: Mapping[str, Any] = self.result["totals"]
        self.actions = {action.name: action for action in (*COMMON, *self.own_actions)}
        self._fields: dict[str, tuple[forms.FormField, ...]] = {}

    @cached_property
    def document(self) -> Any:
        return validate(self.system.document, self._stored_document, self.book, stored=True)

    # Acting and folding

    def start(self) -> Snapshot:
        """Return the state of a unit that nothing has happened to."""
        return self.current({})

    def current(self, snapshot: Snapshot) -> Snapshot:
        """Return the same damage and conditions, with the status that they mean for this revision."""
        return self.state(snapshot).snapshot()

    def state(self, snapshot: Snapshot) -> StateT:
        """Return the game's State object for a stored state."""
        return self.state_type(snapshot, self.figures, self.book)  # type: ignore[return-value]

    def act(
        self, snapshot: Snapshot, event_id: str, data: Mapping[str, Any], source: Source, earlier: Iterable[Event] = ()
    ) -> Played:
        """Take an action, and return its event and the new state. Raise AnsweredError if it was already done.

        `earlier` is the log, newest first. Only an undo reads it, and no further back than it must.
        """
        name = data.get("action")
        given = {key: value for key, value in data.items() if key not in ("action", "answers")}
        before = self.current(snapshot)
        if name == "undo":
            return self._undo(before, event_id, given, earlier)
        if not isinstance(name, str) or name not in self.actions:
            raise RefusedError(f"The action must be one of {listed([*self.actions, 'undo'], 'or')}.", "action")
        action = self.actions[name]
        fields = dict(given)
        overrule = {"anyway": fields.pop("anyway")} if "anyway" in fields and (action.deed or action.deed_if) else {}
        asked = validate_form(action.form, fields, self.book)
        turn = UnitTurn(event_id, action.label, self.state(before), Cup(source, getattr(asked, "faces", "")))
        self._answer(turn, name, given, data.get("answers"))
        if action.deed or getattr(asked, action.deed_if, False):
            if validate_form(Overrule, overrule, self.book).anyway:
                turn.say("It acts anyway, by its player’s ruling.")
            elif reason := self.cannot_act(turn.state):
                raise RefusedError(reason, "anyway")
        action.perform(self, turn, asked)
        if len(turn.state.conditions) > max(MAX_CONDITIONS, len(before["conditions"])):
            raise RefusedError(f"A unit can have at most {MAX_CONDITIONS} conditions. Clear one first.")
        if unused := turn.cup.unused():
            turn.say(unused)
        event = Event(
            event_id,
            name,
            given,
            turn.title,
            tuple(turn.state.words),
            tuple(turn.cup.rolls),
            initiative=turn.initiative,
            offers=turn.offers,
            secret=tuple(turn.secret),
            effects=tuple(turn.state.effects),
            words_in_effects=True,
            figures=self.figures,
            before=before,
        )
        after = turn.state.snapshot()
        return Played(event, after, bool(event.words) or public_state(after) != public_state(before))

    def _answer(self, turn: UnitTurn[StateT], name: str, given: Mapping[str, Any], named: object) -> None:
        """Record that the round, or a roll that is due, is dealt with. Raise AnsweredError if `named` is stale."""
        offers = [Offer(name, "")] if name in CLOCK else self._awaiting(turn.state)
        key = next((each.key for each in offers if each.action == name and each.fixed.items() <= given.items()), None)
        if named is not None and (key is None or named != turn.state.awaited(key)):
            raise AnsweredError
        if key is not None:
            turn.state.answer(key, turn.mark("answer"))

    def _awaiting(self, state: StateT) -> list[Offer]:
        """Return the buttons that answer something in this state: rolls that are due, and upkeep that is."""
        return [*self.due(state), *(each.clear for each in self.implied_conditions(state) if each.clear)]

    def fold(self, snapshot: Snapshot, event: Event, earlier: Iterable[Event] = ()) -> Snapshot:
        """Return the state after one more event. `earlier` is the log, newest first, which only an undo reads."""
        if event.undoes is None:
            return self.replay([event], snapshot)
        tail = log_back_to(event.undoes, earlier)
        return self.replay([*tail, event], tail[0].before)

    def replay(self, events: Iterable[Event], snapshot: Snapshot | None = None) -> Snapshot:
        """Return the state after applying these events, oldest first. A repeated id is ignored."""
        first_of: dict[str, Event] = {}
        for event in events:
            first_of.setdefault(event.id, event)
        return self._refold(list(first_of.values()), snapshot or {})[0]

    def _refold(self, events: Sequence[Event], snapshot: Snapshot) -> tuple[Snapshot, Retelling]:
        """Apply the events that are not undone, and return the new state and each line's new words."""
        state = self.state(snapshot)
        retelling = retell(events, state)
        state.figures = self.figures
        return state.snapshot(), retelling

    def _retellable(self, event: Event) -> Event:
        """Return the event with all its words in its effects, so that an undo can word it afresh."""
        if event.words_in_effects or not event.effects:
            return event
        return with_sentences(event, self.state(event.before))

    def _undo(self, before: Snapshot, event_id: str, given: dict[str, Any], earlier: Iterable[Event]) -> Played:
        target = validate_form(Undo, given, self.book).event
        tail = log_back_to(target, map(self._retellable, earlier))
        if target in undone_ids(tail):
            raise AnsweredError
        by_id = {event.id: event for event in tail}
        chain, named = 0, by_id[target]
        while named.undoes is not None:
            chain, named = chain + 1, by_id[named.undoes]
        title = f"{'Redone' if chain % 2 else 'Undone'}: {named.title}"
        event = Event(event_id, "undo", given, title, undoes=target, words_in_effects=True, before=before)
        after, retelling = self._refold([*tail, event], tail[0].before)
        return Played(event, after, after != before, retelling)

    def amends(self, name: object) -> bool:
        """Tell whether this action changes the Document in place of the state."""
        return any(record.name == name for record in self.records)

    def amend(self, data: Mapping[str, Any]) -> Amendment:
        """Return the edits to the Document that an action such as Award XP asks for."""
        for record in self.records:
            if record.name == data.get("action"):
                given = {key: value for key, value in data.items() if key != "action"}
                return record.amend(self, validate_form(record.form, given, self.book))
        raise RefusedError("This droid keeps no such record.", "action")

    def read_form(self, texts: Mapping[str, Any]) -> dict[str, Any]:
        """Convert a tap's posted texts to the data that `act` or `amend` takes."""
        name = texts.get("action", "")
        declared: list[Action | RecordAction] = [*self.actions.values(), *self.records]
        by_name: dict[str, type[Form]] = {"undo": Undo, **{each.name: each.form for each in declared}}
        data = {"action": name, **read_posted_form(by_name.get(name, Form), texts)}
        if name in self.actions and texts.get("answers"):
            data["answers"] = texts["answers"]
        return data | read_posted_form(Overrule, texts) if name in self.actions else data

    # Showing

    def compact(self, snapshot: Snapshot, gm: bool = False, most: int | None = None) -> UnitView:
        """Return a view of a unit's state and attacks. With `most`, only main trackers and that many attacks."""
        state = self.state(snapshot)
        attacks = self._as_able(islice(self.attacks(state), most), state)
        implied = (
            replace(each, clear=self._answering(each.clear, state)) if each.clear else each
            for each in self.implied_conditions(state)
        )
        return UnitView(
            status=state.status,
            status_text=f"{state.ruled.capitalize()}, set by hand" if state.ruled else state.status_text(),
            damage=state.damage,
            trackers=tuple(self._tracker(gauge, state) for gauge in self.gauges(state) if gauge.main or not most),
            conditions=(*implied, *map(self.condition_view, state.conditions)),
            toggles=tuple(self.toggles(state)),
            facts=tuple(self.facts(state)),
            due=self._as_able((self._answering(offer, state) for offer in self.due(state)), state),
            hit=self.hit_offer(state),
            repair=self.offer("repair"),
            next_round=self._answering(self.offer("next_round"), state),
            groups=(Group("attacks", "Attacks", attacks),) if attacks else (),
            gm_notes=tuple(self.gm_notes()) if gm else (),
        )

    def view(self, snapshot: Snapshot, gm: bool = False) -> UnitView:
        """Return all that a unit's own page shows: the `compact` view, with every other button and its traits."""
        state, compact = self.state(snapshot), self.compact(snapshot, gm)
        names = tuple(row.name for row in self.known_conditions().values())
        due = {offer.key for offer in self._awaiting(state)}
        downtime = (offer for offer in self.downtime(state) if offer.key not in due)
        groups = [
            replace(group, offers=self._as_able((offer for offer in group.offers if offer.key not in due), state))
            for group in self.groups(state)
        ]
        by_hand = (
            self.offer("condition", change={"name": {"suggestions": names}}),
            self.offer("set_status"),
            *(replace(each.set, detail=each.text.capitalize()) for each in compact.trackers if each.folded),
        )
        return replace(
            compact,
            groups=(*compact.groups, *(group for group in groups if group.offers)),
            downtime=(*self._as_able(downtime, state), self._answering(self.offer("end_encounter"), state)),
            by_hand=by_hand,
            records=tuple(self.record_offers()),
            traits=tuple(self.traits()),
        )

    def offer(
        self,
        name: str,
        label: str = "",
        detail: str = "",
        *,
        note: str = "",
        icons: tuple[str, ...] = (),
        unavailable: str = "",
        without: Iterable[str] = (),
        change: Mapping[str, Mapping[str, Any]] | None = None,
        **fixed: Any,
    ) -> Offer:
        """Return the button for an action. `without` drops fields, and `change` gives a field other options."""
        declared = self.actions.get(name) or next(record for record in self.records if record.name == name)
        if name not in self._fields:
            self._fields[name] = forms.form_fields(declared.form, self.book)
        dropped = {*without, *fixed}
        fields = tuple(
            replace(field, **change[field.name]) if change and field.name in change else field
            for field in self._fields[name]
            if field.name not in dropped
        )
        return Offer(name, label or declared.label, fixed, fields, detail, icons, note, unavailable)

    def toggle(self, state: StateT, key: str, label: str, note: str) -> Toggle:
        """Return an on-or-off switch for the count with this key."""
        on = bool(state.count(key))
        return Toggle(key, label, on, note, self.offer("switch", label, what=key, on=not on))

    def condition_view(self, condition: Condition) -> ConditionView:
        known = self.known_conditions().get(condition.slug)
        lasts = "Until the encounter ends" if condition.until == "encounter" else ""
        return ConditionView(
            condition.key,
            condition.name,
            known.description if known else "",
            counted(condition.rounds, "round") if condition.rounds else lasts,
            self.offer("clear", what=condition.key),
        )

    def _as_able(self, offers: Iterable[Offer], state: StateT) -> tuple[Offer, ...]:
        """Return the offers, with those that the droid does itself disabled if it cannot act."""
        reason = self.cannot_act(state)
        return tuple(self._turned_off(offer, reason) for offer in offers) if reason else tuple(offers)

    def _turned_off(self, offer: Offer, reason: str) -> Offer:
        """Return an offer for a droid that cannot act: disabled, or with a box to act anyway, where that applies."""
        action = self.actions[offer.action]
        if action.deed and not offer.unavailable:
            return replace(offer, unavailable=reason, overrulable=True)
        if any(field.name == action.deed_if for field in offer.fields):
            return replace(offer, fields=(*offer.fields, *forms.form_fields(Overrule, self.book)))
        return offer

    def _answering(self, offer: Offer, state: StateT) -> Offer:
        """Return the offer marked with the round or due roll that it is for, so that a second tap is dropped."""
        return replace(offer, answers=state.awaited(offer.key))

    def _tracker(self, gauge: Gauge, state: StateT) -> Tracker:
        count = gauge.within(state.count(gauge.key))
        value = gauge.shown(count)
        field: dict[str, Any] = {"label": gauge.label, "default": max(value, 0) if gauge.time_unit else value}
        if gauge.steps:
            field |= {"kind": "choice", "options": tuple(enumerate(gauge.steps))}
        offer = self.offer("set", f"Set {gauge.label.lower()}", change={"value": field}, what=gauge.key)
        health = max(1 - count / gauge.maximum, 0) if gauge.maximum else None
        text = gauge.text(count)
        return Tracker(gauge.key, gauge.label, value, gauge.maximum, text, health, gauge.main, offer, gauge.folded)

    # What a game overrides

    @cached_property
    def figures(self) -> dict[str, int]:
        """Return all that the game's State may know of the droid. Each event keeps a copy."""
        return {"boxes": self.result.get("wound_boxes", 0)}

    @property
    def forms_groups(self) -> bool:
        """Tell whether several of this droid act as one unit with `members`."""
        return False

    def cannot_act(self, state: StateT) -> str:
        """Return a sentence on why the droid cannot act now, or "" if it can."""
        return "" if state.status == "active" else f"It is {state.status}, and cannot act."

    def gauges(self, state: StateT) -> Iterable[Gauge]:
        """Return the counts that a page tracks, such as damage."""
        return [Gauge("damage", "Damage", self.figures["boxes"] or None, capped=False, main=True)]

    def known_conditions(self) -> Mapping[str, Row]:
        return {}

    def implied_conditions(self, state: StateT) -> Iterable[ConditionView]:
        """Return the conditions that follow from the trackers."""
        return ()

    def toggles(self, state: StateT) -> Iterable[Toggle]:
        return ()

    def facts(self, state: StateT) -> Iterable[Figure]:
        """Return the figures to show beside the trackers, as they stand in this state."""
        return ()

    def traits(self) -> Iterable[Figure]:
        """Return what the droid can do that no button covers, such as talents and feats."""
        return ()

    def due(self, state: StateT) -> Iterable[Offer]:
        """Return the rolls that the rules call for now."""
        return ()

    def hit_offer(self, state: StateT) -> Offer:
        return self.offer("damage")

    def attacks(self, state: StateT) -> Iterable[Offer]:
        return ()

    def groups(self, state: StateT) -> Iterable[Group]:
        """Return the buttons other than attacks, such as skill checks, under their headings."""
        return ()

    def downtime(self, state: StateT) -> Iterable[Offer]:
        """Return the buttons for what is done between encounters."""
        return ()

    def record_offers(self) -> Iterable[Offer]:
        """Return the buttons for the actions that change the Document, such as Award XP."""
        return [self.offer(record.name) for record in self.records]

    def initiative_terms(self, state: StateT) -> list[Term]:
        return []

    def gm_notes(self) -> Iterable[str]:
        return self.secrets


AnyPlayable = Playable[Any, Any]
