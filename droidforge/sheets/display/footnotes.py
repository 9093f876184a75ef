"""Says where a figure came from: a footnote mark for those that a GM checks, and a sentence for the rest."""

from collections.abc import Iterable
from typing import NamedTuple

from rules.result import Figure, Line, Origin


class Footnote(NamedTuple):
    sign: str
    word: str
    meaning: str


FOOTNOTES = {
    "typed": Footnote("*", "typed", "entered by hand"),
    "house": Footnote("§", "house rule", "this group’s own"),
}
# Shown when the figure is opened.
SOURCES = {
    "unconfirmed": "From a fan transcription, not checked against the book.",
    "borrowed": "Borrowed from another book.",
    "assumed": "A default, used until you type your own figure.",
}


def footnotes_of(entries: Iterable[Figure | Line]) -> list[Footnote]:
    """Return the footnotes that these figures and ledger lines need, each once."""
    origins = {entry.origin for entry in entries}
    return [footnote for origin, footnote in FOOTNOTES.items() if origin in origins]


def sign_of(origin: Origin) -> str:
    """Return the footnote mark for an origin, or "" if it needs none."""
    return FOOTNOTES[origin].sign if origin in FOOTNOTES else ""
