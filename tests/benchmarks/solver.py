"""The solver, through the API."""

import json
import time
from statistics import median
from urllib.request import Request, urlopen

from rules.registry import SYSTEMS
from tests.benchmarks.report import Row, by_game, ms

USUAL = {
    "d20": ["skills.computer-use", "skills.hide", "ranged", "defense", "wounds", "speed", "max_gear_kg"],
    "drone": ["speeds.flying", "speeds.swim", "skills.use-computer", "reflex", "hit_points", "loads_kg.limit"],
}
TYPES = ["walking", "wheeled", "tracked", "hovering", "flying"]
SKILLS = ["computer-use", "hide", "spot", "pilot", "bluff", "climb", "repair"]
HARDEST = [
    {
        "document": {"system": "d20"},
        "maximise": "vitality",
        "at_least": {f"skills.{slug}": 9 for slug in SKILLS},
        "allow_cautions": True,
    },
    {
        "document": {
            "system": "drone",
            "design": {"locomotion": [{"type": each} for each in TYPES], "stabilizers": True},
        },
        "maximise": "speeds.burrow",
        "at_least": {"speeds.climb": 2, "reflex": 14},
    },
]


def solved(server, question):
    body = json.dumps({"budget": 5000, **question}).encode()
    request = Request(f"http://127.0.0.1:{server.port}/api/v1/solve", body, {"Content-Type": "application/json"})
    start = time.perf_counter()
    with urlopen(request) as response:
        is_proved = json.load(response)["optimal"]
    return time.perf_counter() - start, is_proved


def usual(server, size, documents):
    return {
        slug: [
            solved(server, {"document": document.as_json(), "maximise": goal, "playable": True})
            for document in documents(SYSTEMS[slug])
            for goal in goals[: 1 if size.quick else None]
        ]
        for slug, goals in USUAL.items()
    }


def solver(server, size):
    starts = {
        "a blank design": lambda system: [system.blank()] * (1 if size.quick else 3),
        "each example": lambda system: [each.document for each in system.examples.values()][
            : 1 if size.quick else None
        ],
    }
    for start, documents in starts.items():
        runs = usual(server, size, documents)
        medians = {slug: median(seconds for seconds, _ in each) for slug, each in runs.items()}
        proved = [is_proved for each in runs.values() for _, is_proved in each]
        measured = f"{by_game(medians, ms)}; {sum(proved)} of {len(proved)} proved best"
        yield Row(f"A usual solve, from {start}", "300 ms", measured, max(medians.values()) <= 0.3)
    longest = max(solved(server, question)[0] for question in HARDEST)
    yield Row("The hardest solves, stopped", "2 s", ms(longest), longest <= 2)
