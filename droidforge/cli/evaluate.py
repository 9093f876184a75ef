"""Print a Document's bill. Exits with 0 if it is legal, 1 if it is not, and 2 if it is malformed."""

import json
from argparse import ArgumentParser, Namespace

from droidforge.cli._documents import add_file_argument, read_document, write
from droidforge.exports.bill import bill
from rules.registry import evaluate


def add_arguments(parser: ArgumentParser) -> None:
    add_file_argument(parser)
    parser.add_argument("--json", action="store_true", help="print the whole Result as JSON")


def run(arguments: Namespace) -> int:
    document = read_document(arguments.file)
    result = evaluate(document)
    write(json.dumps(result.as_json(), indent=2) + "\n" if arguments.json else bill(document.title, result))
    return 0 if result.legal else 1
