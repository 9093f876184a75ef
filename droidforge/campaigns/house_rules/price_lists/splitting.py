"""Cuts pasted text into rows of cells, whether it came from a spreadsheet, a wiki, Markdown or a forum."""

import csv
import re
from collections.abc import Iterator

from droidforge.campaigns.house_rules.price_lists import markup
from droidforge.campaigns.house_rules.price_lists.headings import is_header
from droidforge.campaigns.house_rules.price_lists.lines import (
    BULLET,
    MOST_COLUMNS,
    PastedLine,
    SplitText,
    depth_of,
    has_figure,
    tidy,
)
from droidforge.campaigns.house_rules.price_lists.prose import prose_rows

MOST_LINES_IN_A_CELL = 30

_SPACES = re.compile(r"\s{2,}|\t")
_LEADERS = re.compile(r"\s?(?:[-–—_=·]{2,}|\.{2,}|…[….]*|(?:[.-] ){2,}[.-](?= ))\s?")
_DASHES = re.compile(r" [-–—/] ")


def split_cells(lines: list[str]) -> SplitText:
    """Split the lines into cells. Of the separators that find a header, or else of all, the best fit wins."""
    if any(line.lstrip().startswith("{|") for line in lines):
        return SplitText(tidy(markup.wiki_rows(lines)))
    if any(map(markup.ROW_TAG.search, lines)):
        return SplitText(tidy(markup.tagged_rows("\n".join(lines))))
    # Bars come first, since tabs may be only the padding between them.
    certain = [
        SplitText(tidy(_piped_rows(lines))),
        SplitText(tidy(_quoted_rows(lines, "\t"))),
        _split_quoted(lines, ";"),
    ]
    commas, spaced, led = _split_quoted(lines, ","), _split(lines, _SPACES), _split(lines, _LEADERS)
    tables = (*certain, commas, led, spaced, _split(lines, _DASHES))
    if headed := [table for table in tables if any(is_header(line.cells) for line in table.lines)]:
        return max(headed, key=_rows_with_figures)
    best = max(led, spaced, prose_rows(lines), commas, key=_rows_with_figures)
    # Tabs, bars and semicolons are rare in prose, so they need not explain every row.
    surest = max(certain, key=_rows_with_figures)
    return surest if 2 * _rows_with_figures(surest) >= max(_rows_with_figures(best), 1) else best


def _rows_with_figures(table: SplitText) -> int:
    return sum(map(has_figure, table.lines))


def _split_quoted(lines: list[str], separator: str) -> SplitText:
    return SplitText(tidy(_quoted_rows(lines, separator)), separator)


def _quoted_rows(lines: list[str], separator: str) -> Iterator[PastedLine]:
    """Read rows as a spreadsheet writes them. A quotation mark that is never closed spoils no row but its own."""
    start = 0
    while start < len(lines):
        ahead = (f"{line}\n" for line in lines[start : start + MOST_LINES_IN_A_CELL])
        reader = csv.reader(ahead, delimiter=separator, skipinitialspace=True, strict=True)
        try:
            cells = next(reader)
        except csv.Error:
            cells = []
        indent = (len(lines[start]) - len(lines[start].lstrip(" "))) // 2 * 2
        if cells and not any(re.search(rf"{separator}\d", cell.partition("\n")[2]) for cell in cells):
            yield PastedLine(start + 1, cells, indent)
            start += reader.line_num
        else:
            yield PastedLine(start + 1, lines[start].split(separator), indent)
            start += 1


def _piped_rows(lines: list[str]) -> Iterator[PastedLine]:
    """Yield each line split at its vertical bars, as in a Markdown table."""
    for number, line in enumerate(lines, 1):
        text = re.sub("[│┃║]", "|", markup.strip_links(line.strip())).removeprefix("|")
        cells = re.split(r"(?<!\\)\|", re.sub(r"(?<!\\)\|$", "", text), maxsplit=MOST_COLUMNS)
        yield PastedLine(number, list(map(markup.strip_markup, cells)))


def _split(lines: list[str], gap: re.Pattern[str]) -> SplitText:
    rows = []
    for number, line in enumerate(lines, 1):
        cells = gap.split(BULLET.sub("", line.strip()), MOST_COLUMNS)
        rows.append(PastedLine(number, list(map(markup.strip_markup, cells)), depth_of(line)))
    return SplitText(tidy(rows))
