"""One request at a time, beside the empty view."""

from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from rules.registry import SYSTEMS
from tests.benchmarks.report import Row, by_game, kb, ms, times
from tests.benchmarks.wire import EMPTY, Request, Wire
from tests.benchmarks.workload import (
    OpenBuilder,
    cookies_of,
    examples,
    row_count,
    some_updates,
    with_ten_times_the_rows,
)
from tests.support.visitors import Visitor

# Finding a guest by the cookie.
KNOWING_THE_VISITOR = 1


def queries(request):
    """Counted in this process, which runs the server's code on the server's database."""
    client = Client(headers={"Host": "127.0.0.1", "Cookie": request.cookies})
    with CaptureQueriesContext(connection) as made:
        if request.fields:
            response = client.post(request.path, request.fields, headers={"HX-Request": "true"})
        else:
            response = client.get(request.path)
    assert response.status_code == 200
    return len(made)


def timed(server, requests):
    with Wire(server) as wire:
        return wire.time(requests)


def empty(server, size):
    yield Row("Empty view", "", ms(timed(server, [EMPTY] * size.requests).seconds))


def live(server, size):
    for slug, system in SYSTEMS.items():
        visitor = Visitor(server)
        updates = some_updates([OpenBuilder(visitor, document) for document in examples(system)], size.requests)
        timing, made = timed(server, updates), max(map(queries, updates[:10]))
        measured = f"{times(timing)}; {made} queries; {kb(timing.usual)}, and {kb(timing.largest)} at most"
        yield Row(f"Live update, {slug}", "15 ×; no query; 6 KB", measured, _is_quick(timing) and not made)


def advice(server, size):
    timings = {}
    for slug, system in SYSTEMS.items():
        visitor = Visitor(server)
        budgeted = [
            example.document.as_json() | {"budget": round(example.result.cost * share)}
            for example in system.examples.values()
            for share in (0.8, 1.2)
        ]
        timings[slug] = timed(server, some_updates([OpenBuilder(visitor, each) for each in budgeted], size.requests))
    measured = by_game(timings, lambda timing: f"{timing.ratio:.1f} ×, {kb(timing.largest)}")
    yield Row("Live update, over or under a budget", "15 ×; 6 KB", measured, all(map(_is_quick, timings.values())))


def dice(server, size):
    def crafting(intellect, ranks, **pool):
        crafter = {"intellect": intellect, "mechanics": ranks, "computers": ranks}
        design = {"chassis": "specialist", "directive": "healing", "crafter": crafter}
        return {"system": "ffg", "design": design | {"construction": [pool], "programming": [pool]}}

    builder = OpenBuilder(Visitor(server), crafting(5, 4, boost=2, setback=1, upgrades=1))
    timing = timed(server, some_updates([builder], size.requests))
    yield Row("Live update, ffg, pools of 12 dice", "15 ×", times(timing), timing.ratio <= 15)

    with Wire(server) as wire:
        seconds = []
        for boost in range(3, 8):
            # Each is a pool that no worker has seen, so its odds are in no cache.
            state = SYSTEMS["ffg"].parse(crafting(16, 14, boost=boost, setback=10 - boost, upgrades=3))
            fields = {"state": state.model_dump_json(), "csrfmiddlewaretoken": builder.fields["csrfmiddlewaretoken"]}
            seconds.append(wire.send(builder.update({})._replace(fields=fields))[0])
    yield Row("First update, ffg, pools of 30 dice", "250 ms", f"{ms(max(seconds))} at most", max(seconds) < 0.25)


def sheet(server, size):
    for viewer in ("a reader", "its owner"):
        timings, most = {}, 0
        for slug, system in SYSTEMS.items():
            owner = Visitor(server)
            addresses = [f"/d/{OpenBuilder(owner, document).tab.save()}/" for document in examples(system)]
            # Uses up the "Saved" messages.
            owner.get(addresses[0])
            cookies = cookies_of(owner) if viewer == "its owner" else ""
            sheets = [Request(address, cookies) for address in addresses]
            timings[slug] = timed(server, sheets * (size.requests // len(sheets) + 1))
            most = max(most, *(queries(each) - (KNOWING_THE_VISITOR if cookies else 0) for each in sheets))
        met = most <= 3 and all(timing.ratio <= 12 for timing in timings.values())
        measured = f"{by_game(timings, times)}; queries: {most}"
        yield Row(f"Sheet, for {viewer}", "12 ×; 3 queries beyond knowing the visitor", measured, met)


def save(server, size):
    timings = {}
    for slug, system in SYSTEMS.items():
        visitor = Visitor(server)
        builders = [OpenBuilder(visitor, document) for document in examples(system)]
        timings[slug] = timed(server, [builders[n % len(builders)].save() for n in range(size.requests)])
    yield Row("Save", "20 ×", by_game(timings, times), all(timing.ratio <= 20 for timing in timings.values()))


def rows(server, size):
    growth = {}
    for slug, system in SYSTEMS.items():
        usual = max(examples(system), key=lambda document: row_count(system, document))
        documents = usual, with_ten_times_the_rows(system, usual)
        before, after = (
            timed(server, some_updates([OpenBuilder(Visitor(server), each)], size.requests // 3)) for each in documents
        )
        growth[slug] = after.ratio / before.ratio, *(row_count(system, each) for each in documents)
    measured = by_game(growth, lambda figures: "{:.1f} × ({} rows to {})".format(*figures))
    met = all(ratio <= 10 for ratio, *_ in growth.values())
    yield Row("Live update with ten times the rows", "10 × the usual time", measured, met)


def _is_quick(timing):
    return timing.ratio <= 15 and timing.largest <= 6000
