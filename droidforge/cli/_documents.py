"""Reads a Document for the commands that need no site."""

import os
import sys
from argparse import ArgumentParser
from pathlib import Path

import django
from django.core.management import call_command

from droidforge.builder import other_formats
from rules.document import Document
from rules.fields import MAX_BYTES
from rules.validation import MalformedError

MALFORMED = 2


def add_file_argument(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="a JSON Document, or - for standard input")


def read_document(file: str) -> Document:
    """Exits with a message if the file holds none. `-` is standard input."""
    load_tables_in_memory()
    try:
        with sys.stdin.buffer if file == "-" else Path(file).open("rb") as stream:
            return other_formats.read_document(stream.read(MAX_BYTES + 1))
    except OSError as error:
        print(f"Cannot read {file}: {error.strerror}.", file=sys.stderr)
    except MalformedError as error:
        print(error, file=sys.stderr)
    raise SystemExit(MALFORMED)


def write(text: str) -> None:
    """As UTF-8 whatever the console's code page: formulas and names do not fit in any other."""
    sys.stdout.buffer.write(text.encode())
    sys.stdout.buffer.flush()


def load_tables_in_memory() -> None:
    os.environ.update(DATABASE_URL="sqlite://:memory:", DROIDFORGE_SECRET_KEY="signs nothing")
    django.setup()
    call_command("migrate", "rules", verbosity=0, skip_checks=True)
