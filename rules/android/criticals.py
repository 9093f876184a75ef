"""The target matrix, with a group's own results for the engine and the brain."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import Any

from rules.android.design import HomebrewCritical
from rules.android.rulebook import Book, Hit
from rules.result import Block, Cell, Figure


def hits(book: Book, homebrew: Sequence[HomebrewCritical] = ()) -> Iterator[Hit]:
    for hit in book.hits.values():
        own = [
            Hit(row.slug, row.name, row.description, hit.first_die, hit.location, *_faces(row))
            for row in homebrew
            if row.location == hit.slug
        ]
        yield from sorted(own, key=lambda each: each.second_from or 0) or [hit]


def target_matrix(matrix: Iterable[Hit]) -> list[dict[str, Any]]:
    return [
        {"roll": roll, "location": location, "hits": [_as_json(hit) for hit in group]}
        for (roll, location), group in groupby(matrix, lambda hit: (hit.first_die, hit.location))
    ]


def matrix_block(matrix: Iterable[Hit]) -> Block:
    columns = ("Two d6", "Result")
    return Block("Target matrix", "table", tuple(map(_figure, matrix)), columns=columns, aside=True)


def _faces(row: HomebrewCritical) -> tuple[int, int]:
    return min(row.second_from, row.second_to), max(row.second_from, row.second_to)


def _second_die(hit: Hit) -> str:
    return "–".join(str(roll) for roll in dict.fromkeys([hit.second_from, hit.second_to]) if roll)


def _as_json(hit: Hit) -> dict[str, str]:
    return {"roll": _second_die(hit), "name": hit.name, "effect": hit.description}


def _figure(hit: Hit) -> Figure:
    second, result = _second_die(hit), f"{hit.location}: {hit.name}. {hit.description}".strip()
    return Figure(
        f"{hit.first_die}, {second or 'any'}",
        result,
        rule="criticals",
        origin="house" if hit.slug.startswith("x-") else "rules",
        cells=(Cell(result),),
        key=hit.slug,
    )
