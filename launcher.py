"""Sets DroidForge up in `.runtime` and starts it. The two double-click files run this, with nothing yet installed."""

import os
import signal
import sqlite3
import subprocess
import sys
import tomllib
from contextlib import closing
from hashlib import sha256
from pathlib import Path

FOLDER = Path(__file__).resolve().parent
RUNTIME = FOLDER / ".runtime"
VENV = RUNTIME / "venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
# Written last, so that a set-up which was cut short is made again.
READY = RUNTIME / "ready"

NO_VENV = "This Python cannot make an environment. On Debian or Ubuntu, install python3-venv."
NO_DOWNLOAD = (
    "The download failed, for the reason above. Check that you are online, then start again.\n"
    "If a package has no matching version, this Python may be too new: install the release before it."
)


class SetUpError(Exception):
    pass


def main(arguments: list[str]) -> int:
    """Set up if need be, run the site until it stops, and return its exit code."""
    try:
        RUNTIME.mkdir(exist_ok=True)
        # Held while the site runs, so that no second window replaces the packages under it.
        with closing(sqlite3.connect(RUNTIME / "lock", timeout=0)) as lock:
            is_first = take(lock)
            if not is_ready():
                if not is_first:
                    raise SetUpError(
                        "Another window is setting DroidForge up, or is running an earlier release.\n"
                        "Use that window, or close it and start again."
                    )
                set_up()
            return serve(arguments)
    except SetUpError as error:
        print(f"\n{error}")
    except (OSError, sqlite3.Error) as error:
        print(f"\nDroidForge cannot be set up in {FOLDER}: {error}.\nMove that folder into your home folder.")
    except KeyboardInterrupt:
        print("\nStopped. Start again to finish setting up.")
    return 1


def take(lock: sqlite3.Connection) -> bool:
    """Take the lock, and return False if another process has it. SQLite's is the one kind that works everywhere."""
    try:
        lock.execute("BEGIN EXCLUSIVE")
    except sqlite3.OperationalError as error:
        if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
            raise
        return False
    return True


def requirements() -> list[str]:
    """Return the packages that the site needs. PostgreSQL's driver is large, and not built for every computer."""
    needed = tomllib.loads((FOLDER / "pyproject.toml").read_text("utf-8"))["project"]["dependencies"]
    return [each for each in needed if os.environ.get("DATABASE_URL") or not each.startswith("psycopg")]


def fingerprint() -> str:
    """Return a digest of all that decides what is installed."""
    files = [(FOLDER / name).read_bytes() for name in ("pyproject.toml", "constraints.txt")]
    return sha256(repr([files, requirements()]).encode()).hexdigest()


def is_ready() -> bool:
    """Return whether this release's packages are installed, for a Python that is still there."""
    try:
        is_current = READY.read_text("utf-8") == fingerprint()
        return is_current and subprocess.run([PYTHON, "-c", "import django"], capture_output=True).returncode == 0
    except OSError:
        return False


def set_up() -> None:
    """Make a new environment with the site's packages. Only wheels are taken, so no compiler is needed."""
    print("Setting up DroidForge. This needs the internet, and takes a minute or two.")
    READY.unlink(missing_ok=True)
    install = [str(PYTHON), "-m", "pip", "install", "--disable-pip-version-check", "--no-warn-script-location"]
    packages = ["--only-binary", ":all:", "-c", "constraints.txt", *requirements()]
    steps = [
        ("Preparing Python", [sys.executable, "-m", "venv", "--clear", str(VENV)], NO_VENV),
        ("Downloading what DroidForge needs", [*install, *packages], NO_DOWNLOAD),
        # Not as an editable project: on Windows, that fails in a folder whose name is not ASCII.
        ("Installing DroidForge", [*install, "--quiet", "--no-deps", "."], NO_DOWNLOAD),
    ]
    for number, (title, command, advice) in enumerate(steps, 1):
        print(f"\nStep {number} of {len(steps)}: {title}...", flush=True)
        if subprocess.run(command, cwd=FOLDER, stdin=subprocess.DEVNULL).returncode:
            raise SetUpError(advice)
    READY.write_text(fingerprint(), "utf-8")


def serve(arguments: list[str]) -> int:
    """Run the site from this folder, whose code comes before the installed copy and so is never out of date."""
    print("Starting DroidForge...", flush=True)
    site = subprocess.Popen([PYTHON, "-m", "droidforge", "serve", "--open", "--ask", *arguments], cwd=FOLDER)
    # Ctrl+C reaches the site too, which needs a moment to finish its saves.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, lambda number, frame: site.terminate())
    return site.wait()


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
