"""The FFG reader, which tells the kinds of text apart."""

import re

from rules.ffg.formats.reading import adversaries, own_text, text
from rules.ffg.formats.reading.droid import LINES_TO_TYPE, read_droid
from rules.ffg.formats.reading.equipment import Catalogue
from rules.ffg.formats.reading.printed import Printed
from rules.ffg.rulebook import Book
from rules.fields import MAX_NAME
from rules.reading.markup import clean
from rules.reading.reader import MissingError, ReadDroid, Reader, check_count, or_missing

_JSON = re.compile(r'\s*+(?:\[\s*+[{\]]|\{\s*+["}])')
# Words that the other games' stat blocks lack, each with what it counts for.
_SIGNS = {
    re.compile(pattern): weight
    for pattern, weight in (
        (r"brawn|\bbrn?\W{0,3}\d", 25),
        (r"cunning|\bcun\W{0,3}\d", 15),
        (r"soak", 25),
        (r"\b(?:minion|rival|nemesis)\b", 15),
        (r"group only|m ?/ ?r def", 15),
        (r"range\W{1,3}(?:engaged|short|medium|long|extreme)|ranged\W{1,3}(?:light|heavy)", 15),
        (r"abilities\W{1,9}droid", 15),
    )
}


def recognise(raw: str) -> int:
    """Return how surely the text is an FFG stat block or adversary file, from 0 to 100."""
    lowered = raw.lower()
    if _JSON.match(raw):
        return 100 if '"derived"' in lowered or ('"characteristics"' in lowered and '"system"' not in lowered) else 0
    return min(sum(weight for sign, weight in _SIGNS.items() if sign.search(lowered)), 100)


def read(raw: str, book: Book) -> list[ReadDroid | MissingError]:
    """Return each droid in the text, or an error that says what its block lacks."""
    found, catalogue = _printed_droids(raw), Catalogue(book)
    return [
        or_missing(
            read_droid, printed, catalogue, (printed.name[:MAX_NAME] or f"Droid {place:,}") if len(found) > 1 else ""
        )
        for place, printed in enumerate(found, 1)
    ]


def _printed_droids(raw: str) -> list[Printed]:
    if _JSON.match(raw):
        rows = adversaries.split_file(raw)
        check_count(len(rows))
        return list(map(adversaries.read_adversary, rows))
    cleaned = clean(raw)
    if own_text.SUMMARY.search(cleaned):
        return [own_text.read_export(cleaned)]
    blocks = text.split_blocks(cleaned)
    check_count(len(blocks))
    return list(map(text.read_block, blocks))


_EXAMPLE = ("Name [Rival]", *LINES_TO_TYPE.values(), "Defense 0/0", "Skills: Mechanics 2", "Equipment: None")
READER = Reader(recognise, read, "\n".join(_EXAMPLE))
