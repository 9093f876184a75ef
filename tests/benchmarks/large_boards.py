"""Boards of the costliest droids: drawing them, and the taps that open the most."""

import time
import tracemalloc

from django.test import Client

from droidforge.sheets.models import Droid
from droidforge.sheets.saving import revise
from rules.registry import SYSTEMS
from tests.benchmarks.report import Row, ms
from tests.benchmarks.workload import cookies_of
from tests.support.encounters import Board, new_encounter
from tests.support.forms import save_droid
from tests.support.largest import with_most_text
from tests.support.visitors import Visitor

MB = 1_000_000
WORK = {
    "page": lambda board: board.client.get(board.url),
    "Next turn": lambda board: board.tap("next_turn"),
    "Next round": lambda board: board.tap("next_round"),
}


def large_boards(server, size):
    system, count = SYSTEMS["d20"], 2 if size.quick else 50
    gm = Visitor(server)
    board, droid = new_encounter(gm), save_droid(gm)
    _become([droid], system, {"system": "d20", "design": {"weapons": [{"name": f"Gun {n}"} for n in range(200)]}})
    for _ in range(2):
        board.add_droids({droid: count})
    yield _row(f"A board of {2 * count} copies of a 200-weapon droid", board)

    board, droids = new_encounter(gm), [save_droid(gm) for _ in range(count)]
    board.add_droids(dict.fromkeys(droids, 1))
    _become(droids, system, with_most_text(system, "a"))
    yield _row(f"A board of {count} droids that grew to 1 MB after being added", board)


def _become(droids, system, document):
    for id, newest in Droid.objects.filter(id__in=droids).values_list("id", "newest"):
        revise(id, system.parse(document), newest)


def _row(work, board):
    """Times the server over HTTP, and measures memory by making the same request in this process."""
    here = Board(Client(headers={"Host": "127.0.0.1", "Cookie": cookies_of(board.client)}), board.id)
    board.tap("next_turn")
    seconds, peaks = {}, []
    for name, ask in WORK.items():
        start = time.perf_counter()
        reply = ask(board)
        seconds[name] = time.perf_counter() - start
        tracemalloc.start()
        statuses = reply.status_code, ask(here).status_code
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
        assert statuses == (200, 200)
    measured = "; ".join(f"{name} {ms(taken)}" for name, taken in seconds.items())
    measured += f"; at most {max(peaks) / MB:.0f} MB; {len(reply.content) / MB:.1f} MB of HTML"
    return Row(work, "1 s and 50 MB", measured, max(seconds.values()) < 1 and max(peaks) < 50 * MB)
