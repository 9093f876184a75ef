"""The footnote marks that say where a figure came from."""

from collections.abc import Iterable
from typing import NamedTuple

from rules.result import Figure, Line, Result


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
    origins = {entry.origin for entry in entries}
    return [footnote for origin, footnote in FOOTNOTES.items() if origin in origins]


def footnotes_in(result: Result) -> list[Footnote]:
    figures = [figure for block in result.stat_block for figure in block.figures]
    return footnotes_of([*result.headline, *figures, *result.ledger])
