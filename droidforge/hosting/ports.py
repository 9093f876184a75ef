"""Opens the socket that the site listens on."""

import errno
import os
import socket
import sys

from django.core.management import CommandError

# Windows and macOS let two programs share a port if each takes one of these, and visitors then reach the wrong one.
OVERLAPPING = {} if sys.platform == "linux" else {"127.0.0.1": "0.0.0.0", "0.0.0.0": "127.0.0.1"}
HIGHEST_PORT = 65535


class PortTakenError(CommandError):
    pass


def listen(host: str, port: int) -> socket.socket:
    """Return a listening socket. Visitors who connect before the workers start wait in its queue."""
    try:
        if host in OVERLAPPING:
            _try_binding(OVERLAPPING[host], port)
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except (OSError, TypeError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            raise PortTakenError(
                f"Port {port} is taken by another program, or by a DroidForge that was started in another way. "
                "Close that one, or choose another --port."
            ) from None
        reason = str(getattr(error, "strerror", error)).partition(" (")[0]
        raise CommandError(f"Cannot listen on {host}, port {port}: {reason}. Try another --host or --port.") from None


def listen_above(host: str, port: int) -> socket.socket | None:
    """Return a socket on the first free port of the next twenty, or None if all are taken."""
    for candidate in range(port + 1, min(port + 20, HIGHEST_PORT) + 1):
        try:
            return listen(host, candidate)
        except CommandError:
            continue
    return None


def _try_binding(host: str, port: int) -> None:
    with socket.socket() as probe:
        # As `create_server` does, so that the last start's closed connections do not count.
        probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, os.name == "posix")
        probe.bind((host, port))
