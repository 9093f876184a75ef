"""The stat block and the bill as a post for a chat or a forum. One outline, in three kinds of markup."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import groupby

from droidforge.exports.escaping import for_bbcode, for_chat, for_markdown
from droidforge.sheets.choices import house_rules_in_force
from droidforge.sheets.ledger import itemised
from droidforge.sheets.origins import FOOTNOTES, footnotes_of
from droidforge.sheets.stat_block import aside_blocks, leading_blocks, shared_origin
from rules.document import Document
from rules.registry import SYSTEMS
from rules.result import Block, Line, Origin, Result
from rules.rulebook import Rulebook
from rules.terms import meters
from rules.wording import amount


@dataclass(frozen=True)
class Markup:
    """Each pattern's {} takes text that is already escaped."""

    escape: Callable[[str], str]
    title: str
    heading: str
    bold: str
    item: str
    items: str = "{}"
    quoted: str = "{}"
    line_break: str = "\n"

    def write(self, document: Document, result: Result, book: Rulebook) -> str:
        return "\n\n".join(self._paragraphs(document, result)) + "\n"

    def _paragraphs(self, document: Document, result: Result) -> Iterator[str]:
        system = SYSTEMS[document.system]
        cost = self.bold.format(self.escape(amount(result.cost, system.currency)))
        verdict = "legal" if result.legal else "breaks the rules"
        yield self.title.format(self.escape(document.title))
        yield f"{self.escape(system.game)}: {self.escape(result.summary)}. {cost}, {verdict}."
        yield from self._blocks(leading_blocks(result))
        yield from self._list("Problems", [(each.severity.capitalize(), each.message) for each in result.problems])
        for account, lines in itemised(result):
            entries = [(line.label, _workings(line, account.unit)) for line in lines]
            total = amount(result.totals[account.total], account.unit)
            yield from self._list(account.label, [*entries, ("Total", total)])
        gauges = meters(result, document.budget, system.currency)
        yield from self._list("Limits", [(meter.label, meter.text) for meter in gauges])
        yield from self._list("House rules in force", house_rules_in_force(document))
        yield from self._blocks(aside_blocks(result))
        if document.notes.strip():
            lines_of_notes = (self.quoted.format(self.escape(line)) for line in document.notes.strip().splitlines())
            yield self._section("Notes", "\n".join(lines_of_notes))
        if footnotes := footnotes_of(figure for block in result.stat_block for figure in block.figures):
            yield self.escape("Marks. " + "; ".join(f"{sign} {word}: {meaning}" for sign, word, meaning in footnotes))

    def _blocks(self, blocks: list[Block]) -> Iterator[str]:
        """Running text stays together in one paragraph, as a book prints it."""
        for section, neighbours in groupby(blocks, lambda block: block.section):
            heading = section
            for running, group in groupby(neighbours, lambda block: block.style in ("line", "list")):
                run = list(group)
                paragraphs = [self.line_break.join(map(self._running, run))] if running else map(self._block, run)
                for paragraph in paragraphs:
                    yield self._section(heading, paragraph) if heading else paragraph
                    heading = ""

    def _running(self, block: Block) -> str:
        if block.style == "line":
            pairs = ((self.bold.format(self.escape(label)), self.escape(value)) for label, value in _marked(block))
            line = "; ".join(" ".join(filter(None, pair)) for pair in pairs)
            return f"{line} {self.escape(_sign(shared_origin(block)))}".rstrip()
        entries = ", ".join(self.escape(f"{label} {value}".strip()) for label, value in _marked(block))
        return f"{self.bold.format(self.escape(_title(block)))}: {entries}"

    def _block(self, block: Block) -> str:
        entries = self._entries(_marked(block))
        body = self._items(entries) if block.style in ("notes", "table") else " · ".join(entries)
        return body if _title(block) == block.section else self._section(_title(block), body)

    def _list(self, title: str, entries: list[tuple[str, str]]) -> Iterator[str]:
        if entries:
            yield self._section(title, self._items(self._entries(entries)))

    def _entries(self, entries: Iterable[tuple[str, str]]) -> Iterator[str]:
        for label, value in entries:
            name = self.bold.format(self.escape(label.strip() or "Unnamed"))
            yield f"{name}: {self.escape(value)}" if value else name

    def _items(self, entries: Iterable[str]) -> str:
        return self.items.format("\n".join(map(self.item.format, entries)))

    def _section(self, title: str, body: str) -> str:
        return f"{self.heading.format(self.escape(title))}\n{body}"


def _sign(origin: Origin) -> str:
    return FOOTNOTES[origin].sign if origin in FOOTNOTES else ""


def _title(block: Block) -> str:
    return block.title + _sign(shared_origin(block))


def _marked(block: Block) -> list[tuple[str, str]]:
    """Each label and value. A label has its mark, unless the title has it for them all."""
    shared = shared_origin(block)
    return [(each.label + ("" if each.origin == shared else _sign(each.origin)), each.value) for each in block.figures]


def _workings(line: Line, unit: str) -> str:
    remarks = "; ".join(filter(None, [line.formula, FOOTNOTES[line.origin].word if line.origin in FOOTNOTES else ""]))
    return amount(line.amount, unit) + (f" — {remarks}" if remarks else "")


TEXT = Markup(for_chat, title="{}", heading="{}", bold="{}", item="  {}", quoted="  {}")
# Lists, because chats draw no tables.
MARKDOWN = Markup(
    for_markdown, title="# {}", heading="### {}", bold="**{}**", item="- {}", quoted="> {}  ", line_break="  \n"
)
BBCODE = Markup(
    for_bbcode,
    title="[b][u]{}[/u][/b]",
    heading="[u]{}[/u]",
    bold="[b]{}[/b]",
    item="[*]{}",
    items="[list]\n{}\n[/list]",
)
