"""The names of a form's fields, which hold each row's id where a path holds its place."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from rules.schema.edits import Edit, part_at
from rules.schema.row_ids import next_id


@dataclass
class RowNames:
    """Translates between a path into `data`, which counts rows from 0, and a name.

    A row is named by its id, and a homebrew row by its slug. A row of bare text can hold neither, so the form numbers
    those. `numbers` has an entry for each such list whose rows have shifted: their numbers, then the next row's.
    """

    data: dict[str, Any]
    numbers: dict[str, list[int]] = field(default_factory=dict)

    def name_of(self, path: str) -> str:
        """Return a path's name. The place after a list's last row has one too, for a row that is only implied."""
        names: list[str] = []
        value: Any = self.data
        for part in path.split("."):
            if isinstance(value, list | tuple) and part.isdecimal():
                row = value[int(part)] if int(part) < len(value) else None
                names.append(_stored_id(row) or self._ids(".".join(names), value)[min(int(part), len(value))])
                value = row
            else:
                names.append(part)
                value = value.get(part) if isinstance(value, dict) else None
        return ".".join(names)

    def path_of(self, name: str) -> str | None:
        """Return a name's path, or None if its row has gone."""
        parts, path = name.split("."), []
        value: Any = self.data
        for depth, part in enumerate(parts):
            if isinstance(value, list | tuple):
                ids = self._ids(".".join(parts[:depth]), value)
                if part not in ids:
                    return None
                path.append(str(ids.index(part)))
                value = [*value, None][ids.index(part)]
            else:
                path.append(part)
                value = value.get(part) if isinstance(value, dict) else None
        return ".".join(path)

    def renumber(self, edit: Edit) -> None:
        """Keep each row of bare text under its number through an edit that is about to be made to `data`."""
        parent, _, place = edit.path.rpartition(".")
        if edit.op == "append":
            parent, place = edit.path, str(len(part_at(self.data, edit.path)))
        elif edit.op == "set" and isinstance(edit.value, dict):
            holder = part_at(self.data, parent) if parent else self.data
            return self._retire(self.name_of(edit.path), isinstance(holder, dict) and holder.get(place), edit.value)
        elif edit.op not in ("remove", "insert", "move"):
            return None
        rows, name = part_at(self.data, parent), self.name_of(parent)
        if not isinstance(rows, list | tuple):
            return None
        if name not in self.numbers and (edit.op == "append" or not _is_bare(rows)):
            return None
        numbers, index = self._numbers(name, rows), int(place)
        if edit.op in ("append", "insert"):
            numbers.insert(min(index, len(rows)), numbers[-1])
            numbers[-1] += 1
        elif index < len(rows):
            moved = numbers.pop(index)
            if edit.op == "move":
                numbers.insert(min(max(index + edit.value, 0), len(rows) - 1), moved)
        self.numbers[name] = numbers
        return None

    def _retire(self, name: str, old: Any, new: Any) -> None:
        """Give new numbers to the rows of bare text in a part that is replaced whole."""
        if isinstance(old, dict) and isinstance(new, dict):
            for key, part in old.items():
                self._retire(f"{name}.{key}", part, new.get(key))
        elif isinstance(old, list) and _is_bare(old) and old != new:
            first = self._numbers(name, old)[-1]
            self.numbers[name] = [*range(first, first + len(new or ()) + 1)]

    def _ids(self, name: str, rows: Sequence[Any]) -> list[str]:
        """Return what each row of a list is named by, and then what its next row would be."""
        ids = [_stored_id(row) for row in rows]
        if all(ids) and (rows or name not in self.numbers):
            return [*ids, next_id(ids)]
        return [str(number) for number in self._numbers(name, rows)]

    def _numbers(self, name: str, rows: Sequence[Any]) -> list[int]:
        """Return the number of each row of bare text in a list, and then the next row's."""
        numbers = self.numbers.get(name) or [0]
        return [*numbers] if len(numbers) == len(rows) + 1 else [*range(numbers[-1], numbers[-1] + len(rows) + 1)]


def _stored_id(row: Any) -> str:
    return str(row.get("id") or row.get("slug") or "") if isinstance(row, dict) else ""


def _is_bare(rows: Sequence[Any]) -> bool:
    """Say whether a list has rows, none of which has an id or a slug."""
    return bool(rows) and not any(map(_stored_id, rows))
