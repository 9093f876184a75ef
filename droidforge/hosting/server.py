"""The worker processes, each of which runs waitress on the same listening socket."""

import multiprocessing
import signal
import socket
import sys
import threading
import time
from collections.abc import Callable

import waitress
from django.utils.module_loading import import_string

from droidforge.hosting.environment import MAX_ARCHIVE_BYTES, THREADS

APPLICATION = "droidforge.wsgi.application"
SENDER = "droidforge.notices.sender.Sender"
# How long a client may send nothing. A slow one that keeps going has as long as it needs.
STALL_SECONDS = 30
# For each worker. Windows cannot watch more than 512 sockets.
MAX_CONNECTIONS = 500
# Under the ten seconds that Docker waits before it kills a container.
SECONDS_TO_FINISH = 8
# Keeps a worker that cannot start from taking a whole core.
SECONDS_BETWEEN_CHECKS = 0.5

_stop_signals: list[int] = []


def serve(listener: socket.socket, workers: int, after_check: Callable[[], None]) -> None:
    """Keep that many workers running until SIGTERM or Ctrl+C.

    On Linux a worker is a fork of this process, so neither the caller nor `after_check` may leave a thread running or a
    database connection open.
    """
    _note_stop_signals()
    try:
        while not _stop_signals:
            for _ in range(workers - len(multiprocessing.active_children())):
                multiprocessing.Process(target=_run_worker, args=[listener]).start()
            after_check()
            time.sleep(SECONDS_BETWEEN_CHECKS)
    finally:
        # Each worker may finish its requests, unless it takes too long.
        deadline, running = time.monotonic() + SECONDS_TO_FINISH, multiprocessing.active_children()
        for worker in running:
            worker.terminate()
        for worker in running:
            worker.join(max(0, deadline - time.monotonic()))
            worker.kill()


def _run_worker(listener: socket.socket) -> None:
    """Serve until told to stop, or until the parent dies: an orphan would go on answering with the old release."""
    _note_stop_signals()
    server = waitress.create_server(
        import_string(APPLICATION),
        sockets=[listener],
        threads=THREADS,
        connection_limit=MAX_CONNECTIONS,
        asyncore_use_poll=True,
        channel_timeout=STALL_SECONDS,
        cleanup_interval=1,
        recv_bytes=64 * 1024,
        # waitress refuses a body of exactly this size too.
        max_request_body_size=MAX_ARCHIVE_BYTES + 1,
        # A long reply waits for a slow reader in a temporary file, and holds no thread.
        outbuf_high_watermark=sys.maxsize,
        # waitress can trust only one address, so `proxies` reads these headers.
        clear_untrusted_proxy_headers=False,
    )
    loop, parent = threading.Thread(target=server.run, daemon=True), multiprocessing.parent_process()
    loop.start()
    sender = import_string(SENDER)()
    sender.start()
    while not _stop_signals and loop.is_alive() and parent and parent.is_alive():
        time.sleep(SECONDS_BETWEEN_CHECKS)
    server.task_dispatcher.shutdown()
    sender.stop()


def _note_stop_signals() -> None:
    """Add each SIGTERM or Ctrl+C to `_stop_signals`. An exception would be lost if raised inside a finalizer."""
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda number, frame: _stop_signals.append(number))
