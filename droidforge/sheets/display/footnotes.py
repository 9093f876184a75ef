"""The footnote marks that say where a figure came from."""

from collections.abc import Iterable
from typing import NamedTuple

from rules.result import Figure, Line, Origin


class Footnote(NamedTuple):
    sign: str
    word: str
    meaning: str


FOOTNOTES = {
    "typed": Footnote("*", "typed", "the player’s own figure"),
    "unconfirmed": Footnote("†", "unconfirmed", "from a fan transcription"),
    "borrowed": Footnote("‡", "borrowed", "from another book"),
    "house": Footnote("§", "house rule", "this group’s own"),
    "assumed": Footnote("?", "assumed", "a default, not yet typed"),
}


def footnotes_of(entries: Iterable[Figure | Line]) -> list[Footnote]:
    """Return the footnotes that these figures and ledger lines need, each once."""
    origins = {entry.origin for entry in entries}
    return [footnote for origin, footnote in FOOTNOTES.items() if origin in origins]


def sign_of(origin: Origin) -> str:
    """Return the footnote mark for an origin, or "" if it needs none."""
    return FOOTNOTES[origin].sign if origin in FOOTNOTES else ""
