"""Makes items of a pasted list's rows, with the GM's corrections. A bad row holds up no other."""

import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from droidforge.campaigns.house_rules.price_lists import values
from droidforge.campaigns.house_rules.price_lists.columns import (
    Fields,
    PastedColumn,
    assign_fields,
    columns_of,
    table_of,
)
from droidforge.campaigns.house_rules.price_lists.headings import is_total, is_weight_in_another_unit
from droidforge.campaigns.house_rules.price_lists.lines import PastedLine
from droidforge.campaigns.house_rules.price_lists.names import RowName, names_of
from droidforge.campaigns.house_rules.price_lists.prose import may_hold_a_price
from droidforge.campaigns.house_rules.price_lists.splitting import split_cells
from droidforge.campaigns.house_rules.price_lists.values import UnclearError, is_by_factor, is_figure, read_value
from droidforge.library.search import fold_text
from rules.fields import MAX_ROWS
from rules.schema.declarations import declared
from rules.system import AnySystem

# Under the csv module's limit for one cell.
MOST_CHARACTERS = 120_000
MOST_LINES = 1_000
# The flag of a game whose prices and weights may be multiplied by a cost factor.
BY_FACTOR = "by_size"


@dataclass(frozen=True)
class Corrections:
    """What the GM changed in the preview. Rows go by their number, and columns by their index."""

    fills: Mapping[int, str] = field(default_factory=dict)
    cells: Mapping[tuple[int, int], str] = field(default_factory=dict)
    left_out: Collection[int] = ()
    # Rows in doubt that the GM says are right as they read.
    confirmed: Collection[int] = ()


class PreviewCell(NamedTuple):
    column: int
    label: str
    text: str
    mended: bool


@dataclass
class PastedRow:
    number: int
    pasted: str
    cells: dict[str, PreviewCell]
    left_out: bool
    confirmed: bool
    item: dict[str, Any] = field(default_factory=dict)
    fault: str = ""
    # Its only fault is that it might have been read another way.
    in_doubt: bool = False

    @property
    def mended(self) -> bool:
        return any(cell.mended for cell in self.cells.values())


class SkippedPart(NamedTuple):
    note: str
    # A row that the GM can still make an item of.
    row: PastedRow | None = None


@dataclass
class PriceList:
    columns: list[PastedColumn] = field(default_factory=list)
    rows: list[PastedRow] = field(default_factory=list)
    # Why nothing can be stored.
    fault: str = ""
    # What was passed over, so that nothing goes missing unseen.
    skipped: list[SkippedPart] = field(default_factory=list)

    @property
    def kept(self) -> list[PastedRow]:
        """Return the rows to store: those that have no fault and are not left out."""
        return [row for row in self.rows if not row.fault and not row.left_out]

    @property
    def unread(self) -> list[PastedRow]:
        """Return the rows that have a fault and are not left out."""
        return [row for row in self.rows if row.fault and not row.left_out]

    @property
    def layout(self) -> str:
        """Return which column fills which field, as text for the preview's form to send back."""
        return ",".join(f"{column.index}:{column.fills}" for column in self.columns)

    @property
    def unsure(self) -> bool:
        """Say whether the GM should check the columns. Names in the first one need no check."""
        return not self.rows or any(each.guessed and (each.index, each.fills) != (0, "name") for each in self.columns)


def fields_of(system: AnySystem) -> Fields:
    """Return the fields of the game's homebrew item that a cell can fill."""
    table = declared(system.document).members()["house_rules"].members()["homebrew"].members()[system.equipment_table]
    members = table.item.members() if table.item else {}
    kinds = ("text", "notes", "whole", "weight", "flag")
    return {name: member for name, member in members.items() if name != "slug" and member.kind in kinds}


