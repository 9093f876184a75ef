"""Finds a list's header, and which of its columns fills which of an item's fields."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import takewhile

from droidforge.campaigns.house_rules.price_lists.headings import field_named_by, is_header
from droidforge.campaigns.house_rules.price_lists.lines import MOST_COLUMNS, PastedLine, SplitText, has_figure
from droidforge.campaigns.house_rules.price_lists.values import CURRENCY, NOTHING, is_by_factor, is_figure
from rules.schema.declarations import Declaration

Fields = Mapping[str, Declaration]
SAMPLES = 3


@dataclass
class PastedColumn:
    index: int
    heading: str
    # Its cells in the rows that have a figure, without the blank ones.
    cells: list[str]
    # The item's field, if it fills one.
    fills: str = ""
    # Whether that was told from its cells, and not from its heading.
    guessed: bool = False

    @property
    def samples(self) -> list[str]:
        return self.cells[:SAMPLES]

    @property
    def is_numeric(self) -> bool:
        return 2 * sum(map(is_figure, self.cells)) >= max(len(self.cells), 1)

    @property
    def is_all_figures(self) -> bool:
        return bool(self.cells) and all(map(is_figure, self.cells))


@dataclass
class PastedTable:
    above: list[PastedLine]
    headings: list[str]
    body: list[PastedLine]


def table_of(cut: SplitText) -> PastedTable:
    """Divide the lines into those above the header, the headings and the body."""
    lines = cut.lines
    if cut.headings:
        return PastedTable([], list(cut.headings), [line for line in lines if not is_header(line.cells)])
    start = next((index for index, line in enumerate(lines) if is_header(line.cells)), None)
    if start is not None:
        return _join_tables(lines[:start], lines[start:])
    # A header in words that are not known here is the last full row before the figures.
    leading = list(takewhile(lambda line: not has_figure(line), lines))
    full = [index for index, line in enumerate(leading) if sum(map(bool, line.cells)) > 1]
    if full:
        header = lines[full[-1]].cells
        body = [line for line in lines[full[-1] + 1 :] if line.cells != header]
        return PastedTable(lines[: full[-1]], header, list(_realign(body, len(header))))
    width = max((len(line.cells) for line in lines), default=0)
    return PastedTable([], [""] * width, list(_realign(lines, width)))


def _realign(lines: list[PastedLine], width: int) -> Iterator[PastedLine]:
    """Yield the lines, with those that lack cells marked as short.

    A row that lacks only its first cells is moved right instead, since a web page copies a merged cell only once.
    """
    full: list[bool] = []
    for line in lines:
        figures = [is_figure(cell) for cell in line.cells]
        if is_header(line.cells):
            width, full = len(line.cells), []
        elif len(figures) >= width:
            full = figures if any(figures) else full
        elif any(figures) and not figures[0] and full[-len(figures) :] == figures != full[: len(figures)]:
            line = line._replace(cells=[""] * (len(full) - len(figures)) + line.cells)
        else:
            line = line._replace(short=True)
        yield line


def columns_of(table: PastedTable) -> list[PastedColumn]:
    """Return the table's columns, without those that have neither a heading nor a cell."""
    rows = [line.cells for line in table.body if has_figure(line)] or [line.cells for line in table.body]
    columns = []
    for index, heading in enumerate(table.headings):
        cells = [row[index] for row in rows if row[index:] and row[index].casefold() not in NOTHING]
        if heading or cells:
            columns.append(PastedColumn(index, heading, cells))
    return columns


def assign_fields(columns: list[PastedColumn], fields: Fields) -> None:
    """Set the field that each column fills, by its heading or else its cells. Two likely prices are left unset."""
    for name, declaration in fields.items():
        names = name, field_named_by(declaration.label)
        named = [column for column in columns if field_named_by(column.heading) in names]
        named = [column for column in named if not column.fills and not (name == "name" and column.is_all_figures)]
        if len(named) == 1 or (named and name != "cost"):
            named[0].fills = name
    words = [column for column in columns if column.cells and not column.is_numeric]
    unused = [column for column in words if not column.fills] or words
    _guess(columns, "name", sorted(unused, key=lambda column: -len(set(column.cells)))[:1])
    figures = [column for column in columns if column.is_numeric and not column.fills]
    _guess(columns, "kg", [column for column in figures if _has_unit(column, r"kg\b")])
    figures = [column for column in figures if not column.fills]
    _guess(columns, "cost", [column for column in figures if _has_unit(column, CURRENCY)] or figures)


def _guess(columns: list[PastedColumn], name: str, likely: list[PastedColumn]) -> None:
    """Give a field that has no column to the likely one, if there is exactly one."""
    if len(likely) == 1 and all(column.fills != name for column in columns):
        likely[0].fills, likely[0].guessed = name, True


def _has_unit(column: PastedColumn, unit: str) -> bool:
    return any(re.search(unit, cell, re.IGNORECASE) for cell in column.cells)


def _join_tables(above: list[PastedLine], lines: list[PastedLine]) -> PastedTable:
    """Join tables that each have a header into one, matching their columns by heading."""
    headings: dict[tuple[str, int], str] = {}
    header: list[str] = []
    places: list[int] = []
    body = []
    for line in _realign(lines, 0):
        cells = line.cells
        # A later table may have no prices, and its figures must not be taken for them.
        if is_header(cells) or (not has_figure(line) and {"name", "kg"} <= set(map(field_named_by, cells))):
            header, keys = cells, _column_keys(cells)
            for key, heading in zip(keys, cells, strict=True):
                if len(headings) < MOST_COLUMNS:
                    headings.setdefault(key, heading)
            places = [list(headings).index(key) if key in headings else MOST_COLUMNS for key in keys]
            continue
        placed = dict(zip(places, map(_with_factor, header, cells), strict=False))
        row = [placed.get(index, "") for index in range(len(headings))]
        body.append(line._replace(cells=row + cells[len(header) :]))
    return PastedTable(above, list(headings.values()), body)


def _column_keys(header: list[str]) -> list[tuple[str, int]]:
    """Return keys that match columns across tables. With no name column, the first is it, as under “Tools”."""
    meanings = [field_named_by(heading) for heading in header]
    if "name" not in meanings and meanings[0] not in ("cost", "kg"):
        meanings[0] = "name"
    return [(each, meanings[:index].count(each)) for index, each in enumerate(meanings)]


def _with_factor(heading: str, cell: str) -> str:
    """Add the cost factor to a figure under “Cost × cost factor”, but not under “Cost (x = cost factor)”."""
    for_all = is_by_factor(heading) and "=" not in heading
    return f"{cell} × cost factor" if for_all and is_figure(cell) and not is_by_factor(cell) else cell
