"""Keeps the link to the host's page in the data folder, where a second start finds it, and opens it in a browser."""

import os
import sqlite3
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

# Long enough for a start that has just taken the lock to remove the link that a killed one left.
SECONDS_FOR_LOCK = 0.5


class LinkFile:
    """A file that only its owner can read. It counts only while the start that wrote it holds the lock."""

    def __init__(self, folder: Path) -> None:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        self.path = folder / "host-page.txt"
        self.lock = sqlite3.connect(folder / "host-page.lock", timeout=SECONDS_FOR_LOCK)
        self.is_ours = False

    def claim(self) -> bool:
        """Take the lock until `close` or this process's death. Return False if another start has it."""
        try:
            self.lock.execute("BEGIN EXCLUSIVE")
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                raise
            return False
        self.is_ours = True
        self.path.unlink(missing_ok=True)
        return True

    def write(self, link: str) -> None:
        with os.fdopen(os.open(self.path, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600), "w", encoding="utf-8") as file:
            file.write(f"{link}\n")

    def read(self) -> str:
        """Return the link, or "" while the start that has the lock is not yet serving."""
        try:
            return self.path.read_text("utf-8").strip()
        except FileNotFoundError:
            return ""

    def close(self) -> None:
        if self.is_ours:
            self.path.unlink(missing_ok=True)
        self.lock.close()


def open_in_browser(link: str) -> None:
    """Open the link from a process of its own, since `webbrowser` may wait until the browser is closed."""
    opener = subprocess.Popen(
        [sys.executable, "-c", "import webbrowser; webbrowser.open(input())"],
        stdin=subprocess.PIPE,
        # A browser's complaints may quote the link.
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        start_new_session=True,
    )
    # On Windows it would die with this window, so it gets a moment to finish.
    with suppress(subprocess.TimeoutExpired):
        opener.communicate(f"{link}\n".encode(), timeout=2)
