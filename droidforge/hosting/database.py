"""Bringing the database up to this release."""

import logging
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from django.core.management import CommandError, call_command
from django.db import OperationalError, connection
from django.db.migrations.loader import MigrationLoader
from django.utils import timezone

logger = logging.getLogger(__name__)

PATIENCE_SECONDS = 15
# Any number serves, as long as every release uses the same one.
MIGRATION_LOCK = 0xD401D


def wait_for_database() -> None:
    """PostgreSQL may have been started at the same moment as the site."""
    deadline = time.monotonic() + PATIENCE_SECONDS
    while True:
        try:
            return connection.ensure_connection()
        except OperationalError:
            if time.monotonic() > deadline:
                raise
            time.sleep(0.5)


@contextmanager
def migration_lock() -> Iterator[None]:
    """Held by one process at a time, and freed if that process dies."""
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


def refuse_newer(migrations: set[tuple[str, str]], loader: MigrationLoader, subject: str) -> None:
    squashed = {key for migration in loader.disk_migrations.values() for key in migration.replaces}
    unknown = migrations - squashed - set(loader.disk_migrations)
    if ours := sorted(f"{app}.{name}" for app, name in unknown if app in loader.migrated_apps):
        raise CommandError(f"{subject} is from a newer DroidForge (it has {ours[0]}). Update DroidForge to use it.")


def _copy_sqlite_file() -> Path:
    path = Path(connection.settings_dict["NAME"])
    copy = path.with_stem(f"{path.stem}-before-{timezone.now():%Y%m%d-%H%M%S}")
    # Copying the bytes would miss the saves that are still in the write-ahead log.
    with closing(sqlite3.connect(copy)) as target:
        connection.connection.backup(target)
    return copy
