"""What an engine gives back. Every page is a view of it, so it holds all that a sheet needs, ready to show."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, Literal, TypeVar

from pydantic import TypeAdapter, computed_field

from rules.schema.edits import Edit
from rules.sketch import Sketch

Severity = Literal["error", "warning", "note"]
# Where a figure came from: this game's rules, the player's keyboard, another game's book, a group's own rules, a
# transcription that could not be checked against the book, or a default that stands in until the player types one.
Origin = Literal["rules", "typed", "borrowed", "house", "unconfirmed", "assumed"]


# Not frozen: previews build thousands of lines a request, and a frozen dataclass is five times slower to make.
@dataclass(slots=True)
class Line:
    key: str
    section: str
    label: str
    formula: str
    amount: int
    field: str
    rule: str
    adds_to: str = "cost"
    origin: Origin = "rules"
    note: str = ""


@dataclass(frozen=True, slots=True)
class Fix:
    label: str
    edits: tuple[Edit, ...]


@dataclass(slots=True)
class Problem:
    key: str
    severity: Severity
    field: str
    message: str
    rule: str = ""
    fix: Fix | None = None


@dataclass(frozen=True, slots=True)
class Cell:
    """A cell of a table. With icons, the text says the same for screen readers and text exports."""

    text: str
    icons: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Figure:
    label: str
    value: str
    formula: str = ""
    rule: str = ""
    origin: Origin = "rules"
    # Symbols drawn beside the value, each as "<system>/<id in that game's icons.svg>".
    icons: tuple[str, ...] = ()
    # In a table, the row's cells after its label. `value` says the same in one line.
    cells: tuple[Cell, ...] = ()
    # What a diff knows it by, where the label holds a figure that may change ("Mechanics 2").
    key: str = ""
    on_card: bool = True
    # For a figure that is seldom needed, the heading that a sheet folds it under: "Untrained skills".
    fold: str = ""


@dataclass(frozen=True, slots=True)
class Block:
    """A part of the stat block.

    | Style | Draws |
    |---|---|
    | tiles | Short figures in boxes |
    | rows | A label and its value on each row |
    | notes | A label and a sentence on each row |
    | line | Running text without the title: "Init +1; Speed 6 squares" |
    | list | Running text after the title: "Skills: Listen +2, Spot +4" |
    | table | A row for each figure, under `columns` |
    """

    title: str
    style: Literal["tiles", "rows", "notes", "line", "list", "table"]
    figures: tuple[Figure, ...]
    # Whether it also belongs in the builder's panel and, unless `card` says otherwise, on a pocket card.
    essential: bool = False
    # False for what matters only while the droid is being made, which a pocket card leaves out.
    in_play: bool = True
    # How much of it a pocket card holds. "names" is the labels alone.
    card: Literal["", "whole", "names", "nothing"] = ""
    # The heading that neighbouring blocks share, such as "Offense".
    section: str = ""
    # A table's headings, the labels' first.
    columns: tuple[str, ...] = ()
    # True for reminders and records, which a sheet puts after the stat block.
    aside: bool = False


@dataclass(frozen=True, slots=True)
class Meter:
    label: str
    used: float
    limit: float
    text: str
    formula: str = ""
    rule: str = ""

    @property
    def over(self) -> bool:
        return self.used > self.limit


@dataclass(frozen=True, slots=True)
class Track:
    """Boxes to tick in play, such as wounds or strain."""

    label: str
    boxes: int
    # For a group that shares the track, each member's boxes.
    per_member: int = 0
    # A name for each box, where the track is a series of steps: "−1", "−2", "−5".
    steps: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Account:
    """A total that ledger lines add to."""

    total: str
    label: str
    unit: str


@dataclass(frozen=True)
class Result:
    totals: dict[str, Any]
    ledger: tuple[Line, ...]
    problems: tuple[Problem, ...]
    accounts: tuple[Account, ...]
    summary: str
    headline: tuple[Figure, ...]
    stat_block: tuple[Block, ...]
    sketch: Sketch
    meters: tuple[Meter, ...] = ()
    wound_boxes: int = 0
    # JSON for the game's own templates and exports.
    details: dict[str, Any] = field(default_factory=dict)
    # With none, a card draws `wound_boxes`.
    tracks: tuple[Track, ...] = ()
    # A game raises this when it renames or rewords its figures, so that a diff does not take that for a change.
    edition: int = 1
    # What its levels give that is not chosen yet, such as "2 feats". With any, pages call the droid incomplete.
    choices_left: tuple[str, ...] = ()

    @computed_field  # type: ignore[prop-decorator]
    @property
    def legal(self) -> bool:
        return all(problem.severity != "error" for problem in self.problems)

    @property
    def cost(self) -> int:
        return int(self.totals["cost"])

    def as_json(self) -> dict[str, Any]:
        data: dict[str, Any] = RESULT.dump_python(self, mode="json")
        return {"legal": data.pop("legal"), **data}


RESULT = TypeAdapter(Result)
KeyedT = TypeVar("KeyedT", Line, Problem)


def keyed(entries: Iterable[KeyedT]) -> tuple[KeyedT, ...]:
    """Add its occurrence to each entry's key, so that it is unique and survives a different row inserted above."""
    seen: Counter[str] = Counter()
    numbered = tuple(entries)
    for entry in numbered:
        seen[entry.key] += 1
        entry.key = f"{entry.key}#{seen[entry.key]}"
    return numbered


def unnumbered(key: str) -> str:
    """Return a line's or problem's key without the occurrence that `keyed` added."""
    return key.rpartition("#")[0] or key


def total(lines: Iterable[Line], adds_to: str = "cost") -> int:
    """Return the sum of the lines that add to this account."""
    return sum([line.amount for line in lines if line.adds_to == adds_to])


def blocks(*candidates: Block) -> tuple[Block, ...]:
    """Return the blocks that are not empty."""
    return tuple(block for block in candidates if block.figures)


def fix(label: str, *edits: Edit) -> Fix:
    return Fix(label, edits)
