"""What others feel of four large imports at once, on one worker and SQLite."""

import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from tests.benchmarks.large_account import MB, MOST_GROWTH
from tests.benchmarks.report import Row, ms
from tests.support.archives import import_whole, many_droids
from tests.support.server import Server
from tests.support.visitors import Visitor

IMPORTS = 4


def imports(_server, size):
    droids = 20 if size.quick else 1000
    content = many_droids(droids)
    with tempfile.TemporaryDirectory() as folder, Server(Path(folder), DROIDFORGE_DAILY_QUOTA="1GB") as server:
        neighbour = Visitor(server)
        neighbour.get(f"/d/{neighbour.create({'system': 'd20'}).json()['id']}/")
        [worker] = server.workers()
        before, start, waits, sizes = worker.memory_info().rss, time.perf_counter(), [], []
        with ThreadPoolExecutor(IMPORTS) as pool:
            running = [pool.submit(import_whole, Visitor(server), content) for _ in range(IMPORTS)]
            while not (waits and all(each.done() for each in running)):
                saved = neighbour.create({"system": "d20"}).raise_for_status()
                read = neighbour.get(f"/d/{saved.json()['id']}/").raise_for_status()
                waits += [saved.elapsed.total_seconds(), read.elapsed.total_seconds()]
                sizes.append(worker.memory_info().rss)
                time.sleep(0.2)
        seconds, growth = time.perf_counter() - start, max(sizes) - before
    assert all(f"Imported {droids:,} droids." in each.result() for each in running)
    yield Row(
        f"Four imports of {droids:,} droids with 10 revisions each",
        "Others are served within 1 s; under 50 MB more memory",
        f"The slowest of {len(waits)} saves and sheets took {ms(max(waits))}; "
        f"the worker grew by {growth / MB:.0f} MB; done in {seconds:.0f} s",
        max(waits) < 1 and growth < MOST_GROWTH,
    )
