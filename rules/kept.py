"""What a change keeps of a design: the old one, less the rows and quantities that were taken out."""

from collections import Counter
from collections.abc import Sequence
from functools import cache
from typing import Any

from rules.fields import ListRow, Model, ModelT
from rules.schema.declarations import members_of


def kept_of(old: ModelT, new: ModelT) -> ModelT:
    """Return `old` less what `new` has taken out of its lists. It is `old` itself if nothing was."""
    changes: dict[str, Any] = {}
    for name in _fields(type(old), "rows", "group"):
        before, after = getattr(old, name), getattr(new, name)
        if not before or after is None:
            continue
        kept = _kept_rows(before, after) if isinstance(before, tuple) else _kept_row(before, after, _quantity(after))
        if kept is not before:
            changes[name] = kept
    return old.model_copy(update=changes) if changes else old


def _kept_rows(old: tuple[Any, ...], new: tuple[Any, ...]) -> tuple[Any, ...]:
    """Return the old rows that stay. Equal rows share their quantities, and a row that was altered goes by its id."""
    if new[: len(old)] == old:
        return old
    old_kinds, new_kinds = [*map(_kind, old)], [*map(_kind, new)]
    staying, matched = _share_out(old, old_kinds, new, new_kinds), _share_out(new, new_kinds, old, old_kinds)
    altered = {
        row.id: (row, _quantity(row) - count)
        for row, count in zip(new, matched, strict=True)
        if getattr(row, "id", "") and count < _quantity(row)
    }
    kept = []
    for row, count in zip(old, staying, strict=True):
        successor, more = altered.pop(getattr(row, "id", ""), (None, 0))
        if count < _quantity(row) and _is_same_thing(row, successor):
            kept.append(_kept_row(row, successor, count + more))
        elif count:
            kept.append(_at_most(row, count))
    return old if tuple(kept) == old else tuple(kept)


def _share_out(rows: Sequence[Any], kinds: list[str], others: Sequence[Any], other_kinds: list[str]) -> list[int]:
    """Return how many of each row the other list has too. Among equal rows, those whose ids it has come first."""
    left: Counter[str] = Counter()
    for other, kind in zip(others, other_kinds, strict=True):
        left[kind] += _quantity(other)
    twins = {(getattr(other, "id", ""), kind) for other, kind in zip(others, other_kinds, strict=True)}
    counts = [0] * len(rows)
    for index in sorted(range(len(rows)), key=lambda at: (getattr(rows[at], "id", ""), kinds[at]) not in twins):
        counts[index] = min(_quantity(rows[index]), left[kinds[index]])
        left[kinds[index]] -= counts[index]
    return counts


def _kept_row(old: Any, new: Any, most: int) -> Any:
    """Return the old row less what the new one has taken out of its lists, with a quantity of at most `most`."""
    return _at_most(kept_of(old, new), most) if type(old) is type(new) else old


def _at_most(row: Any, most: int) -> Any:
    """Return the row with its quantity capped at `most`."""
    return row if _quantity(row) <= most else row.model_copy(update={"quantity": most})


def _quantity(row: Any) -> int:
    return int(vars(row).get("quantity", 1)) if isinstance(row, Model) else 1


def _kind(row: Any) -> str:
    """Return a text that equal rows share, whatever their ids, quantities and notes."""
    if not isinstance(row, Model):
        return repr(row)
    ignored = ("id", "quantity", *_fields(type(row), "notes"))
    return repr([(name, value) for name, value in vars(row).items() if name not in ignored])


def _is_same_thing(old: Any, new: Any) -> bool:
    """Say whether a row was altered, and not swapped for another, as it is when another item is picked."""
    if type(old) is not type(new):
        return False
    if not isinstance(old, ListRow):
        return True
    members = members_of(type(old))
    keys = [name for name in (next(iter(members)), "item") if name in members and members[name].kind == "choice"]
    held = (name for name in _fields(type(old), "group") if isinstance(getattr(old, name), ListRow))
    return all(getattr(old, key) == getattr(new, key) for key in keys) and all(
        _is_same_thing(getattr(old, name), getattr(new, name)) for name in held
    )


@cache
def _fields(model: type[Model], *kinds: str) -> tuple[str, ...]:
    """Return the names of the model's fields that are of these kinds."""
    return tuple(name for name, member in members_of(model).items() if member.kind in kinds)
