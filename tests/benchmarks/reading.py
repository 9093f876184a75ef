"""Reading stat blocks: one, a file of many, and how the time grows with the text."""

import json
import time
from statistics import median

from tests.benchmarks.report import Row, by_game, ms
from tests.support.server import CHECKOUT
from tests.support.visitors import Visitor

SAMPLES = CHECKOUT / "tests/reading/samples"
BLOCKS = {"d20": "d20-plain.md", "ffg": "ffg-book.txt", "drone": "saga-book.md"}
MANY = 200
PROSE = "\n\nIt was sold on a dozen worlds, and mended (badly) on more; few owners kept one for long."


def reading(server, size):
    visitor = Visitor(server)

    def by_api(text):
        return visitor.request("POST", "/api/v1/read", json={"text": text}).raise_for_status()

    def seconds(text):
        def once():
            start = time.perf_counter()
            by_api(text)
            return time.perf_counter() - start

        return median(once() for _ in range(1 if size.quick else 5))

    def file_of(count):
        rows = json.loads((SAMPLES / "adversaries-list.json").read_text("utf-8"))
        return json.dumps([rows[n % len(rows)] | {"name": f"Droid {n}"} for n in range(count)])

    blocks = {slug: (SAMPLES / name).read_text("utf-8") for slug, name in BLOCKS.items()}
    timings = {slug: seconds(text) for slug, text in blocks.items()}
    yield Row("Read a stat block", "200 ms", by_game(timings, ms), max(timings.values()) < 0.2)
    assert len(by_api(file_of(MANY)).json()["droids"]) == MANY
    whole = seconds(file_of(MANY))
    yield Row(f"Read a file of {MANY} droids", "5 s", ms(whole), whole < 5)
    lines = 100 if size.quick else 2000
    growth = {slug: seconds(text + PROSE * 4 * lines) / seconds(text + PROSE * lines) for slug, text in blocks.items()}
    growth["a file"] = whole / seconds(file_of(MANY // 4))
    measured = by_game(growth, lambda ratio: f"{ratio:.1f} ×")
    yield Row("Read four times as much text", "Linear: under 6 × the time", measured, max(growth.values()) < 6)
