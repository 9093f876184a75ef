"""Write the whole site to one file. It can run while the site does."""

import os
import sys
from argparse import ArgumentParser, Namespace
from contextlib import redirect_stdout
from pathlib import Path
from tempfile import mkstemp

import django
from django.core.management import CommandError

from droidforge.hosting.backups import DamagedError, read_header, write_backup


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="such as droids.jsonl.gz, or - for standard output")


def run(arguments: Namespace) -> int:
    output = sys.stdout.buffer
    # Logs go to standard output, where they would land in the middle of a piped backup.
    with redirect_stdout(sys.stderr if arguments.file == "-" else sys.stdout):
        django.setup()
        rows = write_backup(output) if arguments.file == "-" else _write_file(Path(arguments.file))
        print(f"Backed up {rows:,} rows. The backup holds the site's secret key: keep it private.")
    return 0


def _write_file(path: Path) -> int:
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
