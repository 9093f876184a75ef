"""A game's entry in the registry: all that the rest of the site may know about it."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from importlib import import_module, resources
from typing import Any, Generic, TypeVar

from rules.dice import Dice
from rules.document import Document, HomebrewCopy
from rules.edits import Edit, edited
from rules.export import Export
from rules.generator.roles import Role, read_roles
from rules.limits import Limits
from rules.ranking import Rankings
from rules.result import Result
from rules.rulebook import Rulebook
from rules.units.initiative import TurnOrder
from rules.units.playable import AnyPlayable, Playable
from rules.validation import read_json, validate

DocumentT = TypeVar("DocumentT", bound=Document)
BookT = TypeVar("BookT", bound=Rulebook)


@dataclass(frozen=True)
class Example(Generic[DocumentT]):
    slug: str
    role: str
    document: DocumentT
    result: Result


@dataclass(frozen=True, eq=False)
class System(Generic[DocumentT, BookT]):
    slug: str
    name: str
    game: str
    pitch: str
    credit: str
    currency: str
    document: type[DocumentT]
    engine: Callable[[DocumentT, BookT], Result]
    # The ledger's sum from the same price functions, with no words: a live update runs it for every choice on offer.
    cost: Callable[[DocumentT, BookT], int]
    limits: type[Limits] = Limits
    # Rulebook tables whose rows a GM may ban. Every yes-or-no option of the design can be banned too.
    bannable: tuple[str, ...] = ()
    # The homebrew table of HomebrewItem rows, if there is one: a pasted equipment list goes there.
    equipment_table: str = ""
    # For a design that copies homebrew's figures: the copies, so that they follow a campaign's changes.
    homebrew_copies: Callable[[DocumentT], Iterable[HomebrewCopy]] = field(default_factory=lambda: lambda _: ())
    # The record of play, which keeps an approval: fields that may change, and a list that may grow. The Result's
    # `details` words each entry of that list, under the list's own name.
    play_fields: tuple[str, ...] = ()
    play_log: str = ""
    # Formats of its own, beyond those that every game has.
    exports: tuple[Export, ...] = ()
    # Given the rulebook, the game's Dice, if its droids are made by rolling any.
    dice_from: Callable[[BookT], Dice[DocumentT]] | None = None
    # Given the rulebook: for a ban, another that it implies, where one thing has come to stand in two tables.
    ban_aliases: Callable[[BookT], Mapping[str, str]] | None = None
    # What it tracks and rolls at the table. Without its own, a game gets plain damage and repair.
    play: type[AnyPlayable] = Playable
    # Its alternatives in order of merit, which its builder shows on request.
    rankings: Rankings | None = None

    @cached_property
    def book(self) -> BookT:
        """Read from the database once a process."""
        book: BookT = import_module(f"rules.{self.slug}.tables").read_rulebook()
        return book

    @cached_property
    def dice(self) -> Dice[DocumentT] | None:
        return self.dice_from(self.book) if self.dice_from else None

    @cached_property
    def examples(self) -> dict[str, Example[DocumentT]]:
        rows = read_json(resources.files(f"rules.{self.slug}").joinpath("examples.json").read_bytes())
        documents = [self.parse(row["document"]) for row in rows]
        return {
            row["slug"]: Example(row["slug"], row["role"], document, self.evaluate(document))
            for row, document in zip(rows, documents, strict=True)
        }

    @property
    def initiative(self) -> TurnOrder:
        return self.play.turn_order(self.book)

    def playable(
        self,
        document: Mapping[str, Any],
        result: Mapping[str, Any],
        members: int | None = None,
        secrets: Sequence[str] = (),
    ) -> AnyPlayable:
        """Takes a revision's stored JSON. `members` resizes a group, and `secrets` are for its GMs alone."""
        return self.play(self, document, result, members, secrets)

    @cached_property
    def roles(self) -> dict[str, Role]:
        """What the generator can make. Empty for a game with no file in `rules/fixtures/roles/`."""
        return read_roles(self.slug)

    @property
    def has_rankings(self) -> bool:
        """For templates, which would call the function."""
        return self.rankings is not None

    def parse(self, data: object) -> DocumentT:
        return validate(self.document, data, self.book)

    def blank(self) -> DocumentT:
        return self.parse({"system": self.slug})

    def evaluate(self, document: DocumentT) -> Result:
        result = self.engine(document, self.book)
        return replace(result, sketch=replace(result.sketch, appearance=document.appearance))

    def cost_after(self, document: DocumentT, edits: Iterable[Edit]) -> int:
        return self.cost(edited(document, edits), self.book)


AnySystem = System[Any, Any]
