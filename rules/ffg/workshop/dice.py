"""The game's `Dice`, through which the site rolls, audits and lets a GM spend."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from rules.dice.rolls import Decision, Dice, GmTurn, Record, Rolled, Spends, Use
from rules.dice.source import Source
from rules.ffg.design import Document
from rules.ffg.rulebook import Book
from rules.ffg.workshop import audit, gm_spends
from rules.ffg.workshop.rolls import describe_roll, roll_dice
from rules.result import Figure, Problem


@dataclass(frozen=True)
class NarrativeDice(Dice[Document]):
    book: Book

    def roll(self, document: Document, what: str, source: Source, roll_id: str | None) -> Rolled[Document]:
        return roll_dice(document, what, source, roll_id, self.book)

    def describe(self, record: Record) -> Figure:
        return describe_roll(record, self.book)

    def uses(self, document: Document, rolls: Mapping[str, Record], others: Sequence[Document] = ()) -> tuple[Use, ...]:
        return tuple(audit.roll_uses(document, rolls, others, self.book))

    def problems(
        self, document: Document, rolls: Mapping[str, Record], others: Sequence[Document] = ()
    ) -> tuple[Problem, ...]:
        return audit.dice_problems(document, rolls, others, self.book)

    def gm_turns(self, document: Document) -> tuple[GmTurn, ...]:
        return tuple(gm_spends.turns(document, self.book))

    def decide(self, document: Document, roll_id: str, picks: Iterable[tuple[str, str]], source: Source) -> Decision:
        return gm_spends.decide(document, roll_id, picks, source, self.book)

    def with_gm_spends(self, document: Document, spends: Mapping[str, Spends]) -> Document:
        return gm_spends.with_spends(document, spends, self.book)

    def gm_balance(self, document: Document, roll_id: str, slugs: Iterable[str]) -> str:
        return gm_spends.balance(document, roll_id, slugs, self.book)
