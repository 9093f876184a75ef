"""PostgreSQL for real servers: a database of their own, on the server that DATABASE_URL names."""

import os
import secrets
import socket
import socketserver
import threading
from contextlib import contextmanager, nullcontext, suppress
from urllib.parse import urlsplit

import psycopg

POSTGRESQL = url if (url := os.environ.get("DATABASE_URL", "")).startswith("postgres") else ""


@contextmanager
def new_postgresql():
    """Gives its URL."""
    name = f"test_droidforge_{secrets.token_hex(6)}"
    with psycopg.connect(POSTGRESQL, autocommit=True) as admin:
        admin.execute(f"CREATE DATABASE {name}")
        try:
            yield urlsplit(POSTGRESQL)._replace(path=f"/{name}").geturl()
        finally:
            admin.execute(f"DROP DATABASE {name} WITH (FORCE)")


def new_database():
    """Of the kind that this run is on. With no URL, a server makes its own SQLite file."""
    return new_postgresql() if POSTGRESQL else nullcontext("")


class Relay(socketserver.ThreadingTCPServer):
    """Stands between a site and its database, so that a test can cut the line and leave PostgreSQL running."""

    daemon_threads = True

    def __init__(self, url):
        super().__init__(("127.0.0.1", 0), None)
        parts = urlsplit(url)
        self.target, self.open, self.lines = (parts.hostname, parts.port or 5432), True, []
        self.url = parts._replace(
            netloc=f"{parts.netloc.rpartition('@')[0]}@127.0.0.1:{self.server_address[1]}"
        ).geturl()
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def finish_request(self, near, address):
        if self.open:
            with socket.create_connection(self.target) as far:
                self.lines += near, far
                threading.Thread(target=_pipe, args=(far, near), daemon=True).start()
                _pipe(near, far)

    @contextmanager
    def cut(self):
        self.open = False
        for line in self.lines:
            with suppress(OSError):
                line.shutdown(socket.SHUT_RDWR)
        try:
            yield
        finally:
            self.open = True

    def __exit__(self, *exception):
        self.shutdown()
        self.server_close()


def _pipe(source, sink):
    with suppress(OSError):
        while data := source.recv(65536):
            sink.sendall(data)
        sink.shutdown(socket.SHUT_RDWR)
