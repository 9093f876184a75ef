"""Joins two edits of one Document. Where both changed the same thing, mine wins."""

import json
from collections.abc import Iterator
from difflib import SequenceMatcher
from typing import Any

_ABSENT = object()


def merged(base: Any, mine: Any, theirs: Any) -> Any:
    """Takes and returns JSON data."""
    if mine == base:
        return theirs
    sides = base, mine, theirs
    if all(isinstance(side, dict) for side in sides):
        entries = {key: merged(*(side.get(key, _ABSENT) for side in sides)) for key in mine | theirs}
        return {key: value for key, value in entries.items() if value is not _ABSENT}
    if theirs != base and all(isinstance(side, list) for side in sides):
        return [row for row in _merged_rows(base, mine, theirs) if row is not _ABSENT]
    return mine


def _merged_rows(base: list[Any], mine: list[Any], theirs: list[Any]) -> Iterator[Any]:
    (my_rows, my_new), (their_rows, their_new) = _aligned(base, mine), _aligned(base, theirs)
    for index, row in enumerate([*base, _ABSENT]):
        added = my_new.get(index, [])
        yield from (each for each in their_new.get(index, []) if each not in added)
        yield from added
        yield merged(row, my_rows.get(index, _ABSENT), their_rows.get(index, _ABSENT))


def _aligned(base: list[Any], side: list[Any]) -> tuple[dict[int, Any], dict[int, list[Any]]]:
    """By place in the base: what each row became, and the new rows that stand before it."""
    rows: dict[int, Any] = {}
    new: dict[int, list[Any]] = {}
    old_texts, new_texts = ([json.dumps(row, sort_keys=True) for row in each] for each in (base, side))
    matcher = SequenceMatcher(None, old_texts, new_texts, autojunk=False)
    for _, start, end, side_start, side_end in matcher.get_opcodes():
        for row in side[side_start:side_end]:
            place = next((index for index in range(start, end) if _is_same_row(base[index], row)), None)
            if place is None:
                new.setdefault(end, []).append(row)
            else:
                rows[place], start = row, place + 1
    return rows, new


def _is_same_row(old: Any, new: Any) -> bool:
    """A row is the same one if it keeps its kind and its name, or if only one of its keys has changed."""
    if not (isinstance(old, dict) and isinstance(new, dict) and old.keys() == new.keys()):
        return bool(old == new)
    changed = {key for key in old if old[key] != new[key]}
    return len(changed) == 1 or not changed & {next(iter(old)), "name"}
