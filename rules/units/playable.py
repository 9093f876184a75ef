"""A revision of a droid, ready to play. A game subclasses Playable; as it stands, it gives plain damage and repair."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING, Any, ClassVar, Generic, NamedTuple

from rules.dice import Source
from rules.result import Figure
from rules.rulebook import Row
from rules.units.actions import COMMON, MAX_CONDITIONS, Action, Amendment, Record, Turn
from rules.units.events import Event, back_to, undone
from rules.units.forms import Form, FormField, RefusedError, Undo, checked, form_fields, posted
from rules.units.initiative import TurnOrder
from rules.units.rolls import Cup, Term
from rules.units.state import BookT, Condition, Snapshot, State, StateT
from rules.units.view import ConditionView, Gauge, Group, Offer, Toggle, Tracker, UnitView
from rules.validation import validate
from rules.wording import counted, listed

if TYPE_CHECKING:
    from rules.system import System


class Played(NamedTuple):
    event: Event
    state: Snapshot
    changed: bool


class Playable(Generic[BookT, StateT]):
    state_type: ClassVar[type[State[Any]]] = State
    turn_order: ClassVar[type[TurnOrder]] = TurnOrder
    # The game's own actions. One with a common action's name replaces it.
    own_actions: ClassVar[tuple[Action, ...]] = ()
    records: ClassVar[tuple[Record, ...]] = ()
    # A Result of an earlier edition lacks figures that play needs, so its Document is evaluated afresh.
    edition: ClassVar[int] = 1

    def __init__(
        self,
        system: "System[Any, BookT]",
        document: Mapping[str, Any],
        result: Mapping[str, Any],
        members: int | None = None,
        secrets: Sequence[str] = (),
    ) -> None:
        self.system, self.book, self.members, self.secrets = system, system.book, members, secrets
        self._stored_document = document
        self.result = result if result.get("edition", 1) >= self.edition else system.evaluate(self.document).as_json()
        self.totals: Mapping[str, Any] = self.result["totals"]
        self.actions = {action.name: action for action in (*COMMON, *self.own_actions)}
        self._fields: dict[str, tuple[FormField, ...]] = {}

    @cached_property
    def document(self) -> Any:
        return validate(self.system.document, self._stored_document, self.book, stored=True)

    # Acting and folding

    def start(self) -> Snapshot:
        return self.current({})

    def current(self, snapshot: Snapshot) -> Snapshot:
        """The same damage and conditions, with the status that they mean for this revision."""
        return self.state(snapshot).snapshot()

    def state(self, snapshot: Snapshot) -> StateT:
        return self.state_type(snapshot, self.figures, self.book)  # type: ignore[return-value]

    def act(
        self, snapshot: Snapshot, event_id: str, data: Mapping[str, Any], source: Source, earlier: Iterable[Event] = ()
    ) -> Played:
        """`earlier` is the log, newest first. Only an undo reads it, and no further back than it must."""
        name, given = data.get("action"), {key: value for key, value in data.items() if key != "action"}
        before = self.current(snapshot)
        if name == "undo":
            return self._undo(before, event_id, given, earlier)
        if not isinstance(name, str) or name not in self.actions:
            raise RefusedError(f"The action must be one of {listed([*self.actions, 'undo'], 'or')}.", "action")
        action = self.actions[name]
        asked = checked(action.form, given, self.book)
        turn = Turn(event_id, action.label, self.state(before), Cup(source, getattr(asked, "faces", "")))
        action.perform(self, turn, asked)
        if len(turn.state.conditions) > max(MAX_CONDITIONS, len(before["conditions"])):
            raise RefusedError(f"A unit can have at most {MAX_CONDITIONS} conditions. Clear one first.")
        event = Event(
            event_id,
            name,
            given,
            turn.title,
            tuple(filter(None, (*turn.state.words, turn.cup.unused()))),
            tuple(turn.cup.rolls),
            initiative=turn.initiative,
            secret=tuple(turn.secret),
            effects=tuple(turn.state.effects),
            figures=self.figures,
            before=before,
        )
        after = turn.state.snapshot()
        return Played(event, after, after != before)

    def fold(self, snapshot: Snapshot, event: Event, earlier: Iterable[Event] = ()) -> Snapshot:
        if event.undoes is None:
            return self.replay([event], snapshot)
        tail = back_to(event.undoes, earlier)
        return self.replay([*tail, event], tail[0].before)

    def replay(self, events: Iterable[Event], snapshot: Snapshot | None = None) -> Snapshot:
        """Folds a log, oldest first. A repeated id is ignored."""
        first_of: dict[str, Event] = {}
        for event in events:
            first_of.setdefault(event.id, event)
        state, skipped = self.state(snapshot or {}), undone(list(first_of.values()))
        for event in first_of.values():
            if event.id not in skipped:
                state.figures = event.figures
                state.redo(event.effects)
        state.figures = self.figures
        return state.snapshot()

    def _undo(self, before: Snapshot, event_id: str, given: dict[str, Any], earlier: Iterable[Event]) -> Played:
        target = checked(Undo, given, self.book).event
        tail = back_to(target, earlier)
        by_id = {event.id: event for event in tail}
        chain, named = 0, by_id[target]
        while named.undoes is not None:
            chain, named = chain + 1, by_id[named.undoes]
        words = ("It had already been undone.",) if target in undone(tail) else ()
        title = f"{'Redone' if chain % 2 else 'Undone'}: {named.title}"
        event = Event(event_id, "undo", given, title, words, undoes=target, before=before)
        after = self.replay([*tail, event], tail[0].before)
        return Played(event, after, after != before)

    def amends(self, name: object) -> bool:
        return any(record.name == name for record in self.records)

    def amend(self, data: Mapping[str, Any]) -> Amendment:
        for record in self.records:
            if record.name == data.get("action"):
                given = {key: value for key, value in data.items() if key != "action"}
                return record.amend(self, checked(record.form, given, self.book))
        raise RefusedError("This droid keeps no such record.", "action")

    def read_form(self, texts: Mapping[str, Any]) -> dict[str, Any]:
        name = texts.get("action", "")
        declared: list[Action | Record] = [*self.actions.values(), *self.records]
        forms: dict[str, type[Form]] = {"undo": Undo, **{each.name: each.form for each in declared}}
        return {"action": name, **posted(forms.get(name, Form), texts)}

    # Showing

    def compact(self, snapshot: Snapshot, gm: bool = False) -> UnitView:
        state = self.state(snapshot)
        attacks = tuple(self.attacks(state))
        return UnitView(
            status=state.status,
            status_text=self.explain_status(state),
            damage=state.damage,
            trackers=tuple(self._tracker(gauge, state) for gauge in self.gauges(state)),
            conditions=(*self.implied_conditions(state), *map(self.condition_view, state.conditions)),
            toggles=tuple(self.toggles(state)),
            facts=tuple(self.facts(state)),
            due=tuple(self.due(state)),
            hit=self.hit_offer(state),
            repair=self.offer("repair"),
            next_round=self.offer("next_round"),
            groups=(Group("attacks", "Attacks", attacks),) if attacks else (),
            gm_notes=tuple(self.gm_notes()) if gm else (),
        )

    def view(self, snapshot: Snapshot, gm: bool = False) -> UnitView:
        state, compact = self.state(snapshot), self.compact(snapshot, gm)
        names = tuple(row.name for row in self.known_conditions().values())
        due = {offer.key for offer in compact.due}
        groups = [
            replace(group, offers=tuple(offer for offer in group.offers if offer.key not in due))
            for group in self.groups(state)
        ]
        return replace(
            compact,
            groups=(*compact.groups, *(group for group in groups if group.offers)),
            downtime=(*self.downtime(state), self.offer("end_encounter")),
            by_hand=(self.offer("condition", change={"name": {"suggestions": names}}), self.offer("set_status")),
            records=tuple(self.record_offers()),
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
        """`without` drops fields that mean nothing here, and `change` gives a field this droid's own options."""
        declared = self.actions.get(name) or next(record for record in self.records if record.name == name)
        if name not in self._fields:
            self._fields[name] = form_fields(declared.form, self.book)
        dropped = {*without, *fixed}
        fields = tuple(
            replace(field, **change[field.name]) if change and field.name in change else field
            for field in self._fields[name]
            if field.name not in dropped
        )
        return Offer(name, label or declared.label, fixed, fields, detail, icons, note, unavailable)

    def toggle(self, state: StateT, key: str, label: str, note: str) -> Toggle:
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

    def explain_status(self, state: StateT) -> str:
        return f"{state.ruled.capitalize()}, set by hand" if state.ruled else state.status_text()

    def _tracker(self, gauge: Gauge, state: StateT) -> Tracker:
        count = gauge.within(state.count(gauge.key))
        value = gauge.shown(count)
        field: dict[str, Any] = {"label": gauge.label, "default": value}
        if gauge.steps:
            field |= {"kind": "choice", "options": tuple(enumerate(gauge.steps))}
        offer = self.offer("set", f"Set {gauge.label.lower()}", change={"value": field}, what=gauge.key)
        health = max(1 - count / gauge.maximum, 0) if gauge.maximum else None
        return Tracker(gauge.key, gauge.label, value, gauge.maximum, gauge.text(count), health, gauge.main, offer)

    # What a game overrides

    @cached_property
    def figures(self) -> dict[str, int]:
        """All that the game's State may know of the droid. Each event keeps a copy."""
        return {"boxes": self.result.get("wound_boxes", 0)}

    @property
    def forms_groups(self) -> bool:
        """Whether several of this droid act as one unit with `members`."""
        return False

    def gauges(self, state: StateT) -> Iterable[Gauge]:
        return [Gauge("damage", "Damage", self.figures["boxes"] or None, capped=False, main=True)]

    def known_conditions(self) -> Mapping[str, Row]:
        return {}

    def implied_conditions(self, state: StateT) -> Iterable[ConditionView]:
        """The conditions that follow from the trackers."""
        return ()

    def toggles(self, state: StateT) -> Iterable[Toggle]:
        return ()

    def facts(self, state: StateT) -> Iterable[Figure]:
        return ()

    def due(self, state: StateT) -> Iterable[Offer]:
        return ()

    def hit_offer(self, state: StateT) -> Offer:
        return self.offer("damage")

    def attacks(self, state: StateT) -> Iterable[Offer]:
        return ()

    def groups(self, state: StateT) -> Iterable[Group]:
        """The rolls that come after the attacks."""
        return ()

    def downtime(self, state: StateT) -> Iterable[Offer]:
        return ()

    def record_offers(self) -> Iterable[Offer]:
        return [self.offer(record.name) for record in self.records]

    def initiative_terms(self, state: StateT) -> list[Term]:
        return []

    def gm_notes(self) -> Iterable[str]:
        return self.secrets


AnyPlayable = Playable[Any, Any]
