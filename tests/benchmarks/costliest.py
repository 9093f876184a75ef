"""Every kind of request, on Documents at the limits."""

import json
import secrets
import time
import tracemalloc
from collections import defaultdict
from functools import partial
from itertools import chain
from typing import NamedTuple

import httpx
from django.core.handlers.wsgi import WSGIHandler

from droidforge.exports.formats import formats_of
from droidforge.library.cards import MOST_DROIDS
from droidforge.sheets.models import Droid, Revision
from rules.registry import SYSTEMS
from rules.schema.validation import count_rows
from tests.benchmarks.report import Row, by_game, ms
from tests.support.campaigns import Table, sign_up
from tests.support.largest import shapes_of, with_most_rows, with_most_text
from tests.support.visitors import Visitor

MEGABYTE = 1_000_000
QUARTER = 0.25
# Droids in a GM's queue.
A_PAGE = 20
# Four times the rows may take this many times as long. Growth with the square of the rows would give 16.
LINEAR = 5


class Sender(Visitor):
    def __init__(self, server):
        super().__init__(server)
        self.url = server.url


class Timed(NamedTuple):
    seconds: float
    # Makes the request anew, since a write that is repeated is not done again.
    make: object


def pairs(system, quick):
    """Two Documents of each shape, with no row in common."""
    if quick:
        return {"every list": [with_most_rows(system, *shapes_of(system)["every list"], share=0.03)] * 2}
    rows = {
        name: [with_most_rows(system, *shape, seed=seed) for seed in (0, 1)]
        for name, shape in shapes_of(system).items()
    }
    return rows | {"text": [with_most_text(system, letter) for letter in "жя"]}


def built(visitor, method, address, **options):
    """Made apart from being sent, so that the client's work is not counted."""
    return visitor.http.build_request(method, visitor.url + address, **options)


def posted_state(visitor, address, document, **fields):
    """With nothing drawn yet, so that the reply is the whole form."""
    state = json.dumps(document, ensure_ascii=False, separators=(",", ":"))
    fields |= {"state": state, "csrfmiddlewaretoken": visitor.http.cookies["csrftoken"]}
    parts = {name: (None, value) for name, value in fields.items()}
    return built(visitor, "POST", address, files=parts, headers={"HX-Request": "true"})


def requests_for(gm, first, second, revisions=MOST_DROIDS):
    """Each kind of request with a function that makes it. `gm` is signed in, and plays in a campaign of its own."""
    slug, body = first["system"], json.dumps(first, ensure_ascii=False).encode()
    droid, other = (_saved(gm, document) for document in (first, second))
    long_lived = _with_revisions(droid, other, revisions)
    table = Table(gm, systems=[slug], budget=1)
    assert gm.post(f"{table.url}droids/{droid}/bring-in/").status_code == 302
    review = table.submit(gm, droid)

    def get(address):
        return partial(built, gm, "GET", address)

    def imported():
        token = {"csrfmiddlewaretoken": gm.http.cookies["csrftoken"]}
        return built(gm, "POST", "/import/", data=token, files={"file": ("droid.json", body)})

    yield "evaluate", lambda: built(gm, "POST", "/api/v1/evaluate", content=body)
    yield "import", imported
    yield "builder", get(f"/d/{other}/edit/")
    yield "live update", lambda: posted_state(gm, f"/build/{slug}/", first)
    yield "save", lambda: posted_state(gm, f"/build/{slug}/save/", first, save="", nonce=secrets.token_hex())
    yield "sheet", get(f"/d/{droid}/")
    yield "history", get(f"/d/{long_lived}/history/")
    yield "compare", get(f"/compare/?d={droid}&d={other}")
    yield "cards", get("/cards/?" + "&".join(f"d={long_lived}.{number + 1}" for number in range(revisions)))
    yield "export", get(f"/d/{droid}/r/1/texts/")
    for each in formats_of(SYSTEMS[slug]):
        yield "export", get(f"/api/v1/droids/{droid}/export/{each.slug}")
    yield "review", get(review)


