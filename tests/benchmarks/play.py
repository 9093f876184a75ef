"""The play page: asking for news, and an event."""

from itertools import cycle, islice

from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from rules.registry import SYSTEMS
from tests.benchmarks.report import Row, by_game, times
from tests.benchmarks.singly import timed
from tests.benchmarks.wire import Request
from tests.benchmarks.workload import OpenBuilder, cookies_of, examples
from tests.support.play import PlayPage, lengthen_log
from tests.support.visitors import Visitor

LONG_LOG = 5000
ROLLS = [{"offer": "action=initiative"}]
# The droid never goes down, so that every event meets the same page.
HITS = [{"offer": "action=damage", "amount": 3}, {"offer": "action=repair", "amount": 3}]


def open_page(server, system, events=0):
    owner = Visitor(server)
    droid = OpenBuilder(owner, examples(system)[0]).tab.save()
    if events:
        lengthen_log(droid, events)
    return PlayPage(owner, droid)


def taps(page, fields, count):
    """Each comes from a page that has seen the one before. A hit or a repair changes the state, and a roll does not."""
    revision, first, state, offers = page.seen.split(".")
    token = {"csrfmiddlewaretoken": page.client.http.cookies["csrftoken"]}
    state = state if fields is ROLLS else "changed"
    return [
        Request(
            f"{page.url}events/",
            cookies_of(page.client),
            each | token | {"id": f"tap-{n}", "seen": f"{revision}.{n}.{state}.{offers}"},
        )
        for n, each in enumerate(islice(cycle(fields), count), int(first))
    ]


def play_poll(server, size):
    page = open_page(server, SYSTEMS["d20"], LONG_LOG)
    poll = Request(f"{page.url}news/?seen={page.seen}", cookies_of(page.client))
    timing = timed(server, [poll] * size.requests)
    with CaptureQueriesContext(connection) as made:
        assert Client(headers={"Host": "127.0.0.1", "Cookie": poll.cookies}).get(poll.path).status_code == 204
    target, measured = "5 ×; 1 query beyond knowing the visitor", f"{times(timing)}; queries in all: {len(made)}"
    yield Row("Play page, a poll with no news", target, measured, timing.ratio <= 5 and len(made) <= 1)


def play_event(server, size):
    for behind, events in (("", 0), (f", with {LONG_LOG:,} events behind it", LONG_LOG)):
        for work, fields in (("a roll", ROLLS), ("a hit or a repair", HITS)):
            pages = {slug: open_page(server, system, events) for slug, system in SYSTEMS.items()}
            timings = {slug: timed(server, taps(page, fields, size.requests // 2)) for slug, page in pages.items()}
            met = all(timing.ratio <= 20 for timing in timings.values())
            yield Row(f"Play page, {work}{behind}", "20 ×", by_game(timings, times), met)
