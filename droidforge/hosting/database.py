"""Connects to the database, checks that it can be written to, and migrates it."""

import logging
import os
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryFile

from django.apps import apps
from django.core.management import CommandError, call_command
from django.db import OperationalError, close_old_connections, connection
from django.db.migrations.loader import MigrationLoader

from droidforge.hosting import sqlite_files

logger = logging.getLogger(__name__)

PATIENCE_SECONDS = 15
ROOM_FOR_A_SAVE = 256 * 1024
# Any number serves, as long as every release uses the same one.
MIGRATION_LOCK = 0xD401D


def wait_for_database() -> None:
    """Connect, trying PostgreSQL for some seconds, since it may have been started together with the site."""
    deadline = time.monotonic() + (PATIENCE_SECONDS if connection.vendor == "postgresql" else 0)
    while True:
        try:
            return connection.ensure_connection()
        except OperationalError:
            if time.monotonic() > deadline:
                raise
            time.sleep(0.5)


def disconnect() -> None:
    """Close the connection and PostgreSQL's pool, which a forked worker would otherwise share with its parent."""
    connection.close()
    if connection.vendor == "postgresql":
        connection.close_pool()  # type: ignore[attr-defined]


def release_connection() -> None:
    """Do as the end of a request does, so that a thread which is about to wait holds none of the pool's connections."""
    if not connection.in_atomic_block:
        close_old_connections()


def storage_fault() -> str:
    """Return why SQLite could not store a save, or "" if it could. PostgreSQL's disk cannot be checked."""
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
    """Hold the lock that lets one process at a time migrate. It is freed if that process dies."""
    if fault := storage_fault():
        raise CommandError(f"{fault} Mend that, or name another DROIDFORGE_DATA_DIR.")
    if path := sqlite_files.database_file():
        sqlite_files.make_private(path)
    wait_for_database()
    if path:
        # SQLite's own locking is the one kind that works on every platform.
        with closing(sqlite3.connect(f"{path}.lock", timeout=3600)) as lock:
            lock.execute("BEGIN EXCLUSIVE")
            sqlite_files.remove_unfinished_copies(path)
            yield
        return
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock(%s)", [MIGRATION_LOCK])
        try:
            yield
        finally:
            cursor.execute("SELECT pg_advisory_unlock(%s)", [MIGRATION_LOCK])


def migrate(*, keep_copy: bool = True) -> None:
    """Migrate the database and load the rule tables, after copying a SQLite file. Call it under `migration_lock`."""
    loader = MigrationLoader(connection)
    applied = set(loader.applied_migrations)
    refuse_newer(applied, loader, "The database")
    if keep_copy and (path := sqlite_files.database_file()) and applied and set(loader.graph.nodes) - applied:
        copy, days = sqlite_files.copy_before_upgrade(path), sqlite_files.COPIES_LAST.days
        logger.info("Upgrading the database. For %d days, a copy of it as it was is at %s", days, copy)
    call_command("migrate", verbosity=0, skip_checks=True)


def is_up_to_date() -> bool:
    wait_for_database()
    loader = MigrationLoader(connection)
    refuse_newer(set(loader.applied_migrations), loader, "The database")
    return set(loader.graph.nodes) <= set(loader.applied_migrations)


def refuse_newer(migrations: set[tuple[str, str]], loader: MigrationLoader, subject: str) -> None:
    """Raise CommandError if the migrations include one from a later release.

    Only DroidForge's own count, since one release runs with many versions of each package.
    """
    own = {app.label for app in apps.get_app_configs() if app.name.partition(".")[0] in ("droidforge", "rules")}
    squashed = {key for migration in loader.disk_migrations.values() for key in migration.replaces}
    unknown = migrations - squashed - set(loader.disk_migrations)
    if ours := sorted(f"{app}.{name}" for app, name in unknown if app in own):
        raise CommandError(f"{subject} is from a newer DroidForge (it has {ours[0]}). Update DroidForge to use it.")
