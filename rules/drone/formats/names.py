"""Finds a table's rows by their names as people write them."""

import re
from collections.abc import Mapping
from difflib import get_close_matches
from typing import NamedTuple

from rules.fields import MAX_NAME
from rules.reading.words import key_of
from rules.rulebook import Row

_WORD = re.compile(r"[^\W_]+(?:['’]s)?")
_MOST_WORDS = 6
# How alike a misspelt name is to the right one. Two different feats or talents are less alike than this.
_LIKENESS = 0.9


class Run(NamedTuple):
    """Neighboring words of a text. `slug` is the row that they name, if any."""

    text: str
    slug: str | None


class Names:
    """A table's slugs, by their rows' names and by the other names that stat blocks use."""

    def __init__(self, rows: Mapping[str, Row], others: Mapping[str, str] | None = None) -> None:
        self._rows = rows
        self._slugs = {key_of(row.name): slug for slug, row in rows.items()}
        self._slugs |= {key_of(name): slug for name, slug in (others or {}).items()}

    def name_of(self, slug: str) -> str:
        return self._rows[slug].name

    def exact(self, text: str) -> str | None:
        return self._slugs.get(key_of(text))

    def misspelt(self, text: str) -> str | None:
        """Return the slug of the row whose name is within a letter or so of this one."""
        key = key_of(text[:MAX_NAME])
        near = [each for each in self._slugs if each[:1] == key[:1] and abs(len(each) - len(key)) <= 1]
        return next((self._slugs[each] for each in get_close_matches(key, near, 1, _LIKENESS)), None)

    def runs(self, text: str) -> list[Run]:
        """Cut a text that has lost its commas into the longest names that it holds, and the words between them."""
        words = list(_WORD.finditer(text))
        stems = [key_of(word[0]) for word in words]
        spans: list[tuple[int, int, str | None]] = []
        place = 0
        while place < len(words):
            ends = range(min(place + _MOST_WORDS, len(words)), place, -1)
            named = ((end, slug) for end in ends if (slug := self._slugs.get("".join(stems[place:end]))))
            end, slug = next(named, (place + 1, None))
            start = spans.pop()[0] if slug is None and spans and spans[-1][2] is None else words[place].start()
            spans.append((start, words[end - 1].end(), slug))
            place = end
        return [Run(text[start:end], slug) for start, end, slug in spans]

    def within(self, text: str) -> list[str]:
        """Return the slug of each row that a text names."""
        return [run.slug for run in self.runs(text) if run.slug]