def read_list(text: str, fields: Fields, corrections: Corrections | None = None) -> PriceList:
    """Parse pasted text into columns and items, with the GM's corrections applied."""
    corrections = corrections or Corrections()
    lines = re.split(r"\r\n?|\n", re.sub("[\ufeff\u200b]", "", text).replace("\xa0", " ").rstrip("\r\n "))
    if len(text) > MOST_CHARACTERS or len(lines) > MOST_LINES:
        return PriceList(fault=f"A list can hold {MOST_LINES:,} lines and {MOST_CHARACTERS:,} characters. Paste less.")
    pieces = split_cells(lines)
    if len(pieces.lines) > MOST_LINES:
        return PriceList(fault=f"A list can hold {MOST_LINES:,} rows. Paste less.")
    table = table_of(pieces)
    columns = columns_of(table)
    if not table.body or len(columns) < 2 or (pieces.headings and not columns[1].cells):
        return PriceList(fault="No items were found. Each needs a row of its own, with a name and a price.")
    assign_fields(columns, fields)
    for column in columns:
        if (chosen := corrections.fills.get(column.index)) is not None:
            column.fills, column.guessed = chosen if chosen in fields else "", False
    if fault := _column_fault(columns, fields):
        return PriceList(columns, fault=fault)
    reader = _RowReader(PriceList(columns), fields, corrections, len(table.headings), pieces.separator)
    notes = [*_unused_column_notes(columns), *(f"Row {line.number} is above the header." for line in table.above)]
    reader.pasted.skipped += map(SkippedPart, notes)
    names = names_of(table.body, reader.places["name"], reader.places["cost"])
    for line, name in zip(table.body, names, strict=True):
        reader.add(line, name)
        if len(reader.pasted.rows) > MAX_ROWS:
            return PriceList(fault=f"Row {line.number}: a list can hold {MAX_ROWS} items. Paste the ones you need.")
    return reader.pasted


def _column_fault(columns: list[PastedColumn], fields: Fields) -> str:
    """Return a message if a field has two columns, or the name or the price has none. Otherwise return ""."""
    filled = [column.fills for column in columns]
    for name, declaration in fields.items():
        if filled.count(name) > 1:
            return f"Only one column can be the {declaration.label.lower()}."
    missing = [fields[name].label.lower() for name in ("name", "cost") if name not in filled]
    return f"Choose the column that holds the {', and the one that holds the '.join(missing)}." if missing else ""


def _unused_column_notes(columns: list[PastedColumn]) -> list[str]:
    return [
        f"The column “{column.heading[:40] or column.index + 1}” is not "
        + ("in kilograms, so it is not used." if is_weight_in_another_unit(column.heading) else "used.")
        for column in columns
        if not column.fills
    ]


