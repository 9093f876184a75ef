"""SQLite's files: keeping them private, and clearing out the places where deleted data would linger."""

import logging
import re
import shutil
import sqlite3
from contextlib import closing, suppress
from datetime import datetime, timedelta
from pathlib import Path
from tempfile import TemporaryDirectory

from django.core.management import CommandError
from django.db import connection
from django.utils import timezone

logger = logging.getLogger(__name__)

COPIES_LAST = timedelta(days=14)
PRIVATE = 0o600
# Saves wait for as long as the emptying of the log does.
SECONDS_FOR_READERS = 0.25
_STAMP = "%Y%m%d-%H%M%S"
_UNFINISHED = "unfinished-copy-"


def database_file() -> Path | None:
    """Return the SQLite file, or None if the database is PostgreSQL or in memory."""
    is_file = connection.vendor == "sqlite" and not connection.is_in_memory_db()  # type: ignore[attr-defined]
    return Path(connection.settings_dict["NAME"]) if is_file else None


def make_private(path: Path) -> None:
    """Let only its owner read the database and its copies. SQLite gives its own new files the database's mode."""
    if not path.exists():
        path.touch(PRIVATE)
    for file in (path, Path(f"{path}-wal"), Path(f"{path}-shm"), *_copies(path)):
        # Some are absent, and exFAT has no modes.
        with suppress(OSError):
            file.chmod(PRIVATE)


def copy_before_upgrade(path: Path) -> Path:
    """Copy the database. The copy gets its name only once it is whole, since a rollback puts it in the file's place."""
    try:
        with TemporaryDirectory(dir=path.parent, prefix=_UNFINISHED) as folder:
            draft = Path(folder, "copy")
            draft.touch(PRIVATE)
            # Copying the bytes would miss the saves that are still in the write-ahead log.
            with closing(sqlite3.connect(draft)) as target:
                connection.connection.backup(target)
            return draft.replace(path.with_stem(f"{path.stem}-before-{timezone.now():{_STAMP}}"))
    except (OSError, sqlite3.Error) as error:
        raise CommandError(
            f"The database could not be copied before its upgrade ({error}), so nothing was changed. "
            f"The copy needs about {path.stat().st_size / 1024**2:,.1f} MB free in {path.parent}."
        ) from None


def remove_unfinished_copies(path: Path) -> None:
    """Remove what a killed upgrade left. Call it under the migration lock."""
    for folder in path.parent.glob(f"{_UNFINISHED}*"):
        shutil.rmtree(folder, ignore_errors=True)


def remove_old_copies() -> None:
    """Remove the copies of upgrades long past, which still hold every droid that has been deleted since."""
    path = database_file()
    for copy, made in _copies(path).items() if path else ():
        # A full disk could leave release 1.0.0 an empty one, and going back to that would lose everything.
        if timezone.now() - made > COPIES_LAST or not copy.stat().st_size:
            for suffix in ("-wal", "-shm", ""):
                Path(f"{copy}{suffix}").unlink(missing_ok=True)
            logger.info("Removed %s, a copy from an earlier upgrade.", copy)


def empty_log() -> None:
    """Empty the write-ahead log, which holds deleted rows' old pages. While a backup is reading, it stays as it is."""
    if path := database_file():
        with suppress(sqlite3.Error), closing(sqlite3.connect(path, timeout=SECONDS_FOR_READERS)) as own:
            own.execute("PRAGMA wal_checkpoint(TRUNCATE)")


def _copies(path: Path) -> dict[Path, datetime]:
    """Return the copies that upgrades made, with the time of each. A host's own files are never among them."""
    pattern = re.compile(rf"{re.escape(path.stem)}-before-(\d{{8}}-\d{{6}}){re.escape(path.suffix)}")
    copies = {}
    for file in path.parent.iterdir():
        if found := pattern.fullmatch(file.name):
            with suppress(ValueError):
                copies[file] = datetime.strptime(f"{found[1]}Z", f"{_STAMP}%z")
    return copies
