"""Twenty droids from the generator."""

import time
from statistics import median

from rules.registry import SYSTEMS
from tests.benchmarks.report import Row, by_game, ms
from tests.support.visitors import Visitor

COUNT = 20


def generator(server, size):
    visitor, seeds = Visitor(server), range(2 if size.quick else 10)

    def by_api(order):
        return visitor.request("POST", "/api/v1/generate", json=order)

    def by_page(order):
        return visitor.request("GET", "/generate/", params=order)

    def seconds(ask, order):
        start = time.perf_counter()
        reply = ask(order)
        assert reply.status_code == 200 and 'class="notice error"' not in reply.text
        return time.perf_counter() - start

    def narrow(slug):
        (document,) = by_api({"system": slug, "seed": 0}).json()["documents"]
        cost = visitor.request("POST", "/api/v1/evaluate", json=document).json()["totals"]["cost"]
        return {"min_cost": cost - cost // 100, "max_cost": cost + cost // 100}

    for work, ask, bounds in (
        ("by the API", by_api, lambda slug: {}),
        ("by the API, within 1% of a price", by_api, narrow),
        ("as a page", by_page, lambda slug: {}),
    ):
        orders = {slug: {"system": slug, "count": COUNT, **bounds(slug)} for slug in SYSTEMS}
        timings = {slug: median(seconds(ask, order | {"seed": n}) for n in seeds) for slug, order in orders.items()}
        yield Row(f"Generate {COUNT} droids {work}", "1 s", by_game(timings, ms), max(timings.values()) < 1)
