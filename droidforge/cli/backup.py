"""Write the whole site to one file. It can run while the site does."""

import sys
from argparse import ArgumentParser, Namespace
from contextlib import redirect_stdout
from pathlib import Path

import django

from droidforge.hosting.backup_files import write_backup_file
from droidforge.hosting.backups import write_backup


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="such as droids.jsonl.gz, or - for standard output")


def run(arguments: Namespace) -> int:
    output = sys.stdout.buffer
    # Logs go to standard output, where they would land in the middle of a piped backup.
    with redirect_stdout(sys.stderr if arguments.file == "-" else sys.stdout):
        django.setup()
        rows = write_backup(output) if arguments.file == "-" else write_backup_file(Path(arguments.file))
        print(f"Backed up {rows:,} rows. The backup holds the site's secret key: keep it private.")
    return 0
