"""The processes that answer requests."""

import multiprocessing
import os
import signal
import threading
import time
from importlib import import_module
from typing import Any

from granian.constants import Interfaces
from granian.log import LogLevels
from granian.server import MPServer

from droidforge.hosting.gateway import Gateway

# Under the ten seconds that Docker waits before it kills a container.
SECONDS_TO_FINISH = 8
# Keeps a worker that cannot start from taking a whole core.
SECONDS_BEFORE_RESPAWN = 0.5


class Server(MPServer):
    """Always replaces a dead worker. granian would stop the whole site if one died twice in six seconds."""

    def _respawn_workers(self, *arguments: Any, **options: Any) -> None:
        time.sleep(SECONDS_BEFORE_RESPAWN)
        super()._respawn_workers(*arguments, **options)
        self.respawned_wrks.clear()


def serve(host: str, port: int, workers: int) -> None:
    """Returns once it is told to stop."""
    # Forked workers would share the parent's database connections.
    multiprocessing.set_start_method("spawn", force=True)
    Server(
        "droidforge.wsgi",
        address=host,
        port=port,
        interface=Interfaces.RSGI,
        websockets=False,
        workers=workers,
        respawn_failed_workers=True,
        respawn_interval=0,
        workers_kill_timeout=SECONDS_TO_FINISH,
        log_level=LogLevels.error,
    ).serve(target_loader=_load)


def _load(module: str) -> Any:
    """In place of granian's own loader, which would prefer any `rules` package in the current folder to ours."""
    threading.Thread(target=_stop_with_parent, daemon=True).start()
    return Gateway(import_module(module).application)


def _stop_with_parent() -> None:
    """An orphan would keep the port, and go on answering with the old release."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os.kill(os.getpid(), signal.SIGTERM)
