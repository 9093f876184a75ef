"""What a game with dice offers the rest of the site. All of it is pure: randomness comes in as a Source."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Generic

from rules.dice.source import Source
from rules.document import DocumentT
from rules.result import Figure, Problem

# Both are plain JSON, to be stored as they are and handed back. Only the game looks inside.
Record = dict[str, Any]
Spends = list[dict[str, Any]]


@dataclass(frozen=True)
class Rolled(Generic[DocumentT]):
    """A Document with a new roll written into it, and the record of that roll."""

    document: DocumentT
    record: Record


@dataclass(frozen=True)
class Use:
    """A place in a design where dice were rolled."""

    field: str
    label: str
    # None for dice that nobody recorded.
    roll_id: str | None
    # How it differs from the record, as a sentence. Empty if it matches, or claims no record.
    fault: str = ""
    # It claims symbols that its record does not have.
    altered: bool = False


@dataclass(frozen=True)
class GmOption:
    """Something that the GM can buy with a roll's symbols."""

    slug: str
    name: str
    description: str
    price: str
    icons: tuple[str, ...]
    # How many times this roll could buy it, if it bought nothing else.
    most: int
    # The label of the text that goes with it, if any does, and texts to suggest.
    asks: str = ""
    suggestions: tuple[str, ...] = ()


@dataclass(frozen=True)
class GmTurn:
    """A recorded roll that leaves the GM something to spend."""

    roll_id: str
    field: str
    label: str
    symbols: str
    icons: tuple[str, ...]
    options: tuple[GmOption, ...]


@dataclass(frozen=True)
class Decision:
    """What a GM bought with a roll."""

    spends: Spends
    # What was bought, with any dice rolled for it, in words that the player may read.
    summary: str
    # For GMs only. It is in neither of the above, and so never in a Document.
    secret: str = ""


class Dice(ABC, Generic[DocumentT]):
    """The rolls that a game makes while a droid is built."""

    @abstractmethod
    def roll(self, document: DocumentT, what: str, source: Source, roll_id: str | None) -> Rolled[DocumentT]:
        """Roll for `what`, the value of the builder's button. Raise MalformedError if there is nothing to roll.

        `roll_id` is None unless the roll will be recorded.
        """

    @abstractmethod
    def describe(self, record: Record) -> Figure:
        """Return a roll as a Figure: its purpose is the label, its outcome the value, and its dice the formula."""

    @abstractmethod
    def uses(
        self, document: DocumentT, rolls: Mapping[str, Record], others: Sequence[DocumentT] = ()
    ) -> tuple[Use, ...]:
        """Return each place in the design where dice were rolled.

        `rolls` is by id, oldest first. `others` are the other droids that may claim the same rolls.
        """

    @abstractmethod
    def problems(
        self, document: DocumentT, rolls: Mapping[str, Record], others: Sequence[DocumentT] = ()
    ) -> tuple[Problem, ...]:
        """Return an error for each roll that differs from its record, and warnings for unrecorded or planned ones."""

    @abstractmethod
    def gm_turns(self, document: DocumentT) -> tuple[GmTurn, ...]:
        """Return the recorded rolls that leave the GM something to spend, whether or not it is spent."""

    @abstractmethod
    def decide(self, document: DocumentT, roll_id: str, picks: Iterable[tuple[str, str]], source: Source) -> Decision:
        """Spend a roll on `picks`, each an option's slug and text. Raise MalformedError unless it can buy them all."""

    @abstractmethod
    def with_gm_spends(self, document: DocumentT, spends: Mapping[str, Spends]) -> DocumentT:
        """Return the Document with these spends wherever it uses their rolls. A name that it chose stands."""

    def gm_balance(self, document: DocumentT, roll_id: str, slugs: Iterable[str]) -> str:
        """Return a sentence on what would be left of this roll after these options. Unknown ones are free."""
        return ""
