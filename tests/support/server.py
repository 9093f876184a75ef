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
COMMAND = [sys.executable, "-m", "droidforge"]


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def environment_for(folder, **settings):
    """A site whose data is in `folder`, untouched by any setting of the person who runs the tests."""
    ours = ("DATABASE_URL", "DJANGO", "DROIDFORGE")
    inherited = {name: value for name, value in os.environ.items() if not name.startswith(ours)}
    # So that no test can reach Discord by mistake.
    inherited["DROIDFORGE_DISCORD"] = "off"
    return inherited | {"DROIDFORGE_DATA_DIR": str(folder), "DROIDFORGE_RATE_LIMITS": "off"} | settings


def droidforge(folder, *arguments, input=b"", **settings):
    """Runs the command to its end."""
    environment = environment_for(folder, **settings)
    return subprocess.run(
        [*COMMAND, *arguments], env=environment, cwd=CHECKOUT, input=input, capture_output=True, timeout=300
    )


def eventually(check, seconds=60):
    """Returns the first true answer."""
    deadline = time.monotonic() + seconds
    while not (answer := check()):
        assert time.monotonic() < deadline, "It never happened."
        time.sleep(0.1)
    return answer


def _is_worker(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() != psutil.STATUS_ZOMBIE and "resource_tracker" not in str(process.cmdline())


class Server:
    def __init__(self, folder, *arguments, command=None, **environment):
        """Runs the checkout's code, unless `command` starts an installed copy."""
        self.folder = folder if command else CHECKOUT
        command = command or [*COMMAND, "serve"]
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.log = folder / f"server-{self.port}.log"
        self.command = [*command, "--port", str(self.port), *arguments]
        self.environment = environment_for(folder, **environment)

    def launch(self):
        with self.log.open("a") as log:
            self.process = subprocess.Popen(self.command, env=self.environment, cwd=self.folder, stdout=log, stderr=log)
        return self

    def wait(self):
        deadline = time.monotonic() + 120
        while self.process.poll() is None and time.monotonic() < deadline:
            with suppress(httpx.TransportError):
                httpx.get(f"{self.url}/ping", trust_env=False, timeout=120)
                return self
            time.sleep(0.1)
        self.stop()
        raise RuntimeError(f"The server did not start:\n{self.log.read_text()}")

    def start(self):
        return self.launch().wait()

    def stop(self, how=signal.SIGKILL if os.name == "posix" else signal.SIGTERM):
        if self.process.poll() is None:
            parent = psutil.Process(self.process.pid)
            for process in [parent, *parent.children(recursive=True)]:
                with suppress(psutil.NoSuchProcess):
                    process.send_signal(how)
        self.process.wait()

    def workers(self):
        children = psutil.Process(self.process.pid).children()
        return [each for each in children if _is_worker(each)]

    def __enter__(self):
        return self.start()

    def __exit__(self, *exception):
        self.stop()
