"""What one visitor can do to the rest: stall a worker, send too much, or fill the disk."""

import socket
import sqlite3
import tempfile
import time
from contextlib import ExitStack, closing
from pathlib import Path

import httpx

from droidforge.hosting.sizes import read_quota
from rules.registry import SYSTEMS
from tests.benchmarks.costliest import Sender, built, posted_state, seconds_of
from tests.benchmarks.report import Row, ms
from tests.support.forms import save_droid
from tests.support.largest import with_most_text
from tests.support.server import Server

STALLED = 8
PATIENCE = 10


def stalls(server, size):
    """On a site of its own, with the one worker that `--lan` has."""
    start = b"POST /api/v1/evaluate HTTP/1.1\r\nHost: 127.0.0.1\r\nContent-Length: 1000\r\n\r\n{"
    with tempfile.TemporaryDirectory() as folder, Server(Path(folder)) as site, ExitStack() as stack:
        for _ in range(STALLED):
            stack.enter_context(socket.create_connection(("127.0.0.1", site.port))).sendall(start)
        # Lets the worker take them all up first.
        time.sleep(0.5)
        visitor = Sender(site)
        try:
            seconds = seconds_of(visitor, built(visitor, "GET", "/build/d20/", timeout=PATIENCE))
        except httpx.TimeoutException:
            seconds = None
    measured = ms(seconds) if seconds else "no answer"
    yield Row(f"A builder, from a worker with {STALLED} stalled uploads", f"{PATIENCE} s", measured, bool(seconds))


def too_many_rows(server, size):
    attempts = [{"spends": [{"option": "unobtrusive"}] * 100}] * 200
    document = {"system": "ffg", "design": {"construction": attempts, "programming": attempts[:100]}}
    visitor = Sender(server)
    request = built(visitor, "POST", "/api/v1/droids", json=document)
    start = time.perf_counter()
    reply = visitor.http.send(request)
    seconds = time.perf_counter() - start
    met = reply.status_code == 422 and "1,000 in all" in reply.text and seconds < 1
    yield Row("300 FFG attempts of 100 spends", "refused within 1 s", f"{reply.status_code} in {ms(seconds)}", met)


def long_notes(server, size):
    visitor, document = Sender(server), with_most_text(SYSTEMS["d20"])
    visitor.get("/import/")
    droid = visitor.create(document).raise_for_status().json()["id"]
    saved = visitor.http.send(posted_state(visitor, "/build/d20/save/", document, save=""))
    file = visitor.get(f"/api/v1/droids/{droid}/export/json").content
    token = {"csrfmiddlewaretoken": visitor.http.cookies["csrftoken"]}
    imported = visitor.request("POST", "/import/", data=token, files={"file": ("droid.json", file)})
    steps = {"saved in the builder": "HX-Redirect" in saved.headers, "imported": imported.status_code == 302}
    measured = "; ".join(step if done else f"not {step}" for step, done in steps.items())
    work = f"The largest Document in Cyrillic: {len(file):,} bytes exported"
    yield Row(work, "can be edited, exported and imported", measured, all(steps.values()))


def quota(server, size):
    """On a SQLite site of its own. The count of saves is bounded, in case the quota never holds."""
    typed, document = "1MB" if size.quick else "20MB", next(iter(SYSTEMS["d20"].examples.values())).document.as_json()
    allowed = read_quota(typed)
    with tempfile.TemporaryDirectory() as folder, Server(Path(folder), DROIDFORGE_DAILY_QUOTA=typed) as site:
        visitor, before = Sender(site), _database_size(folder)
        saves = next((count for count in range(allowed // 1000) if visitor.create(document).status_code == 429), None)
        grown = _database_size(folder) - before
    measured = f"{f'refused after {saves:,} saves' if saves else 'never refused'}; {grown / allowed:.2f} × the quota"
    met = bool(saves) and grown <= 1.5 * allowed
    yield Row(f"One address saving until refused, with a quota of {typed}", "1.5 × the quota on disk", measured, met)


def _database_size(folder):
    with closing(sqlite3.connect(Path(folder, "droidforge.sqlite3"))) as database:
        return database.execute("SELECT page_count * page_size FROM pragma_page_count, pragma_page_size").fetchone()[0]


def neighbour(server, size):
    """On a SQLite site of its own, where every visitor has the same address."""
    document = {"system": "android", "notes": "n" * 10_000}
    with tempfile.TemporaryDirectory() as folder, Server(Path(folder), DROIDFORGE_DAILY_QUOTA="200KB") as site:
        player, other = Sender(site), Sender(site)
        droid = save_droid(player)
        was_stopped = any(other.create(document).status_code == 429 for _ in range(30))
        start = time.perf_counter()
        reply = player.post(f"/d/{droid}/play/events/", {"id": "tap", "action": "damage", "amount": "1"})
        seconds = time.perf_counter() - start
    met = was_stopped and reply.status_code == 302 and seconds < 1
    work = "A tap, once another visitor at the address has used up a quota"
    yield Row(work, "counts within 1 s", f"{reply.status_code} in {ms(seconds)}", met)
