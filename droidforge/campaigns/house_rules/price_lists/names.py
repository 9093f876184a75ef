"""Works out each row's name: a sub-row takes its section's, and a name that looks misread is doubted."""

import re
from itertools import pairwise
from typing import NamedTuple

from droidforge.campaigns.house_rules.price_lists.headings import field_named_by, is_total
from droidforge.campaigns.house_rules.price_lists.lines import PastedLine
from droidforge.campaigns.house_rules.price_lists.values import NOTHING, is_figure

_FOOTNOTE = re.compile(r"(?:\s?\[(?:\d{1,2}|[a-qs-z]|note \d{1,2})\]|[*†‡¹⁴-⁹]|(?<![\d kc]m)[²³]){1,5}$")
# These mark a sub-row. A hyphen or a dot may be only a bullet.
_SUB_ROW = re.compile(r"(?:[—–↳└├→…]|--|\.\.)[-—–─.> ]*")
_BULLET = re.compile(r"[-•·*>] +|-(?=[^\W\d])")
_VARIANT = re.compile(
    r"light|medium|heavy|tiny|small|large|huge|basic|standard|improved|advanced|deluxe|(?:short|long)[- ]range"
    r"|(?:mk|mark|type|class|grade|model|rating|d[rc]|sr)\.? ?(?:\d+|[ivx]+|[a-e])|\+\d+(?: bonus)?"
    r"|\d[\d.,]*[- ]?(?:[kc]?m|kg|meters?|hours?|shots?|xp)(?: (?:range|radius|capacity))?|(?:with|per) .*",
    re.IGNORECASE,
)
_LEFT_OVER = re.compile(
    r"\[\[|\]\]|\{\{|\}\}|</?\w+[ >]|\[/?\w+=|\[/|\[\d+\]|~~|\*\*|[|\t]|[-._]{3}|^[-–—:;,]|[-–—:;,]$"
)


class RowName(NamedTuple):
    text: str
    doubt: str = ""
    heads_sub_rows: bool = False


class _NameCell(NamedTuple):
    depth: int
    text: str
    is_marked: bool = False
    is_priced: bool = False


def names_of(lines: list[PastedLine], name_column: int, price_column: int) -> list[RowName]:
    """Return each line's item name, with any doubt about it. A sub-row's starts with its parent row's."""
    entries = [_read_name_cell(line, name_column, price_column) for line in lines]
    least_depth = min((entry.depth for entry in entries if entry.is_priced and not is_total(entry.text)), default=0)
    parents: list[_NameCell] = []
    names = []
    for entry in entries:
        is_variant = bool(_VARIANT.fullmatch(entry.text))
        section = parents[-1] if parents and not parents[-1].is_priced else None
        if entry.is_priced and is_variant and section and section.depth == entry.depth:
            names.append(RowName(f"{section.text}, {entry.text}", "its name may or may not go on from the row above"))
            continue
        parents = [parent for parent in parents if parent.depth < entry.depth]
        name = RowName(entry.text, "its name looks like the second half of one" if is_variant else "")
        if parents and entry.text and (entry.is_marked or is_variant):
            name = RowName(f"{parents[-1].text}, {entry.text}")
        # Where every item is set in, the rows that stand out are only categories.
        elif parents and entry.text and parents[-1].depth >= least_depth:
            name = RowName(f"{parents[-1].text}, {entry.text}", "its name may or may not go on from the row above")
        names.append(RowName(name.text, name.doubt or _doubt(entry.text) or _doubt(name.text)))
        if entry.text:
            parents.append(entry._replace(text=name.text))
    return [
        name._replace(heads_sub_rows=after.depth > entry.depth and following.text.startswith(f"{name.text}, "))
        for (name, entry), (following, after) in pairwise(
            zip([*names, RowName("")], [*entries, _NameCell(0, "")], strict=True)
        )
    ]


def _read_name_cell(line: PastedLine, name_column: int, price_column: int) -> _NameCell:
    """Return a line's name without its bullet or footnote mark, and how deep it is indented."""
    cells = line.cells + [""] * (max(name_column, price_column) + 1)
    is_priced = cells[price_column].casefold() not in NOTHING
    # A section's name may stand in the first column, wherever the items' names are.
    text = cells[name_column] or ("" if is_priced else cells[0])
    marked = _SUB_ROW.match(text)
    mark = marked or _BULLET.match(text)
    text = _FOOTNOTE.sub("", text[mark.end() :] if mark else text).strip()
    depth = line.depth + (max(len(re.findall("[—–]", mark[0])), 1) if mark else 0)
    return _NameCell(depth, text if is_priced else text.rstrip(":"), bool(marked), is_priced)


def _doubt(name: str) -> str:
    """Return why this name may have been misread, or ""."""
    if is_figure(name):
        return "its name is a number, so its cells may be in the wrong columns"
    if name.casefold() in ('"', "”", "〃", "ditto", "same"):
        return "its name only points to the row above"
    if field_named_by(name) in ("cost", "kg") or re.search(r"[-,(:] ?(?:cost|price|weight)$", name, re.IGNORECASE):
        return "its name ends in a column's heading"
    if re.match(r"\d+ ?[x×] ", name):
        return "its price may be for several"
    return "its name holds marks that may not belong to it" if _LEFT_OVER.search(name[:300]) else ""
