"""Reads the source of Markdown, MediaWiki, BBCode and HTML: its text, and the cells of its tables."""

import html
import re
from collections.abc import Iterable, Iterator
from html.parser import HTMLParser
from typing import NamedTuple

from droidforge.campaigns.house_rules.price_lists.lines import MOST_COLUMNS, PastedLine

ROW_TAG = re.compile(r"[\[<]tr\b[^\]>]{0,200}[\]>]", re.IGNORECASE)

_PICTURE = re.compile(
    r"\[\[(?:file|image):[^\[\]]{0,300}\]\]|!\[[^\[\]]{0,200}\]\([^()]{0,300}\)|\[img\][^\[]{0,300}\[/img\]",
    re.IGNORECASE,
)
_LINK = re.compile(
    r"\[\[(?:[^\[\]|]{0,200}\|)?([^\[\]|]{1,200})\]\]|\[([^\[\]]{1,200})\]\([^ ]{0,300}\)"
    r"|\[https?://[^ \]]{1,300} ([^\[\]]{1,200})\]"
)
_EMPHASIS = re.compile(r"(?<![\w*\\])([*_`]{1,3})(?=[^\s*_`])(.{1,200}?)(?<=\S)\1(?![\w*])")
_TAG = re.compile(
    r"'{2,5}|<ref\b[^<]{0,300}(?:</ref>|/>)|<sup\b.{0,300}?</sup>|(?<=\S)\[\^?\d{1,2}\]"
    r"|[\[<]/?(?:[biu]|url|colou?r|size|font|list|code|quote|spoiler|center|span|small)(?:[= ][^\]>]{0,300})?[\]>]"
    r"|</?(?:a|p|em|strong|img|div)\b[^>]{0,300}>",
    re.IGNORECASE,
)
_INDENT = re.compile(r"^\s*(?:&(?:nbsp|e[mn]sp);\s?){2,20}|^\s*&emsp;")
_BBCODE_TABLE_TAG = re.compile(r"\[(/?t(?:[dhr]|able))\b([^\]>]{0,200})\]", re.IGNORECASE)
# Every "<" but that of a complete table tag. An unclosed tag would make the parser slow, or swallow later rows.
_NOT_A_TABLE_TAG = re.compile(r"""<(?!/?t(?:[dhr]|able)(?=[\s/>])(?:[^<>"']|"[^<"]*"|'[^<']*')*+>)""", re.IGNORECASE)
_WIKI_ATTRIBUTES = re.compile(r"([^|\[{]{0,300}=[^|\[{]{0,300})\|")


class _MarkupCell(NamedTuple):
    attributes: str
    text: str

    def span(self, direction: str) -> int:
        """Return how many columns ("col") or rows ("row") the cell covers."""
        found = re.search(rf"{direction}span\s*=\s*[\"']?([0-9]{{1,3}})", self.attributes, re.IGNORECASE)
        return max(int(found[1]), 1) if found else 1


def strip_links(text: str) -> str:
    return _LINK.sub(lambda link: link[1] or link[2] or link[3], _PICTURE.sub("", text))


def strip_markup(text: str) -> str:
    """Return the words without links, emphasis and footnote marks. An indent made of entities becomes an arrow."""
    # A space between two figures would join them as thousands.
    text = re.sub(r"(?<=\d) ?<br ?/?> ?(?=\d)", " / ", text)
    text = _TAG.sub("", strip_links(re.sub(r"<br ?/?>", " ", _INDENT.sub("↳ ", text))))
    text = " ".join(html.unescape(re.sub(r"\\([^\w\s])", r"\1", _EMPHASIS.sub(r"\2", text))).split())
    return "" if text == "↳" else text


def wiki_rows(lines: list[str]) -> Iterator[PastedLine]:
    """Read MediaWiki's source, in which a row's cells share a line or have one each."""
    rows: dict[int, list[_MarkupCell]] = {}
    row: list[_MarkupCell] = []
    for number, line in enumerate(map(str.strip, lines), 1):
        if line.startswith(("{|", "|-", "|}", "|+")):
            row = []
        elif line.startswith(("|", "!")):
            if not row:
                rows[number] = row
            row += map(_wiki_cell, re.split(r"\|\||!!", line[1:])[:MOST_COLUMNS])
        elif row:
            row[-1] = row[-1]._replace(text=f"{row[-1].text} {line}")
    return _expand_merged_cells(rows.items())


def _wiki_cell(source: str) -> _MarkupCell:
    found = _WIKI_ATTRIBUTES.match(source)
    return _MarkupCell(found[1], source[found.end() :]) if found else _MarkupCell("", source)


def tagged_rows(text: str) -> Iterator[PastedLine]:
    """Read a table in BBCode or HTML. Each cell keeps its own markup and entities, for `strip_markup`."""
    source = _BBCODE_TABLE_TAG.sub(r"<\1 \2>", text).replace("&", "&amp;")
    parser = _TableParser()
    parser.feed(_NOT_A_TABLE_TAG.sub("&lt;", source))
    parser.close()
    return _expand_merged_cells(parser.rows)


class _TableParser(HTMLParser):
    """Collects the cells of each row of an HTML table, with a number for the row.

    The number is the row's line in the text, plus one for each row so far that began on the same line as another.
    """

    def __init__(self) -> None:
        super().__init__()
        self.rows: list[tuple[int, list[_MarkupCell]]] = []
        self.row_line = self.row_number = 0
        self.in_cell = False

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.in_cell = tag in ("td", "th") and bool(self.rows)
        if tag == "tr":
            line = self.getpos()[0]
            self.row_line, self.row_number = line, self.row_number + max(line - self.row_line, 1)
            self.rows.append((self.row_number, []))
        elif self.in_cell:
            self.rows[-1][1].append(_MarkupCell(self.get_starttag_text() or "", ""))

    def handle_endtag(self, tag: str) -> None:
        self.in_cell = False

    def handle_data(self, data: str) -> None:
        if self.in_cell:
            cells = self.rows[-1][1]
            cells[-1] = cells[-1]._replace(text=cells[-1].text + data)


def _expand_merged_cells(rows: Iterable[tuple[int, list[_MarkupCell]]]) -> Iterator[PastedLine]:
    """Repeat a cell in each row that it spans, and leave the further columns that it spans empty."""
    above: dict[int, tuple[str, int]] = {}
    for number, cells in rows:
        placed = {column: (text, left - 1) for column, (text, left) in above.items() if left > 1}
        free = (column for column in range(MOST_COLUMNS) if column not in placed)
        for cell in cells[:MOST_COLUMNS]:
            texts = [strip_markup(cell.text), *[""] * (cell.span("col") - 1)]
            for text, column in zip(texts, free, strict=False):
                placed[column] = (text, cell.span("row"))
        above = placed
        yield PastedLine(number, [placed.get(column, ("", 0))[0] for column in range(max(placed, default=-1) + 1)])
