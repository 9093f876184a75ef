from collections.abc import Iterator

from pydantic import Field

from rules import limits
from rules.android.body import listed_body
from rules.android.design import Document
from rules.android.items import total_weight
from rules.android.rulebook import Book
from rules.fields import Amount, Count, Flag
from rules.limits import at_most
from rules.result import Problem, Result


class Limits(limits.Limits):
    listed_bodies: Flag = Field(False, title="Only listed and homebrew bodies")
    weight: Amount | None = Field(None, title="Most total weight")
    speed: Count | None = Field(None, title="Top speed (cm)")
    armour: Count | None = Field(None, title="Most armour")
    skill: Count | None = Field(None, title="Most skill")

    def problems(self, document: Document, result: Result, book: Book) -> Iterator[Problem]:
        design = document.design
        if self.listed_bodies and listed_body(document, book) is None:
            message = (
                "This campaign allows no typed body. Pick one of those on offer, and leave its figures as they are."
            )
            yield Problem("limit:body", "error", "body", message)
        yield from at_most(self.weight, total_weight(design), "in total weight", "items", settable=False)
        yield from at_most(self.speed, design.speed, "cm of speed", "speed")
        yield from at_most(self.armour, design.armour, "armour", "armour")
        yield from at_most(self.skill, design.skill, "skill", "skill")
