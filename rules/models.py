"""Django looks for models here; each game keeps its own in `rules/<system>/tables.py`."""

from importlib import import_module

from rules.registry import SYSTEMS

for _slug in SYSTEMS:
    import_module(f"rules.{_slug}.tables")
