"""Makes items of a pasted list's rows, with the GM's corrections. A bad row holds up no other."""

import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from droidforge.campaigns.pasted.cells import Line, cut
from droidforge.campaigns.pasted.columns import Column, Fields, assign, columns_of, table_of
from droidforge.campaigns.pasted.headings import is_weight_in_another_unit
from droidforge.campaigns.pasted.values import (
    RESTRICTED,
    UnclearError,
    decimal_mark,
    is_by_factor,
    is_figure,
    read_value,
)
from droidforge.sheets.listing import folded
from rules.declarations import declared
from rules.fields import MAX_ROWS
from rules.system import AnySystem

# Under the csv module's limit for one cell.
MOST_CHARACTERS = 120_000
MOST_LINES = 1_000
# The flag of a game whose prices and weights may be multiplied by a cost factor.
BY_FACTOR = "by_size"
_TOTAL = re.compile(
    r"sum|sub[- ]?totals?\b.*|(.* )?(sub-?)?totals?( (cost|price|weight|credits|(for|of|-) .*)| ?[:(–—].*)?",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Corrections:
    """What the GM changed in the preview. Rows go by their number, and columns by their index."""

    fills: Mapping[int, str] = field(default_factory=dict)
    cells: Mapping[tuple[int, int], str] = field(default_factory=dict)
    left_out: Collection[int] = ()


class Cell(NamedTuple):
    column: int
    label: str
    text: str


@dataclass
class Row:
    number: int
    pasted: str
    cells: dict[str, Cell]
    mended: bool
    left_out: bool
    item: dict[str, Any] = field(default_factory=dict)
    fault: str = ""


@dataclass
class Pasted:
    columns: list[Column] = field(default_factory=list)
    rows: list[Row] = field(default_factory=list)
    # Why nothing can be stored.
    fault: str = ""
    # What was passed over, so that nothing goes missing unseen.
    skipped: list[str] = field(default_factory=list)

    @property
    def kept(self) -> list[Row]:
        return [row for row in self.rows if not row.fault and not row.left_out]

    @property
    def unread(self) -> list[Row]:
        return [row for row in self.rows if row.fault and not row.left_out]

    @property
    def layout(self) -> str:
        return ",".join(column.fills for column in self.columns)

    @property
    def unsure(self) -> bool:
        """Whether the GM should check the columns. Names in the first one need no check."""
        return not self.rows or any(each.guessed and (each.index, each.fills) != (0, "name") for each in self.columns)


def fields_of(system: AnySystem) -> Fields:
    """The fields of the game's homebrew item that a cell can fill."""
    table = declared(system.document).members()["house_rules"].members()["homebrew"].members()[system.equipment_table]
    members = table.item.members() if table.item else {}
    kinds = ("text", "notes", "whole", "weight", "flag")
    return {name: member for name, member in members.items() if name != "slug" and member.kind in kinds}


def read_list(text: str, fields: Fields, corrections: Corrections | None = None) -> Pasted:
    corrections = corrections or Corrections()
    lines = re.split(r"\r\n?|\n", re.sub("[\ufeff\u200b]", "", text).replace("\xa0", " ").rstrip())
    if len(text) > MOST_CHARACTERS or len(lines) > MOST_LINES:
        return Pasted(fault=f"A list can hold {MOST_LINES:,} lines and {MOST_CHARACTERS:,} characters. Paste less.")
    pieces = cut(lines)
    table = table_of(pieces)
    columns = columns_of(table)
    if not table.body or len(columns) < 2 or (pieces.headings and not columns[1].cells):
        return Pasted(fault="No items were found. Each needs a row of its own, with a name and a price.")
    assign(columns, fields)
    for column in columns:
        if (chosen := corrections.fills.get(column.index)) is not None:
            column.fills, column.guessed = chosen if chosen in fields else "", False
    if fault := _fault_in(columns, fields):
        return Pasted(columns, fault=fault)
    reader = _Reader(Pasted(columns), fields, corrections, len(table.headings), pieces.separator)
    reader.pasted.skipped += [*_unused(columns), *(f"Row {line.number} is above the header." for line in table.above)]
    for line in table.body:
        reader.add(line)
        if len(reader.pasted.rows) > MAX_ROWS:
            return Pasted(fault=f"Row {line.number}: a list can hold {MAX_ROWS} items. Paste the ones you need.")
    return reader.pasted


def _fault_in(columns: list[Column], fields: Fields) -> str:
    filled = [column.fills for column in columns]
    for name, declaration in fields.items():
        if filled.count(name) > 1:
            return f"Only one column can be the {declaration.label.lower()}."
    missing = [fields[name].label.lower() for name in ("name", "cost") if name not in filled]
    return f"Choose the column that holds the {', and the one that holds the '.join(missing)}." if missing else ""


def _unused(columns: list[Column]) -> list[str]:
    return [
        f"The column “{column.heading[:40] or column.index + 1}” is not "
        + ("in kilograms, so it is not used." if is_weight_in_another_unit(column.heading) else "used.")
        for column in columns
        if not column.fills
    ]


class _Reader:
    def __init__(self, pasted: Pasted, fields: Fields, corrections: Corrections, width: int, separator: str) -> None:
        self.pasted, self.fields, self.corrections = pasted, fields, corrections
        self.width, self.separator = width, separator
        self.places = {column.fills: column.index for column in pasted.columns if column.fills}
        cells = {column.fills: column.cells for column in pasted.columns}
        self.mark = decimal_mark(cells["cost"], cells.get("kg", ()))
        self.names: set[str] = set()
        # Sums of the prices so far, by which a total with no clear name is known.
        self.in_section = self.in_all = 0

    def add(self, line: Line) -> None:
        cells = line.cells + [""] * (self.width - len(line.cells))
        if kind := self._no_item(cells):
            self.pasted.skipped.append(f"Row {line.number}, “{next(filter(None, cells))[:40]}”, is {kind}.")
            self.in_section = 0
            return
        row, misaligned = self._row(line.number, cells), self._misaligned(cells)
        try:
            if misaligned and not row.cells["cost"].text:
                raise UnclearError(misaligned)
            row.item = self._item({name: cell.text for name, cell in row.cells.items()})
            self._count(row)
        except UnclearError as error:
            row.fault = f"Row {line.number}: {error}."
        self.pasted.rows.append(row)

    def _count(self, row: Row) -> None:
        self.in_section += row.item["cost"]
        self.in_all += row.item["cost"]
        if folded(row.item["name"]) in self.names:
            raise UnclearError(f"“{row.item['name']}” is in the list twice")
        if not row.left_out:
            self.names.add(folded(row.item["name"]))

    def _row(self, number: int, cells: list[str]) -> Row:
        shown, mended = {}, False
        for name, index in self.places.items():
            # A price that may have been cut in two is asked for afresh.
            text = "" if name == "cost" and self._misaligned(cells) else cells[index]
            typed = self.corrections.cells.get((number, index), text).strip()
            # A browser drops the line breaks from a field.
            if "".join(typed.split()) != "".join(text.split()):
                text, mended = typed, True
            shown[name] = Cell(index, self.fields[name].label, text)
        pasted = (self.separator or " · ").join(filter(None, cells))
        return Row(number, pasted, shown, mended, number in self.corrections.left_out)

    def _no_item(self, cells: list[str]) -> str:
        name, price, first = cells[self.places["name"]], cells[self.places["cost"]], next(filter(None, cells))
        if any(_TOTAL.fullmatch(cell[:200]) for cell in (name, first)):
            return "a total"
        if (not name or name.casefold().startswith("total ")) and self._is_sum(price):
            return "a total"
        # A merged cell is copied once, or once for each column.
        merged = set(cells) <= {first, ""} and not is_figure(first)
        no_figures = not any(cells[index] for key, index in self.places.items() if key != "name")
        return "a section or a note" if merged or no_figures else ""

    def _is_sum(self, price: str) -> bool:
        try:
            cost = read_value("cost", self.fields["cost"], price, self.mark)
        except UnclearError:
            return False
        return bool(cost) and cost in (self.in_section, self.in_all)

    def _misaligned(self, cells: list[str]) -> str:
        if any(cells[self.width :]):
            return "it has more cells than the header, so type its price and check the rest"
        # 1,200 with no quotes would otherwise pass as a price of 1, and 200 in the next column.
        at = self.places["cost"]
        pair = ",".join(cells[at : at + 2])
        cut_in_two = self.separator == "," and re.fullmatch(r"\$?[1-9]\d{0,2},\d{3}( ?cr\w*)?", pair)
        price_and_weight = self.places.get("kg") == at + 1 and re.fullmatch(r"\d{3},[1-9]\d\d", pair)
        if cut_in_two and "," not in cells[at] and not price_and_weight:
            return f"“{pair}” could be one number or two, so type its price and check the rest"
        return ""

    def _item(self, texts: dict[str, str]) -> dict[str, Any]:
        item = {name: read_value(name, self.fields[name], text, self.mark) for name, text in texts.items()}
        price_scales, weight_scales = is_by_factor(texts["cost"]), is_by_factor(texts.get("kg", ""))
        if price_scales or weight_scales:
            if BY_FACTOR not in self.fields:
                raise UnclearError("this game's homebrew has no cost factor, so write the figures without it")
            if (item["cost"] and not price_scales) or (item.get("kg") and not weight_scales):
                raise UnclearError("the cost factor multiplies both price and weight, so put × before both or neither")
            item[BY_FACTOR] = True
        # Where gear may be a weapon, its damage counts only if it is one.
        if "weapon" in self.fields and item.get("damage") is not None:
            item.setdefault("weapon", True)
        if RESTRICTED.search(texts["cost"]) or texts["name"].casefold().endswith("(r)"):
            item["restricted"] = True
        return item
