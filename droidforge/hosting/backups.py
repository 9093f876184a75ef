"""Writes the whole site to one file, and restores it to either kind of database.

The file is gzipped JSON, one value a line: a header; for each table, an object that names it and its columns, then a
list for each row; and last the count of rows. Tables are described by the migrations that the header names, not by
today's models, so that every later release can restore the file.
"""

import gzip
import json
import zlib
from base64 import b64encode
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import groupby, islice
from typing import IO, Any

from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.management import CommandError
from django.core.management.color import no_style
from django.db import DataError, IntegrityError, connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.models import Model
from django.utils import timezone

from droidforge.hosting.database import migrate, migration_lock, refuse_newer, wait_for_database

FORMAT = 1
BATCH = 200
# Left out of a backup: every migrate makes them again, they are of no use a day later, or nothing writes to them.
REBUILT_APPS = ("rules", "contenttypes", "django_smart_ratelimit", "admin")
REBUILT_TABLES = ("auth.permission", "auth.group_permissions", "auth.user_user_permissions")
# A mere visitor can leave one, so a site that holds nothing else counts as empty.
SESSIONS = "sessions.session"

Migrations = set[tuple[str, str]]
Tables = dict[str, type[Model]]


class DamagedError(CommandError):
    def __init__(self, cause: object) -> None:
        super().__init__(f"That file is damaged, or is no DroidForge backup ({cause}). Nothing was changed.")


def write_backup(file: IO[bytes]) -> int:
    """Write the whole site to the file, and return the number of rows."""
    wait_for_database()
    count = 0
    with _snapshot(), gzip.open(file, "wt", compresslevel=6, encoding="ascii", newline="\n") as lines:

        def write(value: object) -> None:
            lines.write(json.dumps(value, default=_as_text, separators=(",", ":")) + "\n")

        loader = MigrationLoader(connection)
        applied = set(loader.applied_migrations)
        if not applied:
            raise CommandError("There is no site here to back up. Check DROIDFORGE_DATA_DIR and DATABASE_URL.")
        refuse_newer(applied, loader, "The database")
        header = {"droidforge_backup": FORMAT, "made": timezone.now(), "secret_key": settings.SECRET_KEY}
        write(header | {"migrations": sorted(applied)})
        for label, model in _backed_up_tables(loader, applied).items():
            columns = [field.attname for field in model._meta.local_fields]
            write({"table": label, "columns": columns})
            for row in model._base_manager.order_by("pk").values_list(*columns).iterator(BATCH):
                write(row)
                count += 1
        write({"rows": count})
    return count


def _as_text(value: object) -> str:
    """Return a value that JSON lacks as the text that its field's `to_python` reads back."""
    # `str` keeps a time's microseconds, which Django's own encoder drops.
    return b64encode(value).decode() if isinstance(value, bytes | memoryview) else str(value)


def read_header(file: IO[bytes]) -> dict[str, Any]:
    """Return a backup's first line, or raise CommandError if this release cannot read the file."""
    header = next(_read_lines(file), None)
    if not isinstance(header, dict) or "droidforge_backup" not in header:
        raise DamagedError("it has no header")
    if header["droidforge_backup"] != FORMAT:
        raise CommandError("That backup is from a newer DroidForge. Update DroidForge to use it.")
    return header


def restore_backup(file: IO[bytes]) -> tuple[int, str]:
    """Fill an empty database from a backup. Return the number of rows, and the backed-up site's secret key."""
    header = read_header(file)
    try:
        migrations, secret_key = {(app, name) for app, name in header["migrations"]}, header["secret_key"].strip()
    except (AttributeError, KeyError, TypeError, ValueError):
        raise DamagedError("its header is incomplete") from None
    refuse_newer(migrations, MigrationLoader(None), "That backup")
    tables = _backed_up_tables(MigrationLoader(None), migrations)
    ahead = {app for app, _ in migrations - set(MigrationLoader(None).disk_migrations)}
    # The whole file is read once before the database is touched.
    count = sum(1 for _ in _read_rows(file, tables, ahead))
    with migration_lock():
        _refuse_unless_empty()
        migrate(keep_copy=False)
        try:
            _migrate_back_to(migrations)
            _insert(_read_rows(file, tables, ahead), tables)
        except (DataError, IntegrityError) as error:
            raise DamagedError("its rows do not fit together") from error
        finally:
            migrate(keep_copy=False)
    return count, secret_key


