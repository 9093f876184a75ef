"""HTTP with next to no work on the client's side, which would pad the empty view and so flatter every ratio."""

import gzip
import re
import socket
import time
from statistics import median
from typing import NamedTuple
from urllib.parse import urlencode

LENGTH = re.compile(rb"content-length: (\d+)", re.IGNORECASE)
# waitress hangs up after a reply that has no length, such as a 204.
CLOSING = b"Connection: close"
END_OF_HEAD = b"\r\n\r\n"
# Work and the empty view take turns in blocks of this size, so that both meet the same noise.
BLOCK = 20


class Request(NamedTuple):
    path: str
    cookies: str = ""
    fields: dict | None = None

    def encoded(self):
        body = urlencode(self.fields or {}, doseq=True).encode()
        lines = [f"{'POST' if body else 'GET'} {self.path} HTTP/1.1", "Host: 127.0.0.1", "Accept-Encoding: gzip"]
        if self.cookies:
            lines.append(f"Cookie: {self.cookies}")
        if body:
            form = "Content-Type: application/x-www-form-urlencoded"
            lines += "HX-Request: true", form, f"Content-Length: {len(body)}"
        return "\r\n".join(lines).encode() + END_OF_HEAD + body


EMPTY = Request("/ping")


class Timing(NamedTuple):
    """Medians in seconds, and the replies' bodies in bytes."""

    seconds: float
    empty: float
    usual: float
    largest: int

    @property
    def ratio(self):
        return self.seconds / self.empty


def succeeded(request, head):
    # A refused save or tap is also a 200.
    saving = request.fields and "save" in request.fields
    refused = b"tap: refused" in head.lower() or (saving and b"hx-redirect" not in head.lower())
    return head.startswith((b"HTTP/1.1 200", b"HTTP/1.1 204")) and not refused


class Wire:
    """One connection at a time, kept alive for as long as the server allows."""

    def __init__(self, server):
        self.port = server.port
        self.connect()

    def connect(self):
        self.socket = socket.create_connection(("127.0.0.1", self.port), timeout=120)
        self.replies = self.socket.makefile("rb")

    def send(self, request):
        """The seconds that it took, and the body as sent."""
        encoded, head = request.encoded(), b""
        start = time.perf_counter()
        self.socket.sendall(encoded)
        while not head.endswith(END_OF_HEAD):
            line = self.replies.readline()
            assert line, "The server hung up."
            head += line
        body = b"" if head.startswith(b"HTTP/1.1 204") else self.replies.read(int(LENGTH.search(head)[1]))
        seconds = time.perf_counter() - start
        assert succeeded(request, head), (request.path, head, gzip.decompress(body) if b"gzip" in head else body)
        if CLOSING in head:
            self.__exit__()
            self.connect()
        return seconds, body

    def time(self, requests):
        """The first tenth only warms the worker up."""
        for request in requests[: len(requests) // 10]:
            self.send(request)
        requests, work, empty = requests[len(requests) // 10 :], [], []
        for start in range(0, len(requests), BLOCK):
            empty += [self.send(EMPTY)[0] for _ in range(BLOCK)]
            work += map(self.send, requests[start : start + BLOCK])
        sizes = [len(body) for _, body in work]
        return Timing(median(seconds for seconds, _ in work), median(empty), median(sizes), max(sizes))

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self.replies.close()
        self.socket.close()
