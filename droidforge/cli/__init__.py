"""The `droidforge` command. Each module here is a subcommand, with `add_arguments` and `run`."""

import argparse
import os
import pkgutil
import sys
from importlib import import_module


def main(argv: list[str] | None = None) -> int:
    argv = sys.argv[1:] if argv is None else argv
    os.environ["DJANGO_SETTINGS_MODULE"] = "droidforge.settings"
    if argv[:1] == ["manage"]:
        from django.core.management import execute_from_command_line

        execute_from_command_line(["droidforge manage", *argv[1:]])
        return 0
    parser = argparse.ArgumentParser(prog="droidforge", description="Build, share and review droids.")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    for found in pkgutil.iter_modules(__path__):
        if not found.name.startswith("_"):
            module = import_module(f"{__name__}.{found.name}")
            command = commands.add_parser(found.name, help=module.__doc__, description=module.__doc__)
            module.add_arguments(command)
            command.set_defaults(run=module.run)
    commands.add_parser("manage", help="Run any Django command.")
    arguments = parser.parse_args(argv)
    return int(arguments.run(arguments))