def lists_of_many(gm, document, count):
    """The pages that show many droids at once, each with `count` copies of the Document."""
    table = Table(gm, systems=[document["system"]], budget=1)
    for _ in range(count):
        droid = _saved(gm, document)
        assert gm.post(f"{table.url}droids/{droid}/bring-in/").status_code == 302
        table.submit(gm, droid)
    for kind, address in {"My droids": "/droids/", "roster": table.url, "queue": f"{table.url}queue/"}.items():
        yield kind, partial(built, gm, "GET", address)


def _saved(owner, document):
    created = owner.create(document).raise_for_status().json()
    assert owner.post(f"/d/{created['id']}/key/", {"key": created["edit_key"]}).status_code == 302
    return created["id"]


def _with_revisions(first, second, count):
    """A droid whose revisions are the two droids by turns. They are copied, which is quicker than saving each."""
    sources = [Revision.objects.get(droid=droid, number=1) for droid in (first, second)]
    droid = Droid.objects.create(system_slug=sources[0].droid.system_slug, cost=0, newest=count)
    for number in range(count):
        copy = sources[number % 2]
        copy.pk, copy.droid, copy.number, copy.started_from = None, droid, number + 1, number or None
        copy.save_token = None
        copy.save()
    return droid.id


def seconds_of(visitor, request):
    request.read()
    start = time.perf_counter()
    reply = visitor.http.send(request)
    seconds = time.perf_counter() - start
    # A refused save is also a 200.
    assert reply.status_code < 400 and ("/save/" not in request.url.path or "HX-Redirect" in reply.headers), request
    return seconds


def memory_of(request):
    """The peak of what Python allocates, in this process, which runs the server's code on the server's database."""
    request.read()
    site = httpx.WSGITransport(WSGIHandler())
    tracemalloc.start()
    try:
        reply = site.handle_request(request)
        reply.read()
        assert reply.status_code < 400, request
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


def costliest(server, size):
    gm, slowest, wordiest = sign_up(Sender(server), "costliest"), defaultdict(dict), defaultdict(dict)
    for slug, system in SYSTEMS.items():
        for shape, documents in pairs(system, size.quick).items():
            requests = requests_for(gm, *documents, 2 if size.quick else MOST_DROIDS)
            if shape in ("every list", "text"):
                requests = chain(requests, lists_of_many(gm, documents[0], 1 if size.quick else A_PAGE))
            for kind, make in requests:
                timed = Timed(seconds_of(gm, make()), make)
                worst = (wordiest if shape == "text" else slowest)[kind]
                worst[slug] = max(timed, worst.get(slug, timed), key=lambda each: each.seconds)
    for kind, games in slowest.items():
        figures = {}
        for slug, timed in games.items():
            both = timed, wordiest[kind].get(slug, timed)
            figures[slug] = max(each.seconds for each in both), max(memory_of(each.make()) for each in set(both))
        measured = by_game(figures, lambda figure: f"{ms(figure[0])}, {figure[1] / MEGABYTE:.0f} MB")
        met = all(seconds < 1 and memory < 50 * MEGABYTE for seconds, memory in figures.values())
        yield Row(f"At the limits: {kind}", "1 s; 50 MB", measured, met)


def growth(server, size):
    visitor, ratios, whole = Sender(server), {}, 0.1 if size.quick else 1
    visitor.get("/import/")

    def seconds(system, shape, share):
        documents = [with_most_rows(system, *shape, share=share, seed=seed) for seed in range(1 if size.quick else 3)]
        updates = (posted_state(visitor, f"/build/{system.slug}/", document) for document in documents)
        return min(seconds_of(visitor, update) for update in updates), count_rows(documents[0])

    for slug, system in SYSTEMS.items():
        shapes = list(shapes_of(system).values())[: 1 if size.quick else None]
        steps = [(seconds(system, shape, whole * QUARTER), seconds(system, shape, whole)) for shape in shapes]
        # A quarter of the limit has no room for a row that is full of long lists.
        ratios[slug] = max((large / small, few, many) for (small, few), (large, many) in steps if few or size.quick)
    measured = by_game(ratios, lambda figures: "{:.1f} × ({} rows to {})".format(*figures))
    met = all(ratio <= LINEAR for ratio, *_ in ratios.values())
    yield Row("Live update at the limits, against a quarter of the rows", f"{LINEAR} × the time", measured, met)
