"""The same work done by this checkout and by an earlier release, taking turns so that both meet the same noise."""

import json
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from pathlib import Path
from statistics import median

from rules.registry import SYSTEMS
from tests.benchmarks.report import Row, ms
from tests.benchmarks.singly import timed
from tests.benchmarks.wire import Request
from tests.benchmarks.workload import OpenBuilder, some_updates
from tests.support.server import CHECKOUT, COMMAND, Server, environment_for
from tests.support.visitors import Visitor

RELEASE, COMMIT = "1.1.0", "b7dc1aa"
ROUNDS = 7
LIVE, SHEET = "A live update", "A sheet's repeat view"
EVALUATE, FIRST_START, RESTART = "`droidforge evaluate`", "`serve`, first start to a page", "`serve`, restart to a page"
# The share of the release's time that each may take.
TARGETS = {LIVE: 0.8, SHEET: 0.4, EVALUATE: 0.4, FIRST_START: 0.5, RESTART: 0.5}


def beside_release(server, size):
    """A quick run installs nothing, and so compares this checkout with itself."""
    with tempfile.TemporaryDirectory() as folder:
        commands = [COMMAND, COMMAND if size.quick else install_release(Path(folder))]
        examples = examples_in(CHECKOUT if size.quick else Path(folder))
        times = defaultdict(lambda: ([], []))
        for _ in range(1 if size.quick else ROUNDS):
            for side, command in enumerate(commands):
                for work, game, seconds in time_everything(command, examples, size):
                    times[work, game][side].append(seconds)
    for work, target in TARGETS.items():
        pairs = {game: (median(now), median(then)) for (of, game), (now, then) in times.items() if of == work}
        shares = (f"{game} {now / then:.2f} ({ms(now)} to its {ms(then)})" for game, (now, then) in pairs.items())
        met = all(now / then <= target for now, then in pairs.values())
        yield Row(work, f"{target} of {RELEASE}'s time", "; ".join(shares).strip(), met)


def install_release(folder):
    """Install the release with its own pinned libraries, and return the command that runs it."""
    archive = subprocess.run(["git", "archive", COMMIT], cwd=CHECKOUT, capture_output=True, check=True).stdout
    subprocess.run(["tar", "-x"], input=archive, cwd=folder, check=True)
    subprocess.run([sys.executable, "-m", "venv", ".venv"], cwd=folder, check=True)
    programs = folder / ".venv" / "bin"
    install = [programs / "pip", "install", "-c", "constraints.txt", "."]
    subprocess.run(install, cwd=folder, capture_output=True, check=True)
    return [str(programs / "droidforge")]


def time_everything(command, examples, size):
    """Yield the work, its game if it has one, and its seconds, on a new SQLite site."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        # Only this checkout's own command may find its code.
        settings = {"PYTHONPATH": str(CHECKOUT) if command == COMMAND else ""}
        start = time.perf_counter()
        evaluate, environment = [*command, "evaluate", "-"], environment_for(folder, **settings)
        subprocess.run(
            evaluate, input=b'{"system": "d20"}', env=environment, cwd=folder, capture_output=True, check=True
        )
        yield EVALUATE, "", time.perf_counter() - start
        for work in (FIRST_START, RESTART):
            start = time.perf_counter()
            with Server(folder, command=[*command, "serve"], **settings) as site:
                Visitor(site).get("/").raise_for_status()
                yield work, "", time.perf_counter() - start
                if work == RESTART:
                    yield from _time_pages(site, examples, size.requests // ROUNDS)


def _time_pages(site, examples, count):
    for slug, documents in examples.items():
        visitor = Visitor(site)
        builders = [OpenBuilder(visitor, document) for document in documents]
        yield LIVE, slug, timed(site, some_updates(builders, count)).seconds
        sheets = [Request(f"/d/{builder.tab.save()}/") for builder in builders]
        yield SHEET, slug, timed(site, sheets * (count // len(sheets) + 1)).seconds


def examples_in(source):
    """Return a source tree's example Documents, by game. A later release opens these, but not the other way round."""
    files = {slug: source / "rules" / slug / "examples.json" for slug in SYSTEMS}
    return {slug: [each["document"] for each in json.loads(file.read_bytes())] for slug, file in files.items()}
