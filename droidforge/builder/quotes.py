"""What the design in the builder would take from its garage's purse."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from droidforge.sheets.garage_terms import GarageTerms
from rules.crafting import price_due
from rules.document import Document
from rules.refit import RefitPrice, Work
from rules.registry import parse_stored
from rules.result import Result
from rules.system import AnySystem
from rules.wording import amount


class ChangeRow(NamedTuple):
    """One change of a refit, as the panel lists it."""

    # Its label, numbered among those that are alike, so that a Roll button names a change and not a place.
    name: str
    label: str
    price: str
    work: Work


@dataclass(frozen=True)
class Quote:
    """The price of building a plan, or of the changes to a droid that has been paid for."""

    system: AnySystem
    garage: GarageTerms
    # The Document that was last paid for. A plan has none.
    before: Document | None
    after: Document
    price: RefitPrice

    @classmethod
    def of(cls, system: AnySystem, garage: GarageTerms, document: Document, result: Result) -> "Quote":
        before = None if garage.paid is None else parse_stored(garage.paid)
        return cls(system, garage, before, document, price_due(system, before, document, garage.workshop, result))

    @property
    def is_build(self) -> bool:
        return self.before is None

    @property
    def due(self) -> int:
        """Return what paying would take from the purse."""
        return self.price.cost

    @property
    def is_overspent(self) -> bool:
        return self.due > self.garage.balance

    @property
    def in_words(self) -> dict[str, str]:
        """Return each of its sums of money with its unit."""
        sums = {"due": self.due, "balance": self.garage.balance, "left": self.garage.balance - self.due}
        crafting = self.system.crafting
        if crafting and self.is_build and (prepaid := crafting.materials_paid(self.after, self.garage.workshop)):
            sums["prepaid"] = prepaid
        return {name: amount(value, self.system.currency) for name, value in sums.items()}

    @cached_property
    def rows(self) -> list[ChangeRow]:
        seen: Counter[str] = Counter()
        rows = []
        for label, price, work in self.price.changes:
            seen[label] += 1
            shown = amount(price, self.system.currency) if price else ""
            rows.append(ChangeRow(f"{seen[label]} {label}", label, shown, work))
        return rows

    @property
    def bonus_skills(self) -> list[str]:
        """Return the skills whose bonus must be typed to roll its checks."""
        if not (self.system.labor and self.system.labor.asks_bonus):
            return []
        return sorted({check.skill for row in self.rows for check in row.work.rolls})
