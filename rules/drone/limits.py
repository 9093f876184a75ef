"""The limits that a GM may set on drones: size, systems, speed and level."""

from collections.abc import Iterator

from pydantic import Field

from rules.drone.design import Document
from rules.drone.engine.locomotion import speed_of
from rules.drone.engine.saga.character import Character
from rules.drone.rulebook import Book
from rules.fields import Count, Quantity
from rules.result import Problem, Result
from rules.sums import add_up
from rules.terms.limits import SizeLimits, at_most


class Limits(SizeLimits):
    systems: Count | None = Field(None, title="Most locomotion systems")
    speed: Quantity | None = Field(None, title="Top speed (squares)")
    level: Quantity | None = Field(None, title="Highest level")

    def problems(self, document: Document, result: Result, book: Book) -> Iterator[Problem]:
        design = document.design
        yield from self.size_problems(design.size, book.sizes)
        yield from at_most(self.systems, len(design.locomotion), "locomotion systems", "locomotion", settable=False)
        more = add_up(Character.of(document, book).bonuses("speed")) if design.saga else 0
        for index, row in enumerate(design.locomotion):
            speed, field = speed_of(row, book.sizes[design.size], book) + more, f"locomotion.{index}.speed"
            yield from at_most(self.speed, speed, f"squares of {row.type} speed", field, settable=more <= 0)
        if design.saga:
            level = sum(row.levels for row in design.saga.classes)
            yield from at_most(self.level, level, "levels", "saga.classes", settable=False)
