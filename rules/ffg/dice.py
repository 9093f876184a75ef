"""This game's dice, as the rest of the site sees them."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from rules.dice import Decision, Dice, GmTurn, Record, Rolled, Source, Spends, Use
from rules.ffg import audit, gm, rolling
from rules.ffg.design import Document
from rules.ffg.rulebook import Book
from rules.result import Figure, Problem


@dataclass(frozen=True)
class NarrativeDice(Dice[Document]):
    book: Book

    def roll(self, document: Document, what: str, source: Source, roll_id: str | None) -> Rolled[Document]:
        return rolling.roll(document, what, source, roll_id, self.book)

    def describe(self, record: Record) -> Figure:
        return rolling.describe(record, self.book)

    def uses(self, document: Document, rolls: Mapping[str, Record], others: Sequence[Document] = ()) -> tuple[Use, ...]:
        return tuple(audit.uses(document, rolls, others, self.book))

    def problems(
        self, document: Document, rolls: Mapping[str, Record], others: Sequence[Document] = ()
    ) -> tuple[Problem, ...]:
        return audit.problems(document, rolls, others, self.book)

    def gm_turns(self, document: Document) -> tuple[GmTurn, ...]:
        return tuple(gm.turns(document, self.book))

    def decide(self, document: Document, roll_id: str, picks: Iterable[tuple[str, str]], source: Source) -> Decision:
        return gm.decide(document, roll_id, picks, source, self.book)

    def with_gm_spends(self, document: Document, spends: Mapping[str, Spends]) -> Document:
        return gm.with_spends(document, spends, self.book)

    def gm_balance(self, document: Document, roll_id: str, slugs: Iterable[str]) -> str:
        return gm.balance(document, roll_id, slugs, self.book)
