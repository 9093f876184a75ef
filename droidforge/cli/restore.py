"""Fill a new, empty site from a backup."""

import shutil
import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path
from tempfile import TemporaryFile

import django
from django.conf import settings

from droidforge.hosting import environment
from droidforge.hosting.backups import restore_backup
from droidforge.hosting.secret_key import replace_secret_key

OTHER_KEY = (
    "DROIDFORGE_SECRET_KEY is not the key of the site that was backed up. Set it to the `secret_key` in the backup's "
    "first line (gzip -dc FILE | head -1), or everyone will have to sign in again."
)


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="made by `droidforge backup`, or - for standard input")


def run(arguments: Namespace) -> int:
    with TemporaryFile() if arguments.file == "-" else Path(arguments.file).open("rb") as file:
        if arguments.file == "-":
            # It is read twice: once to check it, and once to restore it.
            shutil.copyfileobj(sys.stdin.buffer, file)
        django.setup()
        rows, secret_key = restore_backup(file)
    print(f"Restored {rows:,} rows. Start the site, or restart it if it is running.")
    if not environment.text("DROIDFORGE_SECRET_KEY"):
        replace_secret_key(settings.DATA_DIR, secret_key)
    elif secret_key != settings.SECRET_KEY:
        print(OTHER_KEY, file=sys.stderr)
    return 0