class _RowReader:
    """Adds lines to a PriceList one at a time, each as an item, a row to mend, or a skipped row."""

    def __init__(self, pasted: PriceList, fields: Fields, corrections: Corrections, width: int, separator: str) -> None:
        self.pasted, self.fields, self.corrections = pasted, fields, corrections
        self.width, self.separator = width, separator
        self.places = {column.fills: column.index for column in pasted.columns if column.fills}
        cells = {column.fills: column.cells for column in pasted.columns}
        self.mark = values.decimal_mark(cells["cost"], cells.get("kg", ()))
        self.names: set[str] = set()
        # Sums of the prices so far, by which a total with no clear name is known.
        self.in_section = self.in_all = 0
        self.figure_columns = [column.index for column in pasted.columns if column.is_numeric]

    def add(self, line: PastedLine, name: RowName) -> None:
        cells = line.cells + [""] * (self.width - len(line.cells))
        row, misaligned = self._apply_corrections(line.number, cells, name.text), self._misalignment(cells)
        if (kind := self._reason_to_skip(cells, heads_sub_rows=name.heads_sub_rows)) and not row.mended:
            note = f"Row {line.number}, “{next(filter(None, cells))[:40]}”, is {kind}."
            self.pasted.skipped.append(SkippedPart(note, row))
            self.in_section = 0
            return
        try:
            if misaligned and not row.cells["cost"].text:
                raise UnclearError(misaligned)
            row.item = self._read_item({key: cell.text for key, cell in row.cells.items()})
            self._add_to_sums(row)
            doubt = line.doubt or name.doubt or self._doubt(cells, short=line.short)
            if doubt and not row.mended and not row.confirmed:
                row.in_doubt = True
                raise UnclearError(doubt)
        except UnclearError as error:
            row.fault = f"Row {line.number}: {error}."
        self.pasted.rows.append(row)

    def _doubt(self, cells: list[str], *, short: bool) -> str:
        """Return why the row's figures may be in the wrong columns, or ""."""
        lacks_a_figure = any(not cells[index] for index in self.figure_columns if index > self.places["name"])
        # A CSV file drops only the empty cells at a row's end.
        if short and lacks_a_figure and not self.separator:
            return "it has fewer cells than the other rows, so its figures may be in the wrong columns"
        unnamed = (cells[column.index] for column in self.pasted.columns if not column.heading and not column.fills)
        if any(re.match(r"\W?\d[\d,.]*[,;.]? ", cell) and not is_figure(cell) for cell in unnamed):
            return "it has more than one number that could be a price"
        return ""

    def _add_to_sums(self, row: PastedRow) -> None:
        """Add the row's price to the running sums, and refuse a name that came before."""
        self.in_section += row.item["cost"]
        self.in_all += row.item["cost"]
        if fold_text(row.item["name"]) in self.names:
            raise UnclearError(f"“{row.item['name']}” is in the list twice")
        if not row.left_out:
            self.names.add(fold_text(row.item["name"]))

    def _apply_corrections(self, number: int, cells: list[str], name: str) -> PastedRow:
        """Return a line as a PastedRow, with what the GM typed in place of the pasted cells."""
        texts = {key: cells[index] for key, index in self.places.items()} | {"name": name}
        if self._misalignment(cells):
            # A price that may have been cut in two is asked for afresh.
            texts["cost"] = ""
        shown = {}
        for key, index in self.places.items():
            typed = self.corrections.cells.get((number, index), texts[key]).strip()
            # A browser drops the line breaks from a field.
            mended = re.sub("[\r\n]", "", typed) != texts[key].replace("\n", "")
            shown[key] = PreviewCell(index, self.fields[key].label, typed if mended else texts[key], mended)
        pasted = (self.separator or " · ").join(filter(None, cells))
        return PastedRow(
            number, pasted, shown, number in self.corrections.left_out, number in self.corrections.confirmed
        )

    def _reason_to_skip(self, cells: list[str], *, heads_sub_rows: bool) -> str:
        """Return what the row is if it is no item, such as "a total", or else ""."""
        name, price, first = cells[self.places["name"]], cells[self.places["cost"]], next(filter(None, cells))
        if is_total(name) or is_total(first):
            return "a total"
        if (not name or name.casefold().startswith("total ")) and self._is_sum(price):
            return "a total"
        # A merged cell is copied once, or once for each column.
        merged = set(cells) <= {first, ""} and not is_figure(first)
        no_values = not any(cells[index] for key, index in self.places.items() if key != "name")
        # A section may be numbered, but a figure after the name may be a price in the wrong column.
        after_name = cells[self.places["name"] + 1 :]
        if (merged or (no_values and not any(map(is_figure, after_name)))) and not may_hold_a_price(name or first):
            return "a section or a note"
        return "a section or a note" if heads_sub_rows and price.casefold() in values.NOTHING else ""

    def _is_sum(self, price: str) -> bool:
        """Say whether this price equals the sum of the prices above it, in its section or in the whole list."""
        try:
            cost = read_value("cost", self.fields["cost"], price, self.mark)
        except UnclearError:
            return False
        return bool(cost) and cost in (self.in_section, self.in_all)

    def _misalignment(self, cells: list[str]) -> str:
        """Return why the row's price may have been split across cells, or ""."""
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

    def _read_item(self, texts: dict[str, str]) -> dict[str, Any]:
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
        if values.RESTRICTED.search(texts["cost"]) or texts["name"].casefold().endswith(("(r)", "[r]", "(restricted)")):
            item["restricted"] = True
        return item
