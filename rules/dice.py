"""What a game with dice offers the rest of the site. All of it is pure: randomness comes in as a Source."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Generic, Protocol, TypeVar

from rules.document import Document
from rules.result import Figure, Problem

DocumentT = TypeVar("DocumentT", bound=Document)

# Both are plain JSON, to be stored as they are and handed back. Only the game looks inside.
Record = dict[str, Any]
Spends = list[dict[str, Any]]


class Source(Protocol):
    def randrange(self, stop: int, /) -> int: ...


@dataclass(frozen=True)
class Rolled(Generic[DocumentT]):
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
    spends: Spends
    # What was bought, with any dice rolled for it, in words that the player may read.
    summary: str
    # For GMs only. It is in neither of the above, and so never in a Document.
    secret: str = ""


class Dice(ABC, Generic[DocumentT]):
    @abstractmethod
    def roll(self, document: DocumentT, what: str, source: Source, roll_id: str | None) -> Rolled[DocumentT]:
        """`what` is the value of the builder's button. `roll_id` is None unless the roll will be recorded.

        Raises MalformedError if there is nothing there to roll.
        """

    @abstractmethod
    def describe(self, record: Record) -> Figure:
        """What was rolled for as the label, the outcome as the value, and the pool and faces as the formula."""

    @abstractmethod
    def uses(
        self, document: DocumentT, rolls: Mapping[str, Record], others: Sequence[DocumentT] = ()
    ) -> tuple[Use, ...]:
        """`rolls` is by id, oldest first. `others` are the other droids that may claim the same rolls."""

    @abstractmethod
    def problems(
        self, document: DocumentT, rolls: Mapping[str, Record], others: Sequence[DocumentT] = ()
    ) -> tuple[Problem, ...]:
        """For a review: an error for each Use with a fault; warnings for unrecorded dice and for plans."""

    @abstractmethod
    def gm_turns(self, document: DocumentT) -> tuple[GmTurn, ...]:
        """Decided or not: the caller knows which have a Decision."""

    @abstractmethod
    def decide(self, document: DocumentT, roll_id: str, picks: Iterable[tuple[str, str]], source: Source) -> Decision:
        """Each pick is an option's slug and its text. Raises MalformedError unless the roll can buy them all."""

    @abstractmethod
    def with_gm_spends(self, document: DocumentT, spends: Mapping[str, Spends]) -> DocumentT:
        """Wherever the Document uses one of these rolls, the GM's spends there become these.

        Where the dice left a name to be chosen, the one in the Document stands.
        """

    def gm_balance(self, document: DocumentT, roll_id: str, slugs: Iterable[str]) -> str:
        """A sentence on what the GM would have left of this roll after buying these options. Unknown ones are free."""
        return ""
