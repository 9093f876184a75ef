"""Cuts pasted text into rows of cells, whether it came from a spreadsheet, a wiki, Markdown or a forum."""

import csv
import html
import re
from collections.abc import Iterator
from typing import NamedTuple

from droidforge.campaigns.pasted.headings import is_header
from droidforge.campaigns.pasted.values import CURRENCY, FACTOR, is_figure

MOST_COLUMNS = 40
MOST_LINES_IN_A_CELL = 30

_LINK = re.compile(r"\[\[(?:[^\[\]|]{0,200}\|)?([^\[\]|]{1,200})\]\]|\[([^\[\]]{1,200})\]\([^ ]{0,300}\)")
_EMPHASIS = re.compile(r"(?<![\w*\\])([*_`]{1,3})(?=[^\s*_`])(.{1,200}?)(?<=\S)\1(?![\w*])")
_TAG = re.compile(
    r"'{2,5}|<ref\b[^<]{0,300}(?:</ref>|/>)|<sup>[^<]{0,20}</sup>"
    r"|[\[<]/?(?:[biu]|url|colou?r|size|font|list|code|quote|spoiler|center|span|small)(?:[= ][^\]>]{0,300})?[\]>]",
    re.IGNORECASE,
)
_ROW_TAG = re.compile(r"[\[<]tr\b[^\]>]{0,200}[\]>]", re.IGNORECASE)
_CELL_TAG = re.compile(r"[\[<]t[dh]\b[^\]>]{0,200}[\]>]", re.IGNORECASE)
_CLOSING_TAG = re.compile(r"[\[<]/t(?:[dhr]|able)[\]>]", re.IGNORECASE)
_BULLET = re.compile(r"^(?:[-*+>#–]+ |[•·▪◦] ?|\[\*\] ?|\d{1,3}[.)] )")

_DIGITS = r"(?:\d{1,3}(?: \d{3})+|\d(?:[\d.,'’]{0,20}\d)?)(?![.,]?\d)k?"
_MONEY = rf"(?:[$€£] ?{_DIGITS}|{_DIGITS} ?{CURRENCY})"
_BEFORE, _AFTER = r"(?:\(r\) ?)?(?:[x×] ?)?", rf"(?: ?[x×*] ?{FACTOR})?(?: each)?(?: ?\(r\))?"
_LEADER = r"(?: [-=@]+ ?|- | ?[–—:…]+ ?| ?\.{2,40} ?)"
_ENDS = r"(?=$|[.,;]( |$)| ?[(\[]| [-–—|/] )"
# Each gives a name, a price and the rest of the line. The first to match counts.
_LISTED = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        rf"(?P<name>.{{1,200}}?)(?:{_LEADER}|,? [(\[]?)(?P<price>{_BEFORE}{_MONEY}{_AFTER})[)\]]?(?P<rest>.*)",
        rf"(?P<name>.{{1,200}}?){_LEADER}(?P<price>{_BEFORE}(?:{_DIGITS}|free){_AFTER}){_ENDS}(?P<rest>.*)",
        rf"(?P<price>{_MONEY}{_AFTER}){_LEADER}(?P<name>.+)(?P<rest>)",
        rf"(?P<name>(?:(?!, ?\d).){{1,200}}), (?P<price>{_BEFORE}{_DIGITS}{_AFTER})(?P<rest>)",
        r"(?P<name>.{1,200}) [-–—] (?P<price>.{1,30})(?P<rest>)",
    )
]
# Tried only on a whole list: among lines with dashes, "Tier 2" is a section.
_UNMARKED = [re.compile(rf"(?P<name>.{{0,200}}?[^,;]) (?P<price>{_BEFORE}{_DIGITS}{_AFTER})(?P<rest>)", re.IGNORECASE)]
_WEIGHT = re.compile(rf"[(\[]?((?:[x×] ?)?[\d.,]{{1,20}}(?: ?[x×] ?{FACTOR})? ?kg\b(?: ?[x×] ?{FACTOR})?)[)\]]?", re.I)
_JOINS = " ,;:.-–—|/"


class Line(NamedTuple):
    # Where it starts in the text, counting from 1.
    number: int
    cells: list[str]


class Cut(NamedTuple):
    lines: list[Line]
    separator: str = ""
    # For running text, whose parts are known without a header.
    headings: tuple[str, ...] = ()


def cut(lines: list[str]) -> Cut:
    """By the separator that finds a header, or else the one that finds a figure in the most rows."""
    if any(line.lstrip().startswith("{|") for line in lines):
        return Cut(_tidy(_wiki_rows(lines)))
    if any(map(_ROW_TAG.search, lines)):
        return Cut(_tidy(_tagged_rows("\n".join(lines))))
    certain = [Cut(_tidy(_quoted_rows(lines, "\t"))), Cut(_tidy(_piped_rows(lines))), _separated(lines, ";")]
    aligned, commas = Cut(_tidy(_aligned_rows(lines))), _separated(lines, ",")
    for table in (*certain, commas, aligned):
        if any(is_header(line.cells) for line in table.lines):
            return table
    best = max(aligned, _listed(lines, _LISTED), _listed(lines, _UNMARKED), commas, key=_rows_with_figures)
    # Tabs, bars and semicolons are rare in prose, so they need not explain every row.
    return next((each for each in certain if 2 * _rows_with_figures(each) >= max(_rows_with_figures(best), 1)), best)


