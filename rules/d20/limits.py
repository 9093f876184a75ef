from collections.abc import Iterator
from typing import Annotated

from pydantic import Field

from rules import limits
from rules.d20.design import Document
from rules.d20.rulebook import Book
from rules.edits import Edit
from rules.fields import Count, From
from rules.result import Problem, Result, fix


class Limits(limits.Limits):
    smallest: Annotated[str, From("sizes")] | None = Field(None, title="Smallest size")
    largest: Annotated[str, From("sizes")] | None = Field(None, title="Largest size")
    professional_levels: Count | None = Field(None, title="Most Professional levels, as built")
    hero_levels: Count | None = Field(None, title="Most Hero levels, as built")

    def problems(self, document: Document, result: Result, book: Book) -> Iterator[Problem]:
        yield from limits.size_problems(document.design.size, self.smallest, self.largest, book.sizes)
        for slug, count in document.design.levels.items():
            field = f"{slug}_levels"
            most = getattr(self, field)
            if most is not None and count > most:
                message = f"This campaign allows {most:,} {book.levels[slug].name} levels as built, not {count:,}."
                mend = fix(f"Lower to {most:,}", Edit("set", f"design.{field}", most))
                yield Problem(f"limit:{field}", "error", field, message, fix=mend)
