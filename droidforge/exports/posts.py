"""The stat block and the bill as a post for a chat or a forum. One outline, in three kinds of markup."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

from droidforge.exports.escaping import for_bbcode, for_chat, for_markdown
from droidforge.sheets.choices import house_rules_in_force
from droidforge.sheets.ledger import ORIGINS, itemised
from rules.document import Document
from rules.registry import SYSTEMS
from rules.result import Block, Line, Result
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

    def write(self, document: Document, result: Result, book: Rulebook) -> str:
        return "\n\n".join(self._paragraphs(document, result)) + "\n"

    def _paragraphs(self, document: Document, result: Result) -> Iterator[str]:
        system = SYSTEMS[document.system]
        cost = self.bold.format(self.escape(amount(result.cost, system.currency)))
        verdict = "legal" if result.legal else "breaks the rules"
        yield self.title.format(self.escape(document.title))
        yield f"{self.escape(system.game)}: {self.escape(result.summary)}. {cost}, {verdict}."
        yield from self._list("Problems", [(each.severity.capitalize(), each.message) for each in result.problems])
        yield from (self._block(block) for block in result.stat_block if block.figures)
        for account, lines in itemised(result):
            entries = [(line.label, _workings(line, account.unit)) for line in lines]
            total = amount(result.totals[account.total], account.unit)
            yield from self._list(account.label, [*entries, ("Total", total)])
        gauges = meters(result, document.budget, system.currency)
        yield from self._list("Limits", [(meter.label, meter.text) for meter in gauges])
        yield from self._list("House rules in force", house_rules_in_force(document))
        if document.notes.strip():
            lines_of_notes = (self.quoted.format(self.escape(line)) for line in document.notes.strip().splitlines())
            yield self._section("Notes", "\n".join(lines_of_notes))

    def _block(self, block: Block) -> str:
        entries = self._entries((figure.label, figure.value) for figure in block.figures)
        return self._section(block.title, self._items(entries) if block.style == "notes" else " · ".join(entries))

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


def _workings(line: Line, unit: str) -> str:
    remarks = "; ".join(filter(None, [line.formula, ORIGINS.get(line.origin)]))
    return amount(line.amount, unit) + (f" — {remarks}" if remarks else "")


TEXT = Markup(for_chat, title="{}", heading="{}", bold="{}", item="  {}", quoted="  {}")
# Lists, because chats draw no tables.
MARKDOWN = Markup(for_markdown, title="# {}", heading="### {}", bold="**{}**", item="- {}", quoted="> {}  ")
BBCODE = Markup(
    for_bbcode,
    title="[b][u]{}[/u][/b]",
    heading="[u]{}[/u]",
    bold="[b]{}[/b]",
    item="[*]{}",
    items="[list]\n{}\n[/list]",
)
