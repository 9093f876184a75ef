"""Prepare the database and serve the site."""

import os
import socket
import threading
import time
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable
from contextlib import suppress
from io import StringIO

import django
import segno
from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import connection

from droidforge.cli._documents import write
from droidforge.hosting import environment, workers
from droidforge.hosting.database import migrate, migration_lock
from droidforge.hosting.network import local_addresses

LOOPBACK_OF = {"0.0.0.0": "127.0.0.1", "::": "::1"}


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--host", help="the address to listen on (default: 127.0.0.1)")
    parser.add_argument("--port", type=_from_one_to(65535), default=8000, help="(default: 8000)")
    parser.add_argument("--workers", type=_from_one_to(64), default=1, help="processes; one a core (default: 1)")
    parser.add_argument("--lan", action="store_true", help="let phones on this network in, and print a QR code")


def run(arguments: Namespace) -> int:
    host, port = arguments.host or ("0.0.0.0" if arguments.lan else "127.0.0.1"), arguments.port
    listening = _free_address(host, port)
    names = local_addresses() if listening in LOOPBACK_OF else [host]
    # Workers read their settings from the environment.
    allowed = [*environment.words("DROIDFORGE_EXTRA_HOSTS"), *map(_in_url, [*names, host])]
    os.environ["DROIDFORGE_EXTRA_HOSTS"] = ",".join(allowed)
    if arguments.lan:
        greeting = _open_to_network(names, port)
    else:
        here = f"http://{_in_url(LOOPBACK_OF.get(host, host))}:{port}/"
        public = environment.site_url()
        greeting = f"DroidForge is at {public}/, served from {here}\n" if public else f"DroidForge is at {here}\n"
    django.setup()
    if settings.HTTPS:
        call_command("check", deploy=True, stdout=StringIO())
    with migration_lock():
        migrate()
    call_command("clearsessions")
    connection.close()
    address = LOOPBACK_OF.get(listening, listening), port
    threading.Thread(target=_greet_when_ready, args=(address, greeting), daemon=True).start()
    workers.serve(listening, port, arguments.workers)
    return 0


def _from_one_to(highest: int) -> Callable[[str], int]:
    def number(text: str) -> int:
        if not 1 <= int(text) <= highest:
            raise ArgumentTypeError(f"must be from 1 to {highest}")
        return int(text)

    return number


def _free_address(host: str, port: int) -> str:
    """granian would share a port with another DroidForge without a word, and each would get half of the requests."""
    try:
        with socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET) as probe:
            return str(probe.getsockname()[0])
    except (OSError, TypeError) as error:
        reason = str(getattr(error, "strerror", error)).partition(" (")[0]
        raise CommandError(f"Cannot listen on {host}, port {port}: {reason}. Try another --host or --port.") from None


def _in_url(host: str) -> str:
    return f"[{host}]" if ":" in host else host


def _open_to_network(addresses: list[str], port: int) -> str:
    """Makes every link on the site name this machine's address. Returns what to tell the host."""
    if environment.text("DROIDFORGE_URL"):
        raise CommandError("--lan chooses the site's address, so it cannot be used while DROIDFORGE_URL is set.")
    if not addresses:
        raise CommandError("This machine is on no network. Join one, or leave out --lan.")
    url = os.environ["DROIDFORGE_URL"] = f"http://{_in_url(addresses[0])}:{port}"
    code = StringIO()
    segno.make_qr(f"{url}/").terminal(code, compact=True)
    others = (
        f"If phones cannot reach it, add --host with another of this machine's addresses: {', '.join(addresses[1:])}\n"
    )
    return (
        f"{code.getvalue()}DroidForge is at {url}/\n"
        f"This address, and every link made here, works only on this network.\n{others if addresses[1:] else ''}"
    )


def _greet_when_ready(address: tuple[str, int], greeting: str) -> None:
    while True:
        with suppress(OSError), socket.create_connection(address):
            return write(greeting)
        time.sleep(0.05)
