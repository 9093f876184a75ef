"""What a GM may bound in a game."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from rules.edits import Edit
from rules.fields import Model
from rules.result import Problem, Result, fix
from rules.rulebook import Row


class Limits(Model):
    """Each game declares its own fields, all off by default."""

    def problems(self, document: Any, result: Result, book: Any) -> Iterable[Problem]:
        return ()


def size_problems(size: str, smallest: str | None, largest: str | None, sizes: Mapping[str, Row]) -> Iterator[Problem]:
    order = list(sizes)
    for bound, word, sign in ((smallest, "smaller", -1), (largest, "larger", 1)):
        if bound and sign * (order.index(size) - order.index(bound)) > 0:
            name = sizes[bound].name
            message = f"{sizes[size].name} is {word} than this campaign allows: its limit is {name}."
            mend = fix(f"Make it {name}", Edit("set", "design.size", bound))
            yield Problem("limit:size", "error", "size", message, fix=mend)
