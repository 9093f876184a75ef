"""The target matrix, which says what a critical hit does, with any homebrew results."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import Any

from rules.android.design import HomebrewCritical
from rules.android.rulebook import Book, Hit
from rules.result import Block, Cell, Figure, Origin


def matrix_hits(book: Book, homebrew: Sequence[HomebrewCritical]) -> Iterator[Hit]:
    """Yield the results of the target matrix. Homebrew results replace the listed one for their location."""
    for hit in book.hits.values():
        own = [
            Hit(row.slug, row.name, row.description, hit.first_die, hit.location, *_face_range(row))
            for row in homebrew
            if row.location == hit.slug
        ]
        yield from sorted(own, key=lambda each: each.second_from or 0) or [hit]


def target_matrix(matrix: Iterable[Hit]) -> list[dict[str, Any]]:
    """Return the results as JSON for the record sheet, grouped by the first die."""
    rows = []
    for (roll, location), group in groupby(matrix, lambda hit: (hit.first_die, hit.location)):
        hits = [{"roll": _second_die(hit), "name": hit.name, "effect": hit.description} for hit in group]
        rows.append({"roll": roll, "location": location, "hits": hits})
    return rows


def matrix_block(matrix: Iterable[Hit]) -> Block:
    return Block("Target matrix", "table", tuple(map(_table_row, matrix)), columns=("Two d6", "Result"), aside=True)


def _face_range(row: HomebrewCritical) -> tuple[int, int]:
    """Return the lowest and highest face of the second die, in whichever order they were typed."""
    return min(row.second_from, row.second_to), max(row.second_from, row.second_to)


def _second_die(hit: Hit) -> str:
    """Return the faces of the second die as text such as "3–4", or "" if none is rolled."""
    return "–".join(str(roll) for roll in dict.fromkeys([hit.second_from, hit.second_to]) if roll)


def _table_row(hit: Hit) -> Figure:
    label = f"{hit.first_die}, {_second_die(hit) or 'any'}"
    result = f"{hit.location}: {hit.name}. {hit.description}".strip()
    origin: Origin = "house" if hit.slug.startswith("x-") else "rules"
    return Figure(label, result, rule="criticals", origin=origin, cells=(Cell(result),), key=hit.slug)
