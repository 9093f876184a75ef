"""Measures the site over HTTP on loopback, on one server in one run. docs/benchmark.md gives the method."""

import os
import tempfile
from argparse import ArgumentParser
from collections import defaultdict
from importlib import import_module
from pathlib import Path
from typing import NamedTuple

import django
from django.db import connection

from tests.benchmarks import report
from tests.support.databases import POSTGRESQL, new_database
from tests.support.server import Server

# Each part's module.
PARTS = {
    **dict.fromkeys(["empty", "live", "advice", "dice", "sheet", "save", "rows"], "singly"),
    "browser": "browser",
    "crowd": "crowd",
    "stored": "stored",
    **dict.fromkeys(["costliest", "growth"], "costliest"),
    **dict.fromkeys(["stalls", "too_many_rows", "long_notes", "quota", "neighbour"], "abuse"),
    "large_account": "large_account",
    "imports": "imports",
    "pictures": "pictures",
    "solver": "solver",
    **dict.fromkeys(["encounter_poll", "tables"], "encounters"),
    "large_boards": "large_boards",
    **dict.fromkeys(["play_poll", "play_event"], "play"),
    **dict.fromkeys(["early_lines", "far_undo"], "long_logs"),
    "garages": "garages",
    "generator": "generator",
    "reading": "reading",
    "beside_release": "beside_release",
}
FOR_HOSTS = ["tables", "crowd", "browser", "beside_release"]
# These make no query, or start a SQLite site of their own, so a run on PostgreSQL leaves them out unless asked.
ONCE = {
    "live",
    "advice",
    "dice",
    "rows",
    "browser",
    "growth",
    "stalls",
    "too_many_rows",
    "quota",
    "neighbour",
    "imports",
    "solver",
    "generator",
    "reading",
    "beside_release",
}


class Size(NamedTuple):
    requests: int
    droids: int
    seconds: int
    quick: bool = False


parser = ArgumentParser(prog="python -m tests.benchmarks", description=__doc__)
parser.add_argument("--only", nargs="+", choices=PARTS)
parser.add_argument("--quick", action="store_true", help="too short to trust: shows only that the benchmark runs")
parser.add_argument("--write", action="store_true", help="enter the figures in the docs")
parser.add_argument("--hosts", action="store_true", help="only the figures in docs/performance.md")
arguments = parser.parse_args()
if arguments.write and (arguments.quick or arguments.only or (arguments.hosts and POSTGRESQL)):
    parser.error("--write needs the whole benchmark, or --hosts on SQLite")
parts = arguments.only or [
    part for part in (FOR_HOSTS if arguments.hosts else PARTS) if not (POSTGRESQL and part in ONCE)
]
size = Size(12, 1000, 2, quick=True) if arguments.quick else Size(300, 100_000, 60)

with (
    tempfile.TemporaryDirectory() as folder,
    new_database() as database,
    Server(Path(folder), "--workers", "2", DATABASE_URL=database) as server,
):
    os.environ.update(server.environment, DJANGO_SETTINGS_MODULE="droidforge.settings")
    django.setup()
    version = ".".join(map(str, connection.get_database_version()))
    heading, rows = f"{report.machine(f'{connection.display_name} {version}')}\n\n{report.HEAD}", defaultdict(list)
    print(heading, flush=True)
    # `stored` runs first, since it needs a site that holds next to nothing. The rest then meet a full one.
    for part in sorted(parts, key=lambda part: part != "stored"):
        for row in getattr(import_module(f"tests.benchmarks.{PARTS[part]}"), part)(server, size):
            rows["hosts" if part in FOR_HOSTS and not POSTGRESQL else connection.vendor].append(row)
            print(row, flush=True)
    connection.close()
if arguments.write:
    for name, table in rows.items():
        report.enter(name, heading, table)
