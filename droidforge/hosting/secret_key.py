"""Keeps the site's secret key in a file in the data folder."""

import os
import secrets
import sqlite3
from contextlib import closing
from pathlib import Path
from tempfile import mkstemp

from django.core.exceptions import ImproperlyConfigured

FILE_NAME = "secret-key"


def read_or_create_key(folder: Path) -> str:
    path = folder / FILE_NAME
    if not path.exists():
        draft = _write_draft(folder, secrets.token_urlsafe(50))
        # Only the first of two processes may win. SQLite's lock works on every file system, as a hard link does not.
        with closing(sqlite3.connect(f"{path}.lock", timeout=60)) as lock:
            lock.execute("BEGIN EXCLUSIVE")
            if not path.exists():
                draft.replace(path)
        draft.unlink(missing_ok=True)
    return path.read_text(encoding="utf-8").strip()


def replace_secret_key(folder: Path, key: str) -> None:
    _write_draft(folder, key).replace(folder / FILE_NAME)


def _write_draft(folder: Path, key: str) -> Path:
    """Write the key to a new temporary file that only its owner can read, and return its path."""
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        descriptor, name = mkstemp(dir=folder)
        with os.fdopen(descriptor, "w", encoding="utf-8") as file:
            file.write(key)
            file.flush()
            os.fsync(descriptor)
    except OSError as error:
        raise ImproperlyConfigured(f"The data folder {folder} cannot be written to: {error.strerror}.") from None
    return Path(name)
