"""Finds a list's header, and which of its columns fills which of an item's fields."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import takewhile

from droidforge.campaigns.pasted.cells import MOST_COLUMNS, Cut, Line, has_figure
from droidforge.campaigns.pasted.headings import is_header, meaning
from droidforge.campaigns.pasted.values import CURRENCY, NOTHING, is_by_factor, is_figure
from rules.declarations import Declaration

Fields = Mapping[str, Declaration]
SAMPLES = 3


@dataclass
class Column:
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


@dataclass
class Table:
    above: list[Line]
    headings: list[str]
    body: list[Line]


def table_of(cut: Cut) -> Table:
    lines = cut.lines
    if cut.headings:
        return Table([], list(cut.headings), [line for line in lines if not is_header(line.cells)])
    start = next((index for index, line in enumerate(lines) if is_header(line.cells)), None)
    if start is not None:
        return _under_one_header(lines[:start], lines[start:])
    # A header in words that are not known here is the last full row before the figures.
    leading = list(takewhile(lambda line: not has_figure(line), lines))
    full = [index for index, line in enumerate(leading) if sum(map(bool, line.cells)) > 1]
    if full:
        header = lines[full[-1]].cells
        return Table(lines[: full[-1]], header, [line for line in lines[full[-1] + 1 :] if line.cells != header])
    return Table([], [""] * max((len(line.cells) for line in lines), default=0), lines)


def columns_of(table: Table) -> list[Column]:
    rows = [line.cells for line in table.body if has_figure(line)] or [line.cells for line in table.body]
    columns = (
        Column(index, heading, [row[index] for row in rows if row[index:] and row[index].casefold() not in NOTHING])
        for index, heading in enumerate(table.headings)
    )
    return [column for column in columns if column.heading or column.cells]


def assign(columns: list[Column], fields: Fields) -> None:
    """By heading, and then by what the cells hold. Between two likely prices it does not choose."""
    for name, declaration in fields.items():
        named = [column for column in columns if meaning(column.heading) in (name, meaning(declaration.label))]
        named = [column for column in named if not column.fills and not (name == "name" and column.is_numeric)]
        if len(named) == 1 or (named and name != "cost"):
            named[0].fills = name
    words = [column for column in columns if column.cells and not column.is_numeric]
    unused = [column for column in words if not column.fills] or words
    _guess(columns, "name", sorted(unused, key=lambda column: -len(set(column.cells)))[:1])
    figures = [column for column in columns if column.is_numeric and not column.fills]
    _guess(columns, "kg", [column for column in figures if _has_unit(column, r"kg\b")])
    figures = [column for column in figures if not column.fills]
    _guess(columns, "cost", [column for column in figures if _has_unit(column, CURRENCY)] or figures)


def _guess(columns: list[Column], name: str, likely: list[Column]) -> None:
    if len(likely) == 1 and all(column.fills != name for column in columns):
        likely[0].fills, likely[0].guessed = name, True


def _has_unit(column: Column, unit: str) -> bool:
    return any(re.search(unit, cell, re.IGNORECASE) for cell in column.cells)


def _under_one_header(above: list[Line], lines: list[Line]) -> Table:
    """A page of several tables repeats its header, perhaps with other columns. Their cells join the first one's."""
    headings: dict[tuple[str, int], str] = {}
    header: list[str] = []
    places: list[int] = []
    body = []
    for number, cells in lines:
        if is_header(cells):
            header, keys = cells, _keys(cells)
            for key, heading in zip(keys, cells, strict=True):
                if len(headings) < MOST_COLUMNS:
                    headings.setdefault(key, heading)
            places = [list(headings).index(key) if key in headings else MOST_COLUMNS for key in keys]
            continue
        placed = dict(zip(places, map(_with_factor, header, cells), strict=False))
        row = [placed.get(index, "") for index in range(len(headings))]
        body.append(Line(number, row + cells[len(header) :]))
    return Table(above, list(headings.values()), body)


def _keys(header: list[str]) -> list[tuple[str, int]]:
    """Keys that match columns across tables. With no name column, the first is it: wikis head that “Tools”."""
    meanings = [meaning(heading) for heading in header]
    if "name" not in meanings and meanings[0] not in ("cost", "kg"):
        meanings[0] = "name"
    return [(each, meanings[:index].count(each)) for index, each in enumerate(meanings)]


def _with_factor(heading: str, cell: str) -> str:
    """“Cost × cost factor” holds for every row. “Cost (x = cost factor)” only explains a sign."""
    for_all = is_by_factor(heading) and "=" not in heading
    return f"{cell} × cost factor" if for_all and is_figure(cell) and not is_by_factor(cell) else cell
