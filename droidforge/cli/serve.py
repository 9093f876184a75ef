"""Prepare the database and serve the site."""

import os
import signal
import socket
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable
from contextlib import closing
from io import StringIO

import django
import segno
from django.conf import settings
from django.core.management import CommandError, call_command
from django.utils.module_loading import import_string

from droidforge.cli._documents import write
from droidforge.cli._questions import ask_who_may_join, confirm
from droidforge.host_page import keys
from droidforge.host_page.link_file import LinkFile, open_in_browser
from droidforge.hosting import container, environment, ports, server, sqlite_files
from droidforge.hosting.addresses import use_public_address
from droidforge.hosting.data_folder import data_folder
from droidforge.hosting.database import migrate, migration_lock
from droidforge.hosting.network import local_addresses

LOOPBACK_OF = {"0.0.0.0": "127.0.0.1", "::": "::1"}


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--host", help="the address to listen on (default: 127.0.0.1)")
    parser.add_argument("--port", type=_whole_number_up_to(ports.HIGHEST_PORT), default=8000, help="(default: 8000)")
    parser.add_argument("--workers", type=_whole_number_up_to(64), default=1, help="processes; one a core (default: 1)")
    reach = parser.add_mutually_exclusive_group()
    reach.add_argument("--lan", action="store_true", help="let phones on this network in, and print a QR code")
    reach.add_argument("--url", metavar="ADDRESS", help="the public address that a tunnel gives this site")
    parser.add_argument("--open", action="store_true", help="open the host's page; if it is running, only do that")
    parser.add_argument("--ask", action="store_true", help="ask whether phones may join, and before changing port")


def run(arguments: Namespace) -> int:
    # Until the workers start, Ctrl+C ends the process at once, as SIGTERM does. Each migration is a transaction.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    keys.forget_key()
    if not arguments.open:
        return _serve(arguments, None)
    with closing(LinkFile(data_folder())) as link_file:
        if link_file.claim():
            return _serve(arguments, link_file)
        if link := link_file.read():
            write("DroidForge is already running, so this opens it. To start it afresh, close its window first.\n")
            open_in_browser(link)
        else:
            write("DroidForge is already starting in another window, which may have a question for you.\n")
    return 0


def _serve(arguments: Namespace, link_file: LinkFile | None) -> int:
    """Serve until stopped. With a link file, also make the host's page's key, and open that page."""
    if arguments.url is not None:
        use_public_address(arguments.url)
    if arguments.ask and not (arguments.lan or arguments.host or environment.site_url()) and local_addresses():
        arguments.lan = ask_who_may_join()
    host = arguments.host or ("0.0.0.0" if arguments.lan else "127.0.0.1")
    listener = _listen(host, arguments.port, arguments.ask)
    port = listener.getsockname()[1]
    here = f"http://{_bracket_ipv6(LOOPBACK_OF.get(host, host))}:{port}/"
    names = local_addresses() if listener.getsockname()[0] in LOOPBACK_OF else [host]
    # The settings are read from the environment, here and in the workers.
    allowed = [*environment.words("DROIDFORGE_EXTRA_HOSTS"), *map(_bracket_ipv6, [*names, host])]
    os.environ["DROIDFORGE_EXTRA_HOSTS"] = ",".join(allowed)
    if arguments.lan:
        greeting = _open_to_network(names, port)
    else:
        public = environment.site_url()
        greeting = f"DroidForge is at {public}/, served from {here}\n" if public else f"DroidForge is at {here}\n"
    django.setup()
    if settings.HTTPS:
        call_command("check", deploy=True, stdout=StringIO())
    _refuse_temporary_storage()
    with migration_lock():
        migrate()
    # It imports models, so it must follow `setup`.
    from droidforge.housekeeping import Housekeeper

    # Forked workers start with the site already loaded.
    import_string(server.APPLICATION)
    write(greeting)
    if link_file:
        # A fragment is sent in no request, so the key reaches no log and no Referer.
        link = f"{here}host/#{keys.new_key()}"
        link_file.write(link)
        write(f"Keep this window open while you play. If no browser opens, use the link in {link_file.path}\n")
        open_in_browser(link)
    server.serve(listener, arguments.workers, Housekeeper().run_if_due)
    return 0


def _whole_number_up_to(highest: int) -> Callable[[str], int]:

    def number(text: str) -> int:
        if not 1 <= int(text) <= highest:
            raise ArgumentTypeError(f"must be from 1 to {highest}")
        return int(text)

    return number


def _listen(host: str, port: int, may_ask: bool) -> socket.socket:
    """Return a listening socket. Links name the port, so it is changed only if the host agrees."""
    try:
        return ports.listen(host, port)
    except ports.PortTakenError:
        if may_ask and (spare := ports.listen_above(host, port)):
            if confirm(
                f"Port {port} is taken by another program. DroidForge can use {spare.getsockname()[1]} this time.\n"
                "Your droids will be there, but links that you gave out earlier will not work. Go on?"
            ):
                return spare
            spare.close()
        raise


def _refuse_temporary_storage() -> None:
    """Refuse to start a new site where its droids would be thrown away with the container."""
    path = sqlite_files.database_file()
    if path and not path.exists() and container.is_unnamed_volume(path.parent):
        raise CommandError(
            f"Nothing saved here would outlast this container. Give it a named volume: -v droidforge:{path.parent}"
        )


def _bracket_ipv6(host: str) -> str:
    return f"[{host}]" if ":" in host else host


def _open_to_network(addresses: list[str], port: int) -> str:
    """Make every link on the site name this machine's address, and return the greeting with its QR code."""
    if environment.text("DROIDFORGE_URL"):
        raise CommandError("--lan chooses the site's address, so it cannot be used while DROIDFORGE_URL is set.")
    if not addresses:
        raise CommandError("This machine is on no network. Join one, or leave out --lan.")
    url = os.environ["DROIDFORGE_URL"] = f"http://{_bracket_ipv6(addresses[0])}:{port}"
    code = StringIO()
    segno.make_qr(f"{url}/").terminal(code, compact=True)
    greeting = f"DroidForge is at {url}/\nThis address, and every link made here, works only on this network.\n"
    if others := ", ".join(addresses[1:]):
        greeting += f"If phones cannot reach it, add --host with another of this machine's addresses: {others}\n"
    return code.getvalue() + greeting
