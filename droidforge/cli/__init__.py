"""The `droidforge` command. Each subcommand is a module here, with `add_arguments` and `run`."""

import argparse
import gc
import os
import sys
from importlib import import_module

from django.core.exceptions import ImproperlyConfigured
from django.core.management import CommandError, execute_from_command_line
from django.db import DatabaseError

COMMANDS = ("backup", "evaluate", "export", "generate", "purge", "read", "restore", "serve", "solve")


def main(argv: list[str] | None = None) -> int:
    """Run the command and return its exit code. An error that the host can mend is printed with no traceback."""
    try:
        return _run(sys.argv[1:] if argv is None else argv)
    except (CommandError, ImproperlyConfigured) as error:
        print(error, file=sys.stderr)
    except DatabaseError as error:
        print(f"The database cannot be used: {error}. Check DATABASE_URL or DROIDFORGE_DATA_DIR.", file=sys.stderr)
    except OSError as error:
        print(f"{error.filename or 'Stopped'}: {error.strerror or error}.", file=sys.stderr)
    except KeyboardInterrupt:
        return 130
    return 2


def _run(argv: list[str]) -> int:
    # Importing and migrating make many objects that last, and looking for garbage among them is wasted.
    gc.set_threshold(100_000)
    os.environ["DJANGO_SETTINGS_MODULE"] = "droidforge.settings"
    if argv[:1] == ["manage"]:
        # Django would hide a mistake in the settings behind a later, stranger one.
        import_module(os.environ["DJANGO_SETTINGS_MODULE"])
        execute_from_command_line(["droidforge manage", *argv[1:]])
        return 0
    parser = argparse.ArgumentParser(prog="droidforge", description="Build, share and review droids.")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    # Importing takes most of a command's time, so the others are loaded only to list them.
    for name in argv[:1] if argv and argv[0] in COMMANDS else COMMANDS:
        module = import_module(f"{__name__}.{name}")
        command = commands.add_parser(name, help=module.__doc__, description=module.__doc__)
        module.add_arguments(command)
        command.set_defaults(run=module.run)
    commands.add_parser("manage", help="Run any Django command.")
    arguments = parser.parse_args(argv)
    return int(arguments.run(arguments))
