"""The PNGs, which are rendered for each request that is not conditional."""

from rules.registry import SYSTEMS
from tests.benchmarks.report import Row, kb, ms
from tests.benchmarks.singly import timed
from tests.benchmarks.wire import Request
from tests.benchmarks.workload import examples
from tests.support.visitors import Visitor

MOST_SECONDS = 0.150


def pictures(server, size):
    visitor = Visitor(server)
    saved = [visitor.create(each).json()["id"] for system in SYSTEMS.values() for each in examples(system)]
    for name in ("picture.png", "token.png"):
        timing = timed(server, [Request(f"/d/{droid}/{name}") for droid in saved] * (1 if size.quick else 3))
        measured = f"{ms(timing.seconds)}; {kb(timing.usual)}"
        yield Row(f"A droid's {name}", "150 ms", measured, timing.seconds < MOST_SECONDS)
