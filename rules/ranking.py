"""A game's alternatives in order of merit, ready to show."""

from collections.abc import Callable
from typing import Any, NamedTuple


class Ranked(NamedTuple):
    """One alternative, as a row of a Ranking."""

    name: str
    cells: tuple[str, ...]
    # The builder's command that chooses it. Empty for the one that is chosen.
    command: str
    # What to ask before that command, if it clears something.
    question: str = ""


class Ranking(NamedTuple):
    title: str
    note: str
    columns: tuple[str, ...]
    rows: tuple[Ranked, ...]


# Given the Document, the rulebook, the bans in force, and whether to put the cheapest first in place of the likeliest.
Rankings = Callable[[Any, Any, frozenset[str], bool], tuple[Ranking, ...]]
