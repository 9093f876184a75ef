"""Print the Documents of the droids in a stat block or a file. Exits with 0, or 2 if it cannot be read."""

import json
import sys
from argparse import ArgumentParser, Namespace

from django.core.management import CommandError

from droidforge.cli._documents import read_file, set_up_without_site, write
from droidforge.exports.escaping import one_line
from rules.reading.droids import read_droids, readable_systems
from rules.schema.validation import MalformedError


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="a stat block or a file of droids, or - for standard input")
    games = [system.slug for system in readable_systems()]
    parser.add_argument("--system", choices=games, help="its game, if the text does not show that")


def run(arguments: Namespace) -> int:
    set_up_without_site()
    try:
        droids, left_out = read_droids(read_file(arguments.file), arguments.system)
    except MalformedError as error:
        raise CommandError(" ".join(error.messages).replace("text ", "The text ", 1)) from None
    write(json.dumps([droid.document.as_json() for droid in droids], indent=2, ensure_ascii=False) + "\n")
    for droid in droids:
        remarks = [
            *(
                f"{each.figure} is {'not printed' if each.printed is None else f'printed as {each.printed}'}; "
                f"ours is {'none' if each.ours is None else each.ours}"
                for each in droid.differences
            ),
            *(f"not understood: {line}" for line in droid.unread),
        ]
        for remark in remarks:
            print(one_line(f"{droid.document.title}: {remark}"), file=sys.stderr)
    for reason in left_out:
        print(one_line(f"Left out: {reason}"), file=sys.stderr)
    return 0
