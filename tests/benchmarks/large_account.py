"""Downloading, deleting and importing an account with very many droids."""

import time
from concurrent.futures import ThreadPoolExecutor

from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext

from droidforge.account_data import deletion
from droidforge.accounts.models import Owner
from tests.benchmarks.report import Row, ms
from tests.support.archives import import_whole
from tests.support.campaigns import PASSWORD, sign_up
from tests.support.forms import save_droid
from tests.support.hoard import hoard
from tests.support.visitors import Visitor

DROIDS = 2000
MB = 1_000_000
MOST_GROWTH = 50 * MB
MOST_QUERIES = 500


def large_account(server, size):
    count = min(DROIDS, size.droids // 10)
    account = f"An account of {count:,} droids"
    keeper, neighbour = sign_up(Visitor(server), "keeper"), Visitor(server)
    hoard(save_droid(keeper), count)

    reply, seconds, growth = _with_memory(server, lambda: keeper.get("/accounts/download/"))
    assert len(reply.json()["droids"]) == count
    measured = f"{len(reply.content) / MB:.0f} MB in {ms(seconds)}; a worker grew by {growth / MB:.0f} MB"
    yield Row(f"{account}: download", "Under 50 MB more memory", measured, growth < MOST_GROWTH)

    with transaction.atomic(), CaptureQueriesContext(connection) as queries:
        deletion.erase_owner(Owner.objects.get(user__username="keeper"))
        transaction.set_rollback(True)
    deleted, _, waits = _during(
        lambda: keeper.post("/accounts/delete/", {"password": PASSWORD}),
        lambda: neighbour.create({"system": "d20"}).raise_for_status().elapsed.total_seconds(),
    )
    assert deleted["Location"] == "/"
    measured = f"{len(queries)} queries; another's slowest save took {ms(max(waits))}"
    met = len(queries) < MOST_QUERIES and max(waits) < 1
    yield Row(f"{account}: deletion", f"In bulk: under {MOST_QUERIES} queries, and 1 s for others", measured, met)

    page, seconds, growth = _with_memory(server, lambda: import_whole(keeper, reply.content))
    met = f"Imported {count:,} droids" in page and growth < MOST_GROWTH
    measured = f"{seconds:.1f} s; a worker grew by {growth / MB:.0f} MB"
    yield Row(f"{account}: import", "Whole, under 50 MB more memory", measured, met)


def _with_memory(server, work):
    """The work's result, its seconds, and the most that any worker's memory grew."""
    before = {worker: worker.memory_info().rss for worker in server.workers()}
    result, seconds, growths = _during(work, lambda: max(each.memory_info().rss - was for each, was in before.items()))
    return result, seconds, max(growths)


def _during(work, measure):
    """The work's result, its seconds, and what was measured while it ran."""
    start, samples = time.perf_counter(), []
    with ThreadPoolExecutor(1) as pool:
        running = pool.submit(work)
        while not (samples and running.done()):
            samples.append(measure())
            time.sleep(0.02)
    return running.result(), time.perf_counter() - start, samples