def has_figure(line: Line) -> bool:
    return sum(map(bool, line.cells)) > 1 and any(map(is_figure, line.cells))


def _rows_with_figures(table: Cut) -> int:
    return sum(map(has_figure, table.lines))


def _tidy(rows: Iterator[Line]) -> list[Line]:
    """Without blank rows, or the rules and fences of a table from a chat."""
    stripped = (Line(number, [cell.strip() for cell in cells[:MOST_COLUMNS]]) for number, cells in rows)
    return [line for line in stripped if "".join(line.cells).strip("-:`=+ ")]


def _plain(text: str) -> str:
    """Without the links and emphasis of Markdown, wikis and forums."""
    text = _TAG.sub("", _LINK.sub(lambda link: link[1] or link[2], re.sub(r"<br ?/?>", " ", text)))
    return html.unescape(re.sub(r"\\([^\w\s])", r"\1", _EMPHASIS.sub(r"\2", text)))


def _separated(lines: list[str], separator: str) -> Cut:
    return Cut(_tidy(_quoted_rows(lines, separator)), separator)


def _quoted_rows(lines: list[str], separator: str) -> Iterator[Line]:
    """A quotation mark that is never closed spoils no row but its own."""
    start = 0
    while start < len(lines):
        ahead = (f"{line}\n" for line in lines[start : start + MOST_LINES_IN_A_CELL])
        reader = csv.reader(ahead, delimiter=separator, skipinitialspace=True, strict=True)
        try:
            cells = next(reader)
        except csv.Error:
            cells = []
        if cells and not any(re.search(rf"{separator}\d", cell.partition("\n")[2]) for cell in cells):
            yield Line(start + 1, cells)
            start += reader.line_num
        else:
            yield Line(start + 1, lines[start].split(separator))
            start += 1


def _piped_rows(lines: list[str]) -> Iterator[Line]:
    for number, line in enumerate(lines, 1):
        unlinked = _LINK.sub(lambda link: link[1] or link[2], line.strip())
        yield Line(number, [_plain(cell) for cell in re.split(r"(?<!\\)\|", unlinked.removeprefix("|"))])


def _aligned_rows(lines: list[str]) -> Iterator[Line]:
    return (Line(number, re.split(r"\s{2,}", _BULLET.sub("", line.strip()))) for number, line in enumerate(lines, 1))


def _wiki_rows(lines: list[str]) -> Iterator[Line]:
    """MediaWiki's source, in which a row's cells share a line or have one each."""
    row = Line(0, [])
    for number, line in enumerate(map(str.strip, lines), 1):
        if line.startswith(("{|", "|-", "|}", "|+")):
            yield row
            row = Line(0, [])
        elif line.startswith(("|", "!")):
            # Before a lone bar come the cell's attributes.
            cells = [_plain(cell).rpartition("|")[2] for cell in re.split(r"\|\||!!", line[1:])]
            row = Line(row.number or number, row.cells + cells)
    yield row


def _tagged_rows(text: str) -> Iterator[Line]:
    """A table in BBCode or HTML."""
    before, *rows = _ROW_TAG.split(text)
    number = 1 + before.count("\n")
    for row in rows:
        yield Line(number, [_plain(_CLOSING_TAG.split(cell)[0]) for cell in _CELL_TAG.split(row)[1:]])
        number += row.count("\n")


def _listed(lines: list[str], patterns: list[re.Pattern[str]]) -> Cut:
    rows = _tidy(Line(number, _listed_cells(line, patterns)) for number, line in enumerate(lines, 1))
    headings = ("Name", "Price", "Weight", "Description")
    # An empty column would wipe the weights or descriptions of items that are pasted again.
    used = [index for index in range(len(headings)) if index < 2 or any(row.cells[index] for row in rows)]
    narrowed = [Line(number, [cells[index] for index in used]) for number, cells in rows]
    return Cut(narrowed, headings=tuple(headings[index] for index in used))


def _listed_cells(line: str, patterns: list[re.Pattern[str]]) -> list[str]:
    text = _BULLET.sub("", " ".join(_plain(line).split()))
    found = next(filter(None, (pattern.fullmatch(text) for pattern in patterns)), None)
    if found is None:
        return [text, "", "", ""]
    rest, weight = found["rest"].lstrip(_JOINS), ""
    if weighed := _WEIGHT.match(rest):
        rest, weight = rest[weighed.end() :].lstrip(_JOINS), weighed[1]
    return [found["name"], found["price"], weight, re.sub(r"^\(([^()]*)\)$", r"\1", rest)]
