"""A real `droidforge serve` on loopback."""

import os
import signal
import socket
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import httpx
import psutil

CHECKOUT = Path(__file__).parents[2]


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


class Server:
    def __init__(self, folder, *arguments, command=None, **environment):
        """Runs the checkout's code, unless `command` starts an installed copy."""
        self.folder = folder if command else CHECKOUT
        command = command or [sys.executable, "-m", "droidforge", "serve"]
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.log = folder / f"server-{self.port}.log"
        self.command = [*command, "--port", str(self.port), *arguments]
        inherited = {
            name: value for name, value in os.environ.items() if not name.startswith(("DATABASE_URL", "DJANGO"))
        }
        self.environment = (
            inherited | {"DROIDFORGE_DATA_DIR": str(folder), "DROIDFORGE_RATE_LIMITS": "off"} | environment
        )

    def launch(self):
        with self.log.open("a") as log:
            self.process = subprocess.Popen(self.command, env=self.environment, cwd=self.folder, stdout=log, stderr=log)
        return self

    def wait(self):
        deadline = time.monotonic() + 120
        while self.process.poll() is None and time.monotonic() < deadline:
            with suppress(httpx.TransportError):
                httpx.get(f"{self.url}/ping")
                return self
            time.sleep(0.1)
        self.stop()
        raise RuntimeError(f"The server did not start:\n{self.log.read_text()}")

    def start(self):
        return self.launch().wait()

    def stop(self, how=signal.SIGKILL if os.name == "posix" else signal.SIGTERM):
        with suppress(psutil.NoSuchProcess):
            parent = psutil.Process(self.process.pid)
            for process in [parent, *parent.children(recursive=True)]:
                process.send_signal(how)
        self.process.wait()

    def __enter__(self):
        return self.start()

    def __exit__(self, *exception):
        self.stop()
