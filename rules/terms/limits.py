"""What a GM may bound in a game."""

from collections.abc import Iterable, Iterator, Mapping
from decimal import Decimal
from typing import Annotated, Any

from pydantic import Field

from rules.fields import From, Model
from rules.result import Problem, Result, fix
from rules.rulebook import Row
from rules.schema.edits import Edit
from rules.wording import agreeing, number


class Limits(Model):
    """The limits that a GM may set. Each game declares its own fields, all off by default."""

    def problems(self, document: Any, result: Result, book: Any) -> Iterable[Problem]:
        return ()

    def contradiction(self, book: Any) -> str:
        """Return a sentence on why no design could keep these limits, or "" if one could."""
        return ""


class SizeLimits(Limits):
    """Limits for a game whose design has a `size`, from a table of `sizes` in rising order."""

    smallest: Annotated[str, From("sizes")] | None = Field(None, title="Smallest size")
    largest: Annotated[str, From("sizes")] | None = Field(None, title="Largest size")

    def contradiction(self, book: Any) -> str:
        sizes = book.table("sizes")
        order = list(sizes)
        if self.smallest and self.largest and order.index(self.smallest) > order.index(self.largest):
            smallest, largest = sizes[self.smallest].name, sizes[self.largest].name
            return f"The smallest size, {smallest}, is above the largest, {largest}. Change one of them."
        return ""

    def size_problems(self, size: str, sizes: Mapping[str, Row]) -> Iterator[Problem]:
        order = list(sizes)
        for bound, word, sign in ((self.smallest, "smaller", -1), (self.largest, "larger", 1)):
            if bound and sign * (order.index(size) - order.index(bound)) > 0:
                name = sizes[bound].name
                message = f"{sizes[size].name} is {word} than this campaign allows: its limit is {name}."
                mend = fix(f"Make it {name}", Edit("set", "design.size", bound))
                yield Problem("limit:size", "error", "size", message, fix=mend)


def at_most(
    most: int | None, value: int | Decimal, what: str, field: str, *, settable: bool = True
) -> Iterator[Problem]:
    """Yield an error if `value` is over the limit. `settable` says that `field` holds it, so a fix can lower it."""
    if most is not None and value > most:
        message = f"This campaign allows at most {most:,} {agreeing(most, what)}, not {number(value)}."
        mend = fix(f"Lower to {most:,}", Edit("set", f"design.{field}", most)) if settable else None
        yield Problem(f"limit:{field.rpartition('.')[2]}", "error", field, message, fix=mend)
