"""Buttons that change a design, and what each would cost."""

import json
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

from rules.bans import ban_names, brings_a_ban
from rules.document import CustomItem, Document
from rules.edits import Edit
from rules.result import Result
from rules.system import AnySystem
from rules.wording import amount, signed

# Each preview prices the whole design, so previewing every row of a very long list would take quadratic time.
PREVIEWED_ROWS = 25
_PLAIN = (int, str)


def button_value(edits: Iterable[Edit]) -> str:
    return json.dumps([edit.as_json() for edit in edits], separators=(",", ":"), ensure_ascii=False)


@dataclass(frozen=True, eq=False)
class Offer:
    label: str
    edits: tuple[Edit, ...]
    note: str = ""
    group: str = ""
    # What to price in place of `edits`. Empty shows no price.
    priced_as: tuple[Edit, ...] | None = None

    @cached_property
    def value(self) -> str:
        return button_value(self.edits)

    @property
    def previewed(self) -> tuple[Edit, ...]:
        edits = self.edits if self.priced_as is None else self.priced_as
        return edits if edits and is_previewed(edits[0].path) else ()


@lru_cache(maxsize=2048)
def setting(label: str, path: str, value: Hashable, group: str = "") -> Offer:
    return Offer(label, (Edit("set", path, value),), group=group or path)


@lru_cache(maxsize=2048)
def adding(label: str, path: str, by: int, group: str = "") -> Offer:
    return Offer(label, (Edit("add", path, by),), group=group or path)


OWN_ITEM = Offer(
    "Your own item",
    (Edit("append", "design.custom_items", CustomItem(name="Unnamed", cost=0)),),
    "Type its name, price and weight.",
    "Anything else",
)


def priced_rows(result: Result, field: str) -> list[tuple[str, str, str]]:
    """For each row of the design's list `field`: its path, and the label and price of its first ledger line."""
    lines = {line.field: line for line in reversed(result.ledger) if line.field.rpartition(".")[0] == field}
    rows = (lines[f"{field}.{index}"] for index in range(len(lines)))
    return [(f"design.{line.field}", line.label, amount(line.amount, result.accounts[0].unit)) for line in rows]


def is_previewed(path: str) -> bool:
    return not any(part.isdigit() and int(part) >= PREVIEWED_ROWS for part in path.split("."))


class Prices:
    """What a change would add or save: the engine's own cost of that candidate, less the cost now."""

    def __init__(self, system: AnySystem, document: Document, cost: int, bans: Sequence[str] = ()) -> None:
        self.system, self.document, self.cost = system, document, cost
        self._banned = ban_names(system, tuple(bans))
        self._changes: dict[object, tuple[int, tuple[Edit, ...]]] = {}

    def change(self, edits: tuple[Edit, ...]) -> int:
        """A candidate is priced once, however many controls and suggestions offer it."""
        # A row to add goes by identity, which is far quicker than its hash. Keeping the edits keeps that identity.
        key = tuple([(op, path, value if isinstance(value, _PLAIN) else id(value)) for op, path, value in edits])
        if key not in self._changes:
            self._changes[key] = self.system.cost_after(self.document, edits) - self.cost, edits
        return self._changes[key][0]

    def of(self, edits: tuple[Edit, ...]) -> str:
        if self._banned and brings_a_ban(self.document, edits, self._banned):
            return "Banned"
        change = self.change(edits)
        return signed(change) if change else "±0"
