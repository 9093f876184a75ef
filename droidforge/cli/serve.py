"""Prepare the database and serve the site."""

import multiprocessing
from argparse import ArgumentParser, Namespace

import django
from django.core.management import call_command
from django.db import connections
from granian import Granian
from granian.constants import Interfaces
from granian.log import LogLevels

# More threads than this exhaust PostgreSQL's connections and lengthen SQLite's waits.
THREADS = 4


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--host", default="127.0.0.1")
    parser.add_argument("--port", type=int, default=8000)
    parser.add_argument("--workers", type=int, default=1)


def run(arguments: Namespace) -> int:
    django.setup()
    call_command("migrate", verbosity=0)
    connections.close_all()
    # Forked workers would share the parent's database connections.
    multiprocessing.set_start_method("spawn", force=True)
    print(f"DroidForge is at http://{arguments.host}:{arguments.port}/", flush=True)
    Granian(
        "droidforge.wsgi:application",
        address=arguments.host,
        port=arguments.port,
        interface=Interfaces.WSGI,
        workers=arguments.workers,
        blocking_threads=THREADS,
        log_level=LogLevels.error,
    ).serve()
    return 0
