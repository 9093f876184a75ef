"""Plays a droid with no site around it."""

import json

import pytest

from rules.play.events import Event
from rules.play.forms import RefusedError
from rules.registry import SYSTEMS
from tests.support.designs import document_of


class NoDice:
    """For a test that types every face, so that a roll that it did not expect fails it."""

    def randrange(self, stop):
        raise AssertionError(f"An unexpected d{stop} was rolled")


def playable(document, **options):
    system = SYSTEMS[document.system]
    return system.playable(document.as_json(), system.evaluate(document).as_json(), **options)


def through_json(value):
    """As PostgreSQL gives it back, with its keys in another order."""
    return json.loads(json.dumps(value, sort_keys=True))


class Table:
    def __init__(self, unit, source=None):
        self.unit, self.source = unit, source or NoDice()
        self.state, self.log, self.retold = unit.start(), [], {}

    @classmethod
    def of(cls, system, house_rules=None, **design):
        return cls(playable(document_of(system, house_rules, **design)))

    def do(self, action, **fields):
        data = {"action": action, **fields}
        played = self.unit.act(self.state, f"e{len(self.log)}", data, self.source, reversed(self.log))
        self.log.append(Event.from_json(through_json(played.event.as_json())))
        self.state = through_json(played.state)
        if played.retelling:
            self.retold |= played.retelling.words
        return self.log[-1]

    def words(self, event):
        """As its line reads now."""
        return event.words if self.retold.get(event.id) is None else tuple(self.retold[event.id])

    def refusal(self, action, **fields):
        with pytest.raises(RefusedError) as caught:
            self.do(action, **fields)
        return caught.value.message

    def rounds(self, count):
        for _ in range(count):
            self.do("next_round")

    @property
    def view(self):
        return self.unit.view(self.state)

    @property
    def outcome(self):
        return self.state["damage"], self.state["status"]

    @property
    def trackers(self):
        return {tracker.label: tracker.value for tracker in self.view.trackers}

    @property
    def facts(self):
        return {figure.label: figure.value for figure in self.view.facts}

    @property
    def conditions(self):
        return [condition.name for condition in self.view.conditions]

    @property
    def due(self):
        return [offer.action for offer in self.view.due]


def totals(event):
    return [roll.total for roll in event.rolls]
