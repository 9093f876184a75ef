"""A design on its way from a stat block, with what the reader has to say about it."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any, TypeVar

from rules.d20.design import Design, Document
from rules.d20.engine.droid import Droid
from rules.d20.engine.service_log import droid_now
from rules.d20.formats.printed import MOST_ENTRIES, Printed
from rules.d20.rulebook import Book
from rules.fields import MAX_NAME
from rules.reading.reader import Difference
from rules.reading.words import as_name

T = TypeVar("T")


class Draft:
    """The design being built from a printed stat block, with where it differs and what was not read."""

    def __init__(self, printed: Printed, book: Book) -> None:
        self.printed, self.book = printed, book
        # The design's single values and maps, and its lists.
        self.values: dict[str, Any] = {}
        self.rows: dict[str, list[Any]] = defaultdict(list)
        self.differences: list[Difference] = []
        self.unread = list(printed.unread)

    @property
    def design(self) -> dict[str, Any]:
        return {**self.values, **self.rows}

    def droid(self) -> Droid:
        """Return the droid that the design makes so far."""
        return droid_now(Document(system="d20", design=Design.model_validate(self.design)), self.book)

    def assume(self, figure: str, ours: int | str) -> None:
        """Record the value used for something that the stat block does not print."""
        self.differences.append(Difference(figure, None, ours))

    def name_for(self, label: str, text: str) -> str:
        """Return text as a typed row's name. If that cuts it short, the whole goes to the unread lines."""
        if len(text) > MAX_NAME:
            self.unread.append(f"{label}: {text}")
        return as_name(text) or "Unnamed"

    def first_of(self, label: str, entries: Sequence[T], most: int = MOST_ENTRIES) -> Sequence[T]:
        """Return as many entries as a design takes. The rest go to the unread lines."""
        if entries[most:]:
            self.unread.append(f"{label}: {', '.join(map(str, entries[most:]))}")
        return entries[:most]
