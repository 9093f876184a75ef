"""The limits that a GM may set on d20 droids: size and levels."""

from collections.abc import Iterator

from pydantic import Field

from rules.d20.design import Document
from rules.d20.rulebook import Book
from rules.fields import Count
from rules.result import Problem, Result
from rules.terms.limits import SizeLimits, at_most


class Limits(SizeLimits):
    professional_levels: Count | None = Field(None, title="Most Professional levels, as built")
    hero_levels: Count | None = Field(None, title="Most Hero levels, as built")

    def problems(self, document: Document, result: Result, book: Book) -> Iterator[Problem]:
        yield from self.size_problems(document.design.size, book.sizes)
        for slug, count in document.design.levels.items():
            field = f"{slug}_levels"
            yield from at_most(getattr(self, field), count, f"{book.levels[slug].name} levels as built", field)
