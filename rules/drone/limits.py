from collections.abc import Iterator

from pydantic import Field

from rules.drone.design import Document
from rules.drone.locomotion import speed_of
from rules.drone.rulebook import Book
from rules.fields import Count, Quantity
from rules.limits import SizeLimits, at_most
from rules.result import Problem, Result


class Limits(SizeLimits):
    systems: Count | None = Field(None, title="Most locomotion systems")
    speed: Quantity | None = Field(None, title="Top speed (squares)")
    level: Quantity | None = Field(None, title="Highest level")

    def problems(self, document: Document, result: Result, book: Book) -> Iterator[Problem]:
        design = document.design
        yield from self.size_problems(design.size, book.sizes)
        yield from at_most(self.systems, len(design.locomotion), "locomotion systems", "locomotion", settable=False)
        for index, row in enumerate(design.locomotion):
            speed = speed_of(row, book.sizes[design.size], book)
            yield from at_most(self.speed, speed, f"squares of {row.type} speed", f"locomotion.{index}.speed")
        if design.saga:
            level = sum(row.levels for row in design.saga.classes)
            yield from at_most(self.level, level, "levels", "saga.classes", settable=False)
