"""Input, output and set-up for the commands that need no site."""

import sys
from argparse import ArgumentParser
from pathlib import Path

import django
from django.conf import settings
from django.core.management import CommandError

from rules.document import Document
from rules.fields import MAX_BYTES
from rules.reading.files import text_of
from rules.registry import parse
from rules.schema.validation import MalformedError, read_json


def add_file_argument(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="a JSON Document, or - for standard input")


def read_document(file: str) -> Document:
    """Return the Document in a file, or raise CommandError if it holds none. `-` is standard input."""
    set_up_without_site()
    try:
        return parse(read_json(text_of(read_file(file))))
    except MalformedError as error:
        raise CommandError(error) from None


def read_file(file: str) -> bytes:
    """Return a file's bytes, up to one past the limit, or raise CommandError. `-` is standard input."""
    try:
        with sys.stdin.buffer if file == "-" else Path(file).open("rb") as stream:
            return stream.read(MAX_BYTES + 1)
    except OSError as error:
        raise CommandError(f"Cannot read {file}: {error.strerror}.") from None


def write(text: str) -> None:
    """Print text as UTF-8, whatever the console's code page: formulas and names do not fit in any other."""
    sys.stdout.buffer.write(text.encode())
    sys.stdout.buffer.flush()


def set_up_without_site() -> None:
    """Start Django with the rules app alone, which then reads its tables from the fixtures."""
    settings.configure(INSTALLED_APPS=["rules"], RULE_TABLES_IN_DATABASE=False, USE_I18N=False)
    django.setup()
