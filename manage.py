#!/usr/bin/env python3
import sys

from droidforge.cli import main

sys.exit(main(["manage", *sys.argv[1:]]))
