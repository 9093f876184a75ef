"""Encounters: asking for news, and many tables at once."""

import asyncio
import gzip
import random
import time
from itertools import count, cycle

from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from rules.registry import SYSTEMS
from tests.benchmarks.report import Row, ms, percentile, times
from tests.benchmarks.singly import timed
from tests.benchmarks.wire import END_OF_HEAD, LENGTH, Request, succeeded
from tests.benchmarks.workload import cookies_of, examples
from tests.support.campaigns import Table, sign_up
from tests.support.encounters import Board, new_encounter, seen_in
from tests.support.visitors import Visitor

TABLES, PLAYERS = (25, 100), 5
POLL_SECONDS = 2
NEWS_SECONDS = 3
# How often something happens at a table: a brisk fight.
TAP_SECONDS = 8


def seat_a_table(server, gm, system):
    """The GM's board, with a droid for each player and as many foes; and the players."""
    table = Table(gm, systems=[system.slug])
    players = [table.join(Visitor(server), f"Player {number}") for number in range(PLAYERS)]
    tabs = [table.builder(player, system.slug) for player in players]
    droids = [tab.load(design).save() for tab, design in zip(tabs, cycle(examples(system)))]
    board = new_encounter(gm, system.slug, table.id)
    board.add_droids(dict.fromkeys(droids, 1), themselves="yes", in_party="yes", sight="figures")
    board.add_droids(dict.fromkeys(droids, 1))
    board.tap("roll_for_the_rest")
    board.tap("next_turn")
    return board, players


def encounter_poll(server, size):
    board, players = seat_a_table(server, sign_up(Visitor(server), "poller"), SYSTEMS["d20"])
    poll = Request(f"{board.url}news/?seen={board.seen}", cookies_of(players[0]))
    timing = timed(server, [poll] * size.requests)
    with CaptureQueriesContext(connection) as made:
        assert Client(headers={"Host": "127.0.0.1", "Cookie": poll.cookies}).get(poll.path).status_code == 204
    work, target = f"Encounter of {2 * PLAYERS} units, a poll with no news", "5 ×; 1 query beyond knowing the visitor"
    yield Row(work, target, f"{times(timing)}; queries in all: {len(made)}", timing.ratio <= 5 and len(made) <= 1)


def tables(server, size):
    for number in (2,) if size.quick else TABLES:
        yield from fights_at_once(server, size, number)


def fights_at_once(server, size, number):
    systems = cycle(SYSTEMS.values())
    # A GM for each table, since one person's writes wait for each other and count against one rate limit.
    gms = (sign_up(Visitor(server), f"gm-{n}-of-{number}") for n in range(number))
    seated = [seat_a_table(server, gm, next(systems)) for gm in gms]
    run = Run(server, max(size.seconds, TAP_SECONDS))
    asyncio.run(run.all([(board, list(board.ids.values()), [board.client, *players]) for board, players in seated]))
    work = f"{number} tables of {PLAYERS + 1} for {run.seconds} s on two workers, each with a tap every {TAP_SECONDS} s"
    measured = f"{run.errors} errors in {len(run.waits):,} requests; p99 {ms(percentile(run.waits, 0.99))}"
    yield Row(work, "no error", measured, not run.errors)
    slowest = percentile(run.delays, 0.99)
    work = "From a tap to a player's phone in that run"
    yield Row(work, f"{NEWS_SECONDS} s", f"p99 {slowest:.2f} s", slowest <= NEWS_SECONDS)


def version_in(seen):
    """The board's version, without the checksums of one person's cards."""
    return seen.partition(".")[0]


def delays(taps, heard, end):
    """The wait for each tap's version or a later one. A tap never heard counts once it is past the target."""
    for place, (sent, _) in enumerate(taps):
        arrivals = [heard[version_in(seen)] for _, seen in taps[place:] if version_in(seen) in heard]
        if arrivals or end - sent > NEWS_SECONDS:
            yield min(arrivals, default=end) - sent


class Run:
    def __init__(self, server, seconds):
        self.port, self.seconds, self.chance = server.port, seconds, random.Random(0)
        self.waits, self.delays, self.errors = [], [], 0

    async def all(self, seated):
        work = []
        for board, ids, people in seated:
            taps, seen = [], board.seen
            work += [
                self.run_the_fight(board, ids, seen, taps),
                *(self.follow(board, each, Board(each, board.id).seen, taps) for each in people),
            ]
        self.end = time.monotonic() + self.seconds
        await asyncio.gather(*work)

    async def run_the_fight(self, board, ids, seen, taps):
        token = {"csrfmiddlewaretoken": board.client.http.cookies["csrftoken"]}
        numbers = count()
        async for _ in self.every(TAP_SECONDS):
            hit = {"action": "damage", "amount": 1, "who": self.chance.sample(ids, 2)}
            fields = self.chance.choice([hit, {"action": "next_turn"}]) | token | {"id": f"run-{next(numbers)}"}
            request = Request(f"{board.url}tap/", cookies_of(board.client), fields | {"seen": seen})
            sent = time.monotonic()
            seen = await self.ask(request) or ""
            taps.append((sent, seen))

    async def follow(self, board, person, seen, taps):
        heard = {}
        async for _ in self.every(POLL_SECONDS):
            if person is board.client and taps:
                # The GM's page is brought up to date by the reply to its own tap.
                seen = taps[-1][1] or seen
            seen = await self.ask(Request(f"{board.url}news/?seen={seen}", cookies_of(person))) or seen
            heard.setdefault(version_in(seen), time.monotonic())
        self.delays += delays(taps, heard, time.monotonic())

    async def every(self, seconds):
        due = time.monotonic() + self.chance.uniform(0, seconds)
        while due < self.end:
            await asyncio.sleep(due - time.monotonic())
            yield
            due += seconds

    async def ask(self, request):
        """The version in the reply, if it has one."""
        start = time.monotonic()
        try:
            async with asyncio.timeout(30):
                # A connection for each request: waitress hangs up after a 204, which most polls get.
                reader, writer = await asyncio.open_connection("127.0.0.1", self.port)
                writer.write(request.encoded())
                head = await reader.readuntil(END_OF_HEAD)
                body = (
                    b"" if head.startswith(b"HTTP/1.1 204") else await reader.readexactly(int(LENGTH.search(head)[1]))
                )
                writer.close()
        except (OSError, EOFError):
            self.errors += 1
            return None
        self.waits.append(time.monotonic() - start)
        if not succeeded(request, head):
            self.errors += 1
            return None
        return seen_in(gzip.decompress(body).decode()) if body else None
