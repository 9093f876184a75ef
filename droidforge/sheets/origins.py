"""The footnote marks that say where a figure came from."""

from collections.abc import Iterable
from typing import NamedTuple

from rules.result import Figure, Line, Result


class Footnote(NamedTuple):
    sign: str
    word: str
    meaning: str


FOOTNOTES = {
    "typed": Footnote("*", "typed", "by the player, and not checked"),
    "unconfirmed": Footnote("†", "unconfirmed", "from a transcription, not checked against the book"),
    "borrowed": Footnote("‡", "borrowed", "from another book"),
    "house": Footnote("§", "house rule", "of this group"),
    "assumed": Footnote("?", "assumed", "until the player types it"),
}


def footnotes_of(entries: Iterable[Figure | Line]) -> list[Footnote]:
    origins = {entry.origin for entry in entries}
    return [footnote for origin, footnote in FOOTNOTES.items() if origin in origins]


def footnotes_in(result: Result) -> list[Footnote]:
    figures = [figure for block in result.stat_block for figure in block.figures]
    return footnotes_of([*result.headline, *figures, *result.ledger])
