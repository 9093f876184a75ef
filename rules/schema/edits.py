"""A change to a Document as a value. Previews, one-click fixes and a builder's buttons all speak in these."""

from collections.abc import Iterable
from typing import Any, Literal, NamedTuple, TypeVar

from pydantic_core import to_jsonable_python

T = TypeVar("T")
# "insert" puts its value before the row at its path. "move" shifts that row by so many places.
Op = Literal["set", "add", "append", "remove", "insert", "move"]
_LISTS = (tuple, list)


class Edit(NamedTuple):
    op: Op
    path: str
    value: Any = None

    def as_json(self) -> list[Any]:
        return [self.op, self.path, to_jsonable_python(self.value)]


def edited(value: T, edits: Iterable[Edit]) -> T:
    """Return a changed copy of a model or of JSON data. Validate it unless the edits are the engine's own."""
    for edit in edits:
        value = _edited(value, edit.path, edit)
    return value


def part_at(value: Any, path: str) -> Any:
    """Return what lies at a dotted path in a model or in JSON data."""
    for name in path.split("."):
        value = part_named(value, name)
    return value


def part_named(value: Any, name: str) -> Any:
    """Return one entry of a dict, row of a list or attribute of a model."""
    if isinstance(value, dict):
        return value[name]
    return value[int(name)] if isinstance(value, _LISTS) else getattr(value, name)


def _edited(value: Any, path: str, edit: Edit) -> Any:
    name, _, rest = path.partition(".")
    if rest:
        return _with(value, name, _edited(part_named(value, name), rest, edit))
    match edit.op:
        case "add":
            return _with(value, name, part_named(value, name) + edit.value)
        case "append":
            return _with(value, name, (*part_named(value, name), edit.value))
        case "remove" if isinstance(value, dict):
            return {key: part for key, part in value.items() if key != name}
        case "remove":
            return (*value[: int(name)], *value[int(name) + 1 :])
        case "insert":
            return (*value[: int(name)], edit.value, *value[int(name) :])
        case "move":
            rows = list(value)
            rows.insert(max(int(name) + edit.value, 0), rows.pop(int(name)))
            return tuple(rows)
    return _with(value, name, edit.value)


def _with(value: Any, name: str, part: Any) -> Any:
    """Return a copy of a dict, list or model with one part replaced."""
    if isinstance(value, dict):
        return {**value, name: part}
    if isinstance(value, _LISTS):
        rows = list(value)
        rows[int(name)] = part
        return tuple(rows)
    return value.model_copy(update={name: part})
