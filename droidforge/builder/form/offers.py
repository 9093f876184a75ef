"""Buttons that change a design, and what each would cost."""

import json
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from rules.document import CustomItem, Document
from rules.result import Fix, Result
from rules.schema.edits import Edit, edited
from rules.system import AnySystem
from rules.terms.bans import ban_names, brings_a_ban
from rules.wording import amount, number, signed

# Each preview prices the whole design, so previewing every row of a very long list would take quadratic time.
PREVIEWED_ROWS = 25
# The name of a new row. Its control shows it as empty.
UNNAMED = "Unnamed"


def button_value(edits: Iterable[Edit]) -> str:
    """Return edits as the JSON that a button posts."""
    return json.dumps([edit.as_json() for edit in edits], separators=(",", ":"), ensure_ascii=False)


@dataclass(frozen=True, eq=False)
class Offer:
    """A button that changes the design."""

    label: str
    edits: tuple[Edit, ...]
    note: str = ""
    group: str = ""
    # What to price in place of `edits`. Empty shows no price.
    priced_as: tuple[Edit, ...] | None = None

    @cached_property
    def value(self) -> str:
        return button_value(self.edits)

    @cached_property
    def names_a_row(self) -> bool:
        """Say whether an edit's path goes through a row, whose place a button must give as its id."""
        return any(part.isdecimal() for edit in self.edits for part in edit.path.split("."))

    @property
    def previewed(self) -> tuple[Edit, ...]:
        """Return the edits to price, or none if the button shows no price."""
        edits = self.edits if self.priced_as is None else self.priced_as
        return edits if edits and is_previewed(edits[0].path) else ()


def setting(label: str, path: str, value: Hashable, group: str = "") -> Offer:
    """Return an offer that sets the field at a path."""
    return Offer(label, (Edit("set", path, value),), group=group or path)


def adding(label: str, path: str, by: int, group: str = "") -> Offer:
    """Return an offer that adds `by` to the number at a path."""
    return Offer(label, (Edit("add", path, by),), group=group or path)


OWN_ITEM = Offer(
    "Your own item",
    (Edit("append", "design.custom_items", CustomItem(name=UNNAMED, cost=0)),),
    "Type its name, price and weight.",
    "Anything else",
)


def priced_rows(result: Result, field: str) -> list[tuple[str, str, str]]:
    """Return each row's path, and the label and price of its first ledger line, for the design's list `field`."""
    lines = {line.field: line for line in reversed(result.ledger) if line.field.rpartition(".")[0] == field}
    rows = (lines[f"{field}.{index}"] for index in range(len(lines)))
    return [(f"design.{line.field}", line.label, amount(line.amount, result.accounts[0].unit)) for line in rows]


def is_previewed(path: str) -> bool:
    """Say whether a change at this path gets a price preview. One far down a long list does not."""
    return not any(part.isdigit() and int(part) >= PREVIEWED_ROWS for part in path.split("."))


class Prices:
    """Works out what a change would add or save: the engine's own cost of that candidate, less the cost now."""

    def __init__(
        self,
        system: AnySystem,
        document: Document,
        cost: int,
        bans: Sequence[str] = (),
        follows: Callable[[Any, Any, Any], Fix | None] | None = None,
        points: Callable[[Any, Any], int] | None = None,
    ) -> None:
        self.system, self.document, self.cost, self._follows, self._points = system, document, cost, follows, points
        self._banned = ban_names(system, tuple(bans)) if bans else {}
        self._points_now = points(document, system.book) if points else 0

    def candidate(self, edits: Sequence[Edit]) -> Document:
        """Return the Document as it would be after these edits and any that must follow them."""
        changed = edited(self.document, edits)
        sequel = self._follows and self._follows(self.document, changed, self.system.book)
        return edited(changed, sequel.edits) if sequel else changed

    def change(self, edits: tuple[Edit, ...]) -> int:
        """Return how much these edits would add to the cost. A saving is negative."""
        return self.system.price(self.candidate(edits)) - self.cost

    def is_banned(self, edits: tuple[Edit, ...]) -> bool:
        return bool(self._banned) and brings_a_ban(self.system, self.document, edits, self._banned)

    def quote(self, edits: tuple[Edit, ...], *, held: bool = False) -> tuple[str, str]:
        """Return a choice's price, and the total that it would give. A `held` option's price is what it costs now."""
        book, candidate, sign = self.system.book, self.candidate(edits), -1 if held else 1
        cost = self.system.price(candidate)
        if self.is_banned(edits):
            price = "Banned"
        elif cost != self.cost:
            price = signed(sign * (cost - self.cost))
        elif self._points and (points := self._points(candidate, book) - self._points_now):
            price = f"{signed(sign * points)} {'pt' if abs(points) == 1 else 'pts'}"
        else:
            price = "±0"
        return price, number(cost)
