"""The costliest requests that a long log allows."""

from itertools import islice

from droidforge.play.corrections import mark_undone
from droidforge.play.models import Event, Role, Unit
from droidforge.play.recording import UNDO_REACH
from rules.fields import MAX_NAME
from rules.play import events
from rules.play.actions import MAX_CONDITIONS
from tests.benchmarks.large_account import MB, MOST_GROWTH, _with_memory
from tests.benchmarks.report import Row, ms
from tests.support.forms import save_droid
from tests.support.play import PlayPage, lengthen_log
from tests.support.visitors import Visitor

TARGET = "1 s and 50 MB, or refused by a stated limit"


def early_lines(server, size):
    page, count = _new_page(server), 500 if size.quick else 56_000
    lengthen_log(page.droid, 30)
    unit = Unit.objects.get(id=page.droid)
    names = ["idle-29", *(f"undo-{n}" for n in range(count))]
    _append(unit, (events.Event(names[n + 1], "undo", {}, "Undone", undoes=names[n]) for n in range(count)))
    mark_undone(unit)
    reply, seconds, growth = _with_memory(server, lambda: page.client.get(f"{page.url}before/30/"))
    assert reply.text.count("Next round") >= 20
    yield _row(f"Play page, early lines with {count:,} later undos", seconds, growth)


def far_undo(server, size):
    """The conditions have the longest names and all count down, and each undo rewords the rounds and hits after it."""
    page, count = _new_page(server), 40 if size.quick else 5000
    unit = Unit.objects.get(id=page.droid)
    conditions = [{"action": "condition", "name": f"{n:03}".ljust(MAX_NAME, "x"), "rounds": 999} for n in range(100)]
    assert len(conditions) == MAX_CONDITIONS
    cycle = [{"action": "damage", "amount": 1}, {"action": "next_round"}, {"action": "damage", "amount": 1}]
    cycle += [{"action": "set", "what": "days_since_recharge", "value": 9}] * 3
    _append(unit, _played(unit, [*conditions, *(cycle[n % len(cycle)] for n in range(count))]))
    for back in (count - 1, min(UNDO_REACH, count) - 10):
        hits = Event.objects.filter(unit=unit, number__gte=unit.version - back, data__action="damage", undone=False)
        key = hits.order_by("number").values_list("key", flat=True)[0]
        reply, seconds, growth = _with_memory(server, lambda key=key: page.tap("undo", event=key))
        assert reply.headers["Tap"] == ("refused" if back >= UNDO_REACH else "done")
        outcome = f"refused past {UNDO_REACH:,}, in " if back >= UNDO_REACH else ""
        yield _row(f"Undo {back + 1:,} back, with {MAX_CONDITIONS} conditions", seconds, growth, outcome)


def _new_page(server):
    owner = Visitor(server)
    page = PlayPage(owner, save_droid(owner))
    page.tap("initiative")
    return page


def _played(unit, actions):
    for data in actions:
        played = unit.playable.act(unit.state, f"event-{unit.version}", data, None)
        unit.state = played.state
        yield played.event


def _append(unit, log):
    """Adds events straight to the database."""

    def rows():
        for event in log:
            unit.version += 1
            yield Event(unit=unit, number=unit.version, key=event.id, data=event.as_json(), role=Role.OWNER)

    remaining = rows()
    while batch := list(islice(remaining, 500)):
        Event.objects.bulk_create(batch)
    unit.save()


def _row(name, seconds, growth, outcome=""):
    measured = f"{outcome}{ms(seconds)}; a worker grew by {growth / MB:.0f} MB"
    return Row(name, TARGET, measured, seconds < 1 and growth < MOST_GROWTH)
