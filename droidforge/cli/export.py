"""Print a Document in another format. Exits with 2 if it is malformed, or its game has no such format."""

from argparse import ArgumentParser, Namespace

from django.core.management import CommandError

from droidforge.cli._documents import add_file_argument, read_document, write
from droidforge.exports.formats import UnknownFormatError, every_format, find_format
from rules.registry import SYSTEMS


def add_arguments(parser: ArgumentParser) -> None:
    add_file_argument(parser)
    parser.add_argument("--format", "-f", required=True, metavar="F", help=f"one of {', '.join(every_format())}")


def run(arguments: Namespace) -> int:
    document = read_document(arguments.file)
    system = SYSTEMS[document.system]
    try:
        export = find_format(system, arguments.format)
    except UnknownFormatError as error:
        raise CommandError(error) from None
    write(export.write(document, system.evaluate(document), system.book))
    return 0
