"""Reads the qualities in a weapon's notes, and suggests one for a near miss."""

import re
from collections.abc import Iterator
from difflib import get_close_matches
from functools import lru_cache
from typing import NamedTuple

from rules.ffg.design import Design
from rules.ffg.rulebook import Book
from rules.fields import MAX_NOTES
from rules.result import Problem, fix
from rules.schema.edits import Edit

# Comparing names is slow, so only this many parts of a design's notes are compared.
MOST_COMPARED = 50
_PART = re.compile(r"[^,;\n]+")
_RATED = re.compile(r"([^\W\d_]+(?:[ -][^\W\d_]+)?) ?([0-9]{1,2})")
_TOKEN = re.compile(r"[^\W\d_]+|\d+")
_NAME = re.compile(r"\W*([^\W\d_]{2,20}(?:[ -][^\W\d_]{1,20})?)(?:\W{0,3}([0-9]{1,2}))?\W*")


class Quality(NamedTuple):
    # None for a typed one that is not in the table.
    slug: str | None
    name: str
    rating: int | None = None

    @property
    def words(self) -> str:
        return self.name if self.rating is None else f"{self.name} {self.rating}"


def read_qualities(notes: str, book: Book) -> tuple[list[Quality], list[str]]:
    """Split notes into qualities and remarks. A quality is a name from the table, or a word or two with a rating."""
    qualities: dict[str, Quality] = {}
    remarks = []
    for part in filter(None, (" ".join(part.split()) for part in _PART.findall(notes))):
        found = _listed_qualities(part, book)
        if not found and (rated := _RATED.fullmatch(part.rstrip("."))):
            found = [Quality(None, rated[1].title(), int(rated[2]))]
        if not found:
            remarks.append(part)
        for quality in found:
            qualities.setdefault(quality.slug or quality.words, quality)
    return list(qualities.values()), remarks


def near_miss_problems(design: Design, book: Book) -> Iterator[Problem]:
    """Yield a warning, with a fix, for each part of a weapon's notes that is nearly a quality's name."""
    parts = [(index, part) for index, weapon in enumerate(design.weapons) for part in _PART.finditer(weapon.notes)]
    for index, part in parts[:MOST_COMPARED]:
        typed = _NAME.fullmatch(part[0])
        if not typed or _listed_qualities(part[0], book):
            continue
        slug = _nearest(typed[1].casefold().replace(" ", "-"), bool(typed[2]), tuple(book.qualities))
        if slug:
            name, field, notes = book.qualities[slug].name, f"weapons.{index}.notes", part.string
            mended = notes[: part.start() + typed.start(1)] + name + notes[part.start() + typed.end(1) :]
            mend = fix(f"Change it to {name}", Edit("set", f"design.{field}", mended))
            message = f"“{typed[1]}” is not a quality, so it changes nothing. Did you mean {name}?"
            fits = len(mended) <= MAX_NOTES
            yield Problem(f"quality:{slug}", "warning", field, message, "qualities", mend if fits else None)


def _listed_qualities(part: str, book: Book) -> list[Quality]:
    """Return the qualities in text such as "Pierce (2) and Autofire", or none if it holds any other word."""
    words = [word for word in _TOKEN.findall(part.casefold()) if word != "and"]
    found, at = [], 0
    while at < len(words):
        length = 2 if "".join(words[at : at + 2]) in book.qualities_by_letters else 1
        row = book.qualities_by_letters.get("".join(words[at : at + length]))
        if row is None:
            return []
        at, rating = at + length, 1
        if at < len(words) and re.fullmatch(r"[0-9]{1,2}", words[at]):
            at, rating = at + 1, int(words[at])
        found.append(Quality(row.slug, row.name, rating if row.rated else None))
    return found


@lru_cache(maxsize=1000)
def _nearest(name: str, rated: bool, slugs: tuple[str, ...]) -> str:
    """Return the slug that is most like a name, or "". Words with a rating are likelier to be meant as a quality."""
    return next(iter(get_close_matches(name, slugs, 1, 0.7 if rated else 0.85)), "")
