"""The stat block alone, short enough for one Discord message."""

from dataclasses import dataclass

from droidforge.exports.escaping import for_markdown
from droidforge.sheets.display.stat_block import leading_blocks
from rules.document import Document
from rules.registry import SYSTEMS
from rules.result import Block, Figure, Result
from rules.rulebook import Rulebook
from rules.wording import amount

LIMIT = 2_000
LONGEST_LABEL = 60
LONGEST_VALUE = 160
SHORTENED = "*Shortened to fit. The sheet has the rest.*"


@dataclass
class _Paragraph:
    block: Block
    entries: list[str]
    dropped: int = 0

    @property
    def text(self) -> str:
        entries = [*self.entries, f"and {self.dropped:,} more"] if self.dropped else self.entries
        title = f"**{for_markdown(self.block.title)}:**"
        if self.block.style in ("notes", "table") and any(figure.value for figure in self.block.figures):
            return "\n- ".join([title, *entries])
        return f"{title} {'; '.join(entries)}" if self.block.style != "line" else "; ".join(entries)


def write(document: Document, result: Result, book: Rulebook) -> str:
    """Return the message. One that is too long loses its reminders of rules, then the ends of its longest lists."""
    cost = amount(result.cost, SYSTEMS[document.system].currency)
    summary = f"{_clipped(result.summary, LONGEST_VALUE)}. {cost}{'' if result.legal else ', breaks the rules'}."
    head = [f"## {for_markdown(document.title)}", for_markdown(summary)]
    if result.headline:
        head.append(_brief(Block("Headline", "line", result.headline)).text)
    blocks = leading_blocks(result)
    whole = _message(head, [_Paragraph(block, [_entry(block, each) for each in block.figures]) for block in blocks])
    if _length(whole) <= LIMIT:
        return whole
    paragraphs = [_brief(block) for block in blocks]
    while _length(text := _message(head, paragraphs, SHORTENED)) > LIMIT:
        lists = [paragraph for paragraph in paragraphs if len(paragraph.entries) > 1]
        if lists:
            longest = max(lists, key=lambda paragraph: sum(map(len, paragraph.entries)))
            longest.entries.pop()
            longest.dropped += 1
        else:
            paragraphs.pop()
    return text


def _brief(block: Block) -> _Paragraph:
    """Return a block's paragraph with long texts clipped and reminders of rules left out."""
    reminders = block.card in ("names", "nothing") or (block.style == "notes" and not (block.essential or block.card))
    figures = tuple(
        Figure(_clipped(each.label, LONGEST_LABEL), "" if reminders else _clipped(each.value, LONGEST_VALUE))
        for each in block.figures
    )
    brief = Block(block.title, block.style, figures)
    return _Paragraph(brief, [_entry(brief, figure) for figure in figures])


def _entry(block: Block, figure: Figure) -> str:
    """Return a figure's label and value as escaped Markdown."""
    between = ": " if block.style in ("notes", "table", "rows") else " "
    return for_markdown(between.join(filter(None, [figure.label, figure.value])))


def _message(head: list[str], paragraphs: list[_Paragraph], *foot: str) -> str:
    return "\n".join([*head, *(paragraph.text for paragraph in paragraphs), *foot]) + "\n"


def _clipped(text: str, longest: int) -> str:
    return text if len(text) <= longest else f"{text[: longest - 1]}…"


def _length(text: str) -> int:
    """Return a text's length as a browser counts it, with two for an emoji."""
    return len(text.encode("utf-16-le")) // 2
