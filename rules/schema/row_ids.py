"""The ids that rows keep in every revision, so that forms, merges and diffs never guess which row is which."""

from collections.abc import Callable, Sequence
from typing import Any
from zlib import crc32

from rules.fields import ListRow, Model, ModelT

# Given a row's path, returns an id for it.
NewId = Callable[[str], str]


def id_from_place(path: str) -> str:
    """Return a row's index as its id, which is what everyone who opens the same Document will give it."""
    # A row as bought is not the one that stands in its place today, and a shared id would say that it was.
    return "s" * path.startswith("stock.") + path.rpartition(".")[2]


def next_id(ids: Sequence[str]) -> str:
    """Return the id of the row that would follow these, for a page that shows that row before it exists."""
    return _unused(f"n{crc32(ids[-1].encode()):x}" if ids else "0", set(ids))


def with_ids(value: ModelT, new_id: NewId = id_from_place, earlier: Model | None = None, path: str = "") -> ModelT:
    """Return the value with an id on every row.

    A row that lacks one, or repeats another's, takes the id of an equal row that `earlier` had in the same list and
    that has gone. Failing that, it gets a new id.
    """
    changes: dict[str, Any] = {}
    for name, part in vars(value).items():
        if isinstance(part, tuple) and part and isinstance(part[0], ListRow):
            rows = _rows_with_ids(part, new_id, getattr(earlier, name, ()), f"{path}{name}.")
            if any(new is not old for new, old in zip(rows, part, strict=True)):
                changes[name] = rows
        elif isinstance(part, Model):
            group = with_ids(part, new_id, getattr(earlier, name, None), f"{path}{name}.")
            if group is not part:
                changes[name] = group
    return value.model_copy(update=changes) if changes else value


def without_ids(data: Any) -> Any:
    """Return a Document's JSON, or a part of it, with no row ids."""
    if isinstance(data, dict):
        return {key: without_ids(part) for key, part in data.items() if key != "id"}
    return [without_ids(part) for part in data] if isinstance(data, list | tuple) else data


def _rows_with_ids(
    rows: Sequence[ListRow], new_id: NewId, earlier: Sequence[ListRow], path: str
) -> tuple[ListRow, ...]:
    held, seen, done = {row.id for row in rows}, {""}, []
    earlier_by_id = {row.id: row for row in earlier}
    gone = [row for row in earlier if row.id and row.id not in held]
    for index, row in enumerate(rows):
        if row.id in seen:
            row_id = gone.pop(gone.index(row)).id if row in gone else _unused(new_id(f"{path}{index}"), held)
            row = row.model_copy(update={"id": row_id})
        held.add(row.id)
        seen.add(row.id)
        done.append(with_ids(row, new_id, earlier_by_id.get(row.id), f"{path}{index}."))
    return tuple(done)


def _unused(row_id: str, held: set[str]) -> str:
    """Return this id or, if it is taken, a free one derived from it."""
    while row_id in held:
        row_id = f"n{crc32(row_id.encode()):x}"
    return row_id
