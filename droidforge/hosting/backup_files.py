"""Writes a backup to a named file, without ever leaving half of one."""

import os
from pathlib import Path
from tempfile import mkstemp

from django.core.management import CommandError

from droidforge.hosting.backups import DamagedError, read_header, write_backup


def write_backup_file(path: Path) -> int:
    """Write a backup and return its number of rows. An earlier one of that name stays until the new one is whole."""
    if path.exists() and path.stat().st_size:
        try:
            with path.open("rb") as earlier:
                read_header(earlier)
        except DamagedError:
            raise CommandError(f"{path} exists and is no backup, so it was left alone. Choose another name.") from None
    if not path.parent.is_dir() or (path.exists() and not path.is_file()):
        raise CommandError(f"Cannot write {path}: name a plain file in a folder that exists.")
    descriptor, draft = mkstemp(dir=path.parent, prefix=f"{path.name}.", suffix=".part")
    try:
        with os.fdopen(descriptor, "wb") as file:
            rows = write_backup(file)
            file.flush()
            os.fsync(descriptor)
        Path(draft).replace(path)
    finally:
        Path(draft).unlink(missing_ok=True)
    return rows
