"""Runs the WSGI site behind granian's event loop, so that a request gets a thread only once its body has arrived.

granian's own WSGI mode gives out the thread first, and has no timeout for a body: a few stalled uploads hold them all.
"""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext, suppress
from sys import stderr
from tempfile import SpooledTemporaryFile
from typing import IO, Any
from wsgiref.types import WSGIApplication, WSGIEnvironment

from granian.rsgi import HTTPProtocol, ProtocolClosed, Scope  # type: ignore[attr-defined]

from droidforge.hosting.environment import THREADS
from droidforge.hosting.sizes import ENCODED_DOCUMENT, request_limit
from rules.fields import MAX_BYTES

# How long a client may send nothing, or take nothing. A slow one that keeps going has as long as it needs.
STALL_SECONDS = 30
# A longer body waits in a temporary file.
BYTES_IN_MEMORY = 256 * 1024
# Bounds the temporary space that they take. Any more wait, unread.
ARCHIVES_AT_ONCE = 2
HANG_UP = [("content-type", "text/plain; charset=utf-8"), ("connection", "close")]


class Gateway:
    def __init__(self, application: WSGIApplication) -> None:
        self.application = application
        self.threads = ThreadPoolExecutor(THREADS)
        self.archives = asyncio.Semaphore(ARCHIVES_AT_ONCE)

    async def __rsgi__(self, scope: Scope, protocol: HTTPProtocol) -> None:
        environ = _environ(scope)
        length = _bytes_wanted(environ)
        async with self.archives if length > ENCODED_DOCUMENT else nullcontext():
            await self._serve(environ, length, protocol)

    async def _serve(self, environ: WSGIEnvironment, length: int, protocol: HTTPProtocol) -> None:
        loop = asyncio.get_running_loop()
        with SpooledTemporaryFile(BYTES_IN_MEMORY) as body:
            try:
                await _receive(protocol, body, length)
            except (TimeoutError, EOFError, ProtocolClosed):
                protocol.response_str(408, HANG_UP, "The request stopped before its end. Send it again.")
                return
            await loop.run_in_executor(self.threads, self._answer, environ | {"wsgi.input": body}, protocol, loop)

    def _answer(self, environ: WSGIEnvironment, protocol: HTTPProtocol, loop: asyncio.AbstractEventLoop) -> None:
        """Runs in one thread from start to end, since Django's database connections belong to a thread."""
        head: list[Any] = []

        def start_response(status: str, headers: list[tuple[str, str]], exc_info: Any = None) -> Any:
            head[:] = int(status[:3]), headers

        response: Any = self.application(environ, start_response)
        try:
            if any(name == "Content-Length" for name, _ in head[1]) or not response.streaming:
                protocol.response_bytes(head[0], head[1], b"".join(response))
                return
            stream = protocol.response_stream(*head)
            with suppress(TimeoutError, ProtocolClosed):
                for chunk in response:
                    asyncio.run_coroutine_threadsafe(_send(stream, chunk), loop).result(STALL_SECONDS)
        finally:
            response.close()


def _environ(scope: Scope) -> WSGIEnvironment:
    server, _, port = scope.server.rpartition(":")
    environ = {
        "REQUEST_METHOD": scope.method,
        "SCRIPT_NAME": "",
        "PATH_INFO": scope.path.encode().decode("latin-1"),
        "QUERY_STRING": scope.query_string.encode().decode("latin-1"),
        "SERVER_NAME": server,
        "SERVER_PORT": port,
        "SERVER_PROTOCOL": f"HTTP/{scope.http_version}",
        "REMOTE_ADDR": scope.client.rpartition(":")[0].strip("[]"),
        "wsgi.url_scheme": scope.scheme,
        "wsgi.errors": stderr,
    }
    for name, value in scope.headers.items():
        # X_Forwarded_For would otherwise pass for the proxy's X-Forwarded-For.
        if "_" not in name:
            key = name.upper().replace("-", "_")
            key = key if key in ("CONTENT_TYPE", "CONTENT_LENGTH") else f"HTTP_{key}"
            separator = "; " if name == "cookie" else ","
            environ[key] = f"{environ[key]}{separator}{value}" if key in environ else value
    if scope.authority:
        environ.setdefault("HTTP_HOST", scope.authority)
    return environ


def _bytes_wanted(environ: WSGIEnvironment) -> int:
    """A body that is too long, or of unknown length, is left unread: the site refuses it on its headers."""
    stated = environ.get("CONTENT_LENGTH", "")
    length = int(stated) if stated.isdecimal() else 0
    return length if length <= MAX_BYTES or length <= request_limit(environ) else 0


async def _receive(protocol: HTTPProtocol, body: IO[bytes], length: int) -> None:
    if not length:
        return
    # Not `anext` with a default, which crashes Python 3.11 when granian's iterator ends.
    async with asyncio.timeout(STALL_SECONDS) as timeout:
        async for chunk in protocol:
            body.write(chunk)
            timeout.reschedule(asyncio.get_running_loop().time() + STALL_SECONDS)
    if body.tell() != length:
        raise EOFError
    body.seek(0)


async def _send(stream: Any, chunk: bytes) -> None:
    await stream.send_bytes(chunk)