@contextmanager
def _snapshot() -> Iterator[None]:
    """Read every table as it was at one moment, with no save kept waiting. `atomic` would take the write lock."""
    with connection.cursor() as cursor:
        cursor.execute("BEGIN" if connection.vendor == "sqlite" else "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY")
        try:
            yield
        finally:
            cursor.execute("ROLLBACK")


def _backed_up_tables(loader: MigrationLoader, migrations: Migrations) -> Tables:
    """Return the models that a backup holds, by label, as they were after these migrations."""
    state = loader.project_state([key for key in loader.graph.nodes if key in migrations])
    return {
        model._meta.label_lower: model
        for model in state.apps.get_models(include_auto_created=True)
        if model._meta.app_label not in REBUILT_APPS
        and model._meta.label_lower not in REBUILT_TABLES
        and not model._meta.proxy
    }


def _read_lines(file: IO[bytes]) -> Iterator[Any]:
    file.seek(0)
    try:
        with gzip.open(file) as lines:
            yield from map(json.loads, lines)
    except (gzip.BadGzipFile, EOFError, ValueError, zlib.error) as error:
        raise DamagedError(error) from None


def _read_rows(file: IO[bytes], tables: Tables, ahead: set[str]) -> Iterator[tuple[str, list[Any]]]:
    """Yield each row with its table's label, its values in the order of that table's fields.

    `ahead` names the packages that were newer where the backup was made. Their added columns are left out.
    """
    count, stated = 0, None
    label, columns = "", list[str]()
    try:
        for value in islice(_read_lines(file), 1, None):
            if isinstance(value, list):
                cells = dict(zip(columns, value, strict=True))
                app, table = label.partition(".")[0], tables.get(label)
                if app in ahead and not (table and all(field.attname in cells for field in table._meta.local_fields)):
                    raise CommandError(
                        f"That backup has rows of {label} that only a newer version of the package behind “{app}” "
                        "can hold. Update DroidForge's dependencies to use it. Nothing was changed."
                    )
                yield label, [field.to_python(cells[field.attname]) for field in tables[label]._meta.local_fields]
                count += 1
            elif "table" in value:
                label, columns = value["table"], value["columns"]
            else:
                stated = value["rows"]
    except (KeyError, TypeError, ValidationError, ValueError):
        raise DamagedError(f"row {count + 1} cannot be read") from None
    if count != stated:
        raise DamagedError("rows are missing")


def _refuse_unless_empty() -> None:
    loader = MigrationLoader(connection)
    for label, model in _backed_up_tables(loader, set(loader.applied_migrations)).items():
        if label != SESSIONS and model._base_manager.exists():
            raise CommandError(
                f"This database already holds users' data ({label}), so nothing was changed. "
                "Restore into a new DROIDFORGE_DATA_DIR, or an empty PostgreSQL database."
            )


def _migrate_back_to(migrations: Migrations) -> None:
    """Give the empty tables the shape that an older backup's rows have. Migrating then brings the rows forward."""
    executor = MigrationExecutor(connection)
    graph = executor.loader.graph
    forwards = [migration for migration, _ in executor.migration_plan(graph.leaf_nodes(), clean_start=True)]
    newer = [each for each in forwards if each.app_label not in REBUILT_APPS]
    plan = [(each, True) for each in reversed(newer) if (each.app_label, each.name) not in migrations]
    if plan:
        executor.migrate(None, plan)


@transaction.atomic
def _insert(rows: Iterable[tuple[str, list[Any]]], tables: Tables) -> None:
    """Insert the rows in plain SQL, since saving a model would set its `auto_now` fields anew."""
    quoted = connection.ops.quote_name
    tables[SESSIONS]._base_manager.all().delete()
    with connection.cursor() as cursor:
        for label, labelled in groupby(rows, key=lambda pair: pair[0]):
            table = tables[label]._meta
            columns = ", ".join(quoted(str(field.column)) for field in table.local_fields)
            places = ", ".join(["%s"] * len(table.local_fields))
            prepared = (
                [field.get_db_prep_save(cell, connection) for field, cell in zip(table.local_fields, row, strict=True)]
                for _, row in labelled
            )
            while batch := list(islice(prepared, BATCH)):
                cursor.executemany(f"INSERT INTO {quoted(table.db_table)} ({columns}) VALUES ({places})", batch)
        for statement in connection.ops.sequence_reset_sql(no_style(), list(tables.values())):
            cursor.execute(statement)
