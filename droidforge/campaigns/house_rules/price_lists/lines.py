import re
from collections.abc import Iterable
from typing import NamedTuple

from droidforge.campaigns.house_rules.price_lists.values import is_figure

MOST_COLUMNS = 40
BULLET = re.compile(r"^(?:[-*+>#–—]+ |[•·▪◦↳] ?|\[\*\] ?|\d{1,3}[.)] )")


class PastedLine(NamedTuple):
    # Where it starts in the text, counting from 1.
    number: int
    cells: list[str]
    # How far it is set in, by spaces and a bullet.
    depth: int = 0
    # Whether it has fewer cells than the table has columns.
    short: bool = False
    # Why its cells may be the wrong ones.
    doubt: str = ""


class SplitText(NamedTuple):
    lines: list[PastedLine]
    separator: str = ""
    # For running text, whose parts are known without a header.
    headings: tuple[str, ...] = ()


def has_figure(line: PastedLine) -> bool:
    """Say whether the line has at least two filled cells, one of which is a number."""
    return sum(map(bool, line.cells)) > 1 and any(map(is_figure, line.cells))


def depth_of(text: str) -> int:
    """Return a number that grows with a line's indent and bullet. One stray space is no indent."""
    words = text.lstrip()
    indent = len(text[: len(text) - len(words)].expandtabs(4))
    bullet = BULLET.match(words)
    marks = len(re.findall(r"[-*+>–—]", bullet[0])) or 1 if bullet and not words.startswith("#") else 0
    return indent // 2 * 2 + marks


def tidy(lines: Iterable[PastedLine]) -> list[PastedLine]:
    """Trim each cell, and drop blank rows and the rules and fences of a table from a chat."""
    trimmed = (line._replace(cells=[cell.strip() for cell in line.cells[:MOST_COLUMNS]]) for line in lines)
    return [line for line in trimmed if re.search(r"[^-:`=+|_\s\u2500-\u257f]", "".join(line.cells))]
