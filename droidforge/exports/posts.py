"""The stat block and the bill as a post for a chat or a forum. One outline, in three kinds of markup."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import groupby

from droidforge.exports.escaping import for_bbcode, for_chat, for_markdown
from droidforge.sheets.display.choices import house_rules_in_force
from droidforge.sheets.display.footnotes import FOOTNOTES, footnotes_of, sign_of
from droidforge.sheets.display.ledger import lines_by_account
from droidforge.sheets.display.stat_block import aside_blocks, leading_blocks, shared_origin
from rules.document import Document
from rules.registry import SYSTEMS
from rules.result import Block, Line, Result
from rules.rulebook import Rulebook
from rules.terms.checks import meters
from rules.wording import amount


@dataclass(frozen=True)
class Markup:
    """One kind of markup. Each pattern's {} takes text that is already escaped."""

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
        if result.headline:
            yield self._running(Block("Headline", "line", result.headline))
        yield from self._blocks(leading_blocks(result))
        yield from self._list("Problems", [(each.severity.capitalize(), each.message) for each in result.problems])
        for account, lines in lines_by_account(result):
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
        figures = (figure for block in result.stat_block for figure in block.figures)
        if footnotes := footnotes_of([*result.headline, *figures]):
            yield self.escape("Marks. " + "; ".join(f"{sign} {word}: {meaning}" for sign, word, meaning in footnotes))

    def _blocks(self, blocks: list[Block]) -> Iterator[str]:
        """Yield the blocks' paragraphs. Running text stays together in one, as a book prints it."""
        for section, neighbours in groupby(blocks, lambda block: block.section):
            heading = section
            for running, group in groupby(neighbours, lambda block: block.style in ("line", "list")):
                run = list(group)
                paragraphs = [self.line_break.join(map(self._running, run))] if running else map(self._block, run)
                for paragraph in paragraphs:
                    yield self._section(heading, paragraph) if heading else paragraph
                    heading = ""

    def _running(self, block: Block) -> str:
        """Return a block as one line of running text."""
        if block.style == "line":
            pairs = (
                (self.bold.format(self.escape(label)), self.escape(value)) for label, value in _marked_figures(block)
            )
            line = "; ".join(" ".join(filter(None, pair)) for pair in pairs)
            return f"{line} {self.escape(sign_of(shared_origin(block)))}".rstrip()
        entries = ", ".join(self.escape(f"{label} {value}".strip()) for label, value in _marked_figures(block))
        return f"{self.bold.format(self.escape(_title(block)))}: {entries}"

    def _block(self, block: Block) -> str:
        """Return a block as a list or a row of entries, under its title."""
        entries = self._entries(_marked_figures(block))
        body = self._items(entries) if block.style in ("notes", "table") else " · ".join(entries)
        return body if _title(block) == block.section else self._section(_title(block), body)

    def _list(self, title: str, entries: list[tuple[str, str]]) -> Iterator[str]:
        if entries:
            yield self._section(title, self._items(self._entries(entries)))

    def _entries(self, entries: Iterable[tuple[str, str]]) -> Iterator[str]:
        """Yield each label in bold, with its value."""
        for label, value in entries:
            name = self.bold.format(self.escape(label.strip() or "Unnamed"))
            yield f"{name}: {self.escape(value)}" if value else name

    def _items(self, entries: Iterable[str]) -> str:
        return self.items.format("\n".join(map(self.item.format, entries)))

    def _section(self, title: str, body: str) -> str:
        return f"{self.heading.format(self.escape(title))}\n{body}"


def _title(block: Block) -> str:
    """Return a block's title, with the footnote mark that all its figures share."""
    return block.title + sign_of(shared_origin(block))


def _marked_figures(block: Block) -> list[tuple[str, str]]:
    """Return each label and value. A label has its footnote's mark, unless the title has it for them all."""
    shared = shared_origin(block)
    return [
        (each.label + ("" if each.origin == shared else sign_of(each.origin)), each.value) for each in block.figures
    ]


def _workings(line: Line, unit: str) -> str:
    """Return a ledger line's amount, followed by its formula and origin."""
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
