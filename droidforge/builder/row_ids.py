"""The ids that rows have while they are being edited, so that an action names its row and never its place."""

from dataclasses import dataclass, field
from typing import Any

from rules.edits import Edit, part_at


@dataclass
class RowIds:
    """Translates between a path, which counts rows from 0, and a name, which has each row's id instead.

    Ids start as positions, so only a list whose rows have shifted has an entry in `lists`: the ids of its rows, and
    last the id that its next row will get.
    """

    lists: dict[str, list[int]] = field(default_factory=dict)

    def name_of(self, path: str) -> str:
        if not self.lists:
            return path
        parts = path.split(".")
        for depth, part in enumerate(parts):
            if part.isdecimal() and (ids := self.lists.get(".".join(parts[:depth]))):
                parts[depth] = str(ids[min(int(part), len(ids) - 1)])
        return ".".join(parts)

    def path_of(self, name: str) -> str | None:
        """Returns None if the row has gone."""
        parts = name.split(".")
        path = parts.copy()
        for depth, part in enumerate(parts):
            if ids := [str(each) for each in self.lists.get(".".join(parts[:depth]), ())]:
                if part not in ids:
                    return None
                path[depth] = str(ids.index(part))
        return ".".join(path)

    def follow_edit(self, edit: Edit, before: Any, after: Any) -> None:
        parent, _, place = edit.path.rpartition(".")
        if edit.op not in ("remove", "insert", "move") or not isinstance(rows := part_at(before, parent), list | tuple):
            return self.follow(before, after)
        ids, index = self._ids(self.name_of(parent), len(rows)), int(place)
        if edit.op == "insert":
            ids.insert(min(index, len(rows)), ids[-1])
            ids[-1] += 1
        elif index < len(rows):
            moved = ids.pop(index)
            if edit.op == "move":
                ids.insert(min(max(index + edit.value, 0), len(rows) - 1), moved)
        return None

    def follow(self, before: Any, after: Any, name: str = "") -> None:
        """Follows any other change to JSON data. Rows are taken to go from the first difference, and to come last."""
        if before is after:
            return
        if isinstance(before, dict) and isinstance(after, dict):
            for key in before.keys() & after.keys():
                self.follow(before[key], after[key], f"{name}.{key}" if name else key)
        elif isinstance(before, list | tuple) and isinstance(after, list | tuple):
            kept, lost = list(before), len(before) - len(after)
            if lost > 0:
                first = next((index for index, row in enumerate(after) if row != before[index]), len(after))
                del self._ids(name, len(before))[first : first + lost], kept[first : first + lost]
            elif ids := self.lists.get(name):
                ids += range(ids[-1] + 1, ids[-1] + 1 - lost)
            for row_id, old, new in zip(self.lists.get(name, range(len(kept))), kept, after, strict=False):
                self.follow(old, new, f"{name}.{row_id}")

    def _ids(self, name: str, count: int) -> list[int]:
        return self.lists.setdefault(name, list(range(count + 1)))
