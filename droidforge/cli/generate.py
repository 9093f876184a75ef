"""Generate named droids, ready to play. Exits with 0, with 1 if none fits, and with 2 if the order is malformed."""

import json
import sys
from argparse import ArgumentParser, Namespace

from droidforge.cli._documents import set_up_without_site, write
from droidforge.generator.randomness import generate, order_from
from rules.generator.order import KEYS, MOST_DROIDS, UnmetError, systems_with_roles
from rules.schema.validation import MalformedError
from rules.wording import amount


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("system", metavar="SYSTEM", help=f"one of {', '.join(systems_with_roles())}")
    parser.add_argument("--role", action="append", help="may be repeated; without it, a mix")
    parser.add_argument("--min-cost", type=int, metavar="N")
    parser.add_argument("--max-cost", type=int, metavar="N")
    parser.add_argument("--level", type=int, metavar="N", help="the level or challenge level, where the game has one")
    parser.add_argument("--count", type=int, metavar="N", help=f"1 to {MOST_DROIDS}; 1 by default")
    parser.add_argument("--seed", type=_read_seed, help="one seed always gives the same droids")
    parser.add_argument("--json", action="store_true", help="print their Documents and the seed, as the API does")
    parser.add_argument("--roles", action="store_true", help="list the game's roles, and generate nothing")


def run(arguments: Namespace) -> int:
    # Checking a level reads the rulebook.
    set_up_without_site()
    try:
        order = order_from({key: getattr(arguments, key) for key in KEYS})
        if arguments.roles:
            write("".join(f"{role.slug:14}{role.description}\n" for role in order.system.roles.values()))
            return 0
        droids = generate(order)
    except UnmetError as error:
        print(error, file=sys.stderr)
        return 1
    except MalformedError as error:
        for key, fault in error.faults.items():
            print(f"{'SYSTEM' if key == 'system' else '--' + key.replace('_', '-')} {fault}.", file=sys.stderr)
        return 2
    if arguments.json:
        write(json.dumps({"documents": [each.document.as_json() for each in droids], "seed": order.seed}, indent=2))
    else:
        for droid in droids:
            document, result = droid.document, droid.result
            figures = ", ".join(f"{figure.label} {figure.value}" for figure in result.headline)
            write(f"{document.name}, {amount(result.cost, order.system.currency)}\n")
            write(f"  {document.notes}\n  {result.summary}\n  {figures}\n\n")
        write(f"Seed: {order.seed}")
    write("\n")
    return 0


def _read_seed(text: str) -> int | str:
    return int(text) if text.isascii() and text.isdigit() and not text.startswith("0") else text
