"""A printed droid's Document while it is being made, with the figures that the engine gives it so far."""

from typing import Any

from rules.drone.design import Document
from rules.drone.engine.saga.totals import Figures
from rules.drone.rulebook import Book
from rules.drone.saga.design import Saga
from rules.fields import MAX_NUMBER


class Draft:
    def __init__(self, document: Document, saga: Saga, book: Book) -> None:
        self.document, self.saga, self.book = document, saga, book
        self._figures: Figures | None = None
        self.set_design(saga=saga)

    @property
    def figures(self) -> Figures:
        self._figures = self._figures or Figures(self.document, self.book)
        return self._figures

    def set_design(self, **keys: Any) -> None:
        self.document = self.document.model_copy(update={"design": self.document.design.model_copy(update=keys)})
        self._figures = None

    def set_saga(self, **keys: Any) -> None:
        self.saga = self.saga.model_copy(update=keys)
        self.set_design(saga=self.saga)

    def add(self, key: str, rows: list[Any]) -> None:
        """Add rows to one of the character's lists."""
        if rows:
            self.set_saga(**{key: (*getattr(self.saga, key), *rows)})


def within_limits(amount: int, least: int = -MAX_NUMBER) -> int:
    """Return the nearest number that a Document can hold."""
    return min(max(amount, least), MAX_NUMBER)
