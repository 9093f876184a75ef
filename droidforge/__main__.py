"""Runs the `droidforge` command as `python -m droidforge`."""

import sys

from droidforge.cli import main

if __name__ == "__main__":
    sys.exit(main())
