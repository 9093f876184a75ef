"""The limits that a campaign can set on androids."""

from collections.abc import Iterator

from pydantic import Field

from rules.android.design import Document, Item, Weapon
from rules.android.engine.body import listed_body
from rules.android.engine.items import total_weight
from rules.android.engine.performance import with_table_figures
from rules.android.homebrew import copied_items
from rules.android.rulebook import Book
from rules.fields import Amount, Count, Flag
from rules.result import Problem, Result, fix
from rules.schema.edits import Edit
from rules.terms import limits
from rules.terms.limits import at_most


class Limits(limits.Limits):
    listed_bodies: Flag = Field(False, title="Only listed and homebrew bodies")
    weight: Amount | None = Field(None, title="Most total weight")
    speed: Count | None = Field(None, title="Top speed (cm)")
    armour: Count | None = Field(None, title="Most armour")
    skill: Count | None = Field(None, title="Most skill")
    listed_weapons: Flag = Field(False, title="Only listed and homebrew weapons")

    def problems(self, document: Document, result: Result, book: Book) -> Iterator[Problem]:
        design, charted = with_table_figures(document, book).design, bool(document.house_rules.homebrew.performance)
        if self.listed_bodies and listed_body(document, book) is None:
            message = (
                "This campaign allows no typed body. Pick one of those on offer, and leave its figures as they are."
            )
            yield Problem("limit:body", "error", "body", message, "body")
        if self.listed_weapons:
            yield from _typed_weapon_problems(document)
        yield from at_most(self.weight, total_weight(design), "in total weight", "items", settable=False)
        yield from at_most(self.speed, design.speed, "cm of speed", "speed", settable=not charted)
        yield from at_most(self.armour, design.armour, "armour", "armour")
        yield from at_most(self.skill, design.skill, "skill", "skill")


def _typed_weapon_problems(document: Document) -> Iterator[Problem]:
    design, copied = document.design, copied_items(document)
    items = [(f"items.{at}", row) for at, row in enumerate(design.items) if row.weapon and at not in copied]
    rows: list[tuple[str, Item | Weapon]] = [*items, *((f"weapons.{at}", row) for at, row in enumerate(design.weapons))]
    for field, row in rows:
        if row.item is None:
            message = f"This campaign allows no typed weapon, and {row.name} is one. Pick one from the list instead."
            mend = fix("Remove it", Edit("remove", f"design.{field}"))
            yield Problem(f"limit:weapon:{row.name}", "error", field, message, "weapons", mend)
