"""Reaching the database, and bringing it up to this release."""

import logging
import os
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile

from django.apps import apps
from django.core.management import CommandError, call_command
from django.db import OperationalError, connection
from django.db.migrations.loader import MigrationLoader
from django.utils import timezone

logger = logging.getLogger(__name__)

PATIENCE_SECONDS = 15
ROOM_FOR_A_SAVE = 256 * 1024
# Any number serves, as long as every release uses the same one.
MIGRATION_LOCK = 0xD401D


def wait_for_database() -> None:
    """PostgreSQL may have been started at the same moment as the site."""
    deadline = time.monotonic() + (PATIENCE_SECONDS if connection.vendor == "postgresql" else 0)
    while True:
        try:
            return connection.ensure_connection()
        except OperationalError:
            if time.monotonic() > deadline:
                raise
            time.sleep(0.5)


def storage_fault() -> str:
    """Why SQLite could not store a save, or nothing. PostgreSQL's disk is out of sight."""
    if connection.vendor != "sqlite":
        return ""
    path = Path(connection.settings_dict["NAME"])
    try:
        with TemporaryFile(dir=path.parent) as probe:
            probe.write(bytes(ROOM_FOR_A_SAVE))
    except OSError as error:
        return f"The data folder {path.parent} cannot be written to: {error.strerror}."
    for file in (path, Path(f"{path}-wal"), Path(f"{path}-shm")):
        if file.exists() and not os.access(file, os.W_OK):
            return f"The database file {file} is read-only."
    return ""


@contextmanager
def migration_lock() -> Iterator[None]:
    """Held by one process at a time, and freed if that process dies."""
    if fault := storage_fault():
        raise CommandError(f"{fault} Mend that, or name another DROIDFORGE_DATA_DIR.")
    wait_for_database()
    if connection.vendor == "sqlite":
        # SQLite's own locking is the one kind that works on every platform.
        with closing(sqlite3.connect(f"{connection.settings_dict['NAME']}.lock", timeout=3600)) as lock:
            lock.execute("BEGIN EXCLUSIVE")
            yield
        return
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock(%s)", [MIGRATION_LOCK])
        try:
            yield
        finally:
            cursor.execute("SELECT pg_advisory_unlock(%s)", [MIGRATION_LOCK])


def migrate(*, keep_copy: bool = True) -> None:
    """Also loads the rule tables. Call it under `migration_lock`."""
    loader = MigrationLoader(connection)
    applied = set(loader.applied_migrations)
    refuse_newer(applied, loader, "The database")
    if keep_copy and connection.vendor == "sqlite" and applied and set(loader.graph.nodes) - applied:
        logger.info("Upgrading the database. A copy of it as it was is at %s", _copy_sqlite_file())
    call_command("migrate", verbosity=0, skip_checks=True)


def is_up_to_date() -> bool:
    wait_for_database()
    loader = MigrationLoader(connection)
    refuse_newer(set(loader.applied_migrations), loader, "The database")
    return set(loader.graph.nodes) <= set(loader.applied_migrations)


def refuse_newer(migrations: set[tuple[str, str]], loader: MigrationLoader, subject: str) -> None:
    """Only DroidForge's own migrations count: one release runs with many versions of each package."""
    own = {app.label for app in apps.get_app_configs() if app.name.partition(".")[0] in ("droidforge", "rules")}
    squashed = {key for migration in loader.disk_migrations.values() for key in migration.replaces}
    unknown = migrations - squashed - set(loader.disk_migrations)
    if ours := sorted(f"{app}.{name}" for app, name in unknown if app in own):
        raise CommandError(f"{subject} is from a newer DroidForge (it has {ours[0]}). Update DroidForge to use it.")


def _copy_sqlite_file() -> Path:
    path = Path(connection.settings_dict["NAME"])
    copy = path.with_stem(f"{path.stem}-before-{timezone.now():%Y%m%d-%H%M%S}")
    # It gets its name only once it is whole, since a rollback puts it in the database's place.
    try:
        with TemporaryDirectory(dir=path.parent, prefix="unfinished-copy-") as folder:
            draft = Path(folder, "copy")
            # Copying the bytes would miss the saves that are still in the write-ahead log.
            with closing(sqlite3.connect(draft)) as target:
                connection.connection.backup(target)
            return draft.replace(copy)
    except (OSError, sqlite3.Error) as error:
        raise CommandError(
            f"The database could not be copied before its upgrade ({error}), so nothing was changed. "
            f"The copy needs about {path.stat().st_size / 1024**2:,.1f} MB free in {path.parent}."
        ) from None
