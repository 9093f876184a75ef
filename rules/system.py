"""A game's entry in the registry: all that the rest of the site may know about it."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from importlib import import_module, resources
from typing import Any, Generic

from rules.crafting import Crafting
from rules.dice.rolls import Dice
from rules.document import DocumentT, HomebrewCopy
from rules.export import Export
from rules.generator.levels import Levels
from rules.generator.roles import CompletionJob, Role, read_roles
from rules.play.initiative import TurnOrder
from rules.play.plain import DefensePlainUnit, PlainUnit
from rules.play.playable import AnyPlayable, Playable
from rules.ranking import Rankings
from rules.reading.reader import Reader
from rules.refit import Labor, RefitPrice, refit
from rules.result import Problem, Result
from rules.rulebook import BookT
from rules.schema.row_ids import with_ids
from rules.schema.validation import read_json, validate
from rules.solver.space import Solvable
from rules.stock import resale_value, stock_cost, stock_result
from rules.terms.limits import Limits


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
    # The bannable rows that a droid has through another choice, each as its ban and that choice's field.
    granted: Callable[[DocumentT, BookT], Iterable[tuple[str, str]]] | None = None
    # The homebrew table of HomebrewItem rows, if there is one: a pasted equipment list goes there.
    equipment_table: str = ""
    # For a design that copies homebrew's figures: the copies, so that they follow a campaign's changes.
    homebrew_copies: Callable[[DocumentT], Iterable[HomebrewCopy]] = field(default_factory=lambda: lambda _: ())
    # The changes that keep an approval: fields that may change, and a list that may grow. The Result's
    # `details` words each entry of that list, under the list's own name.
    play_fields: tuple[str, ...] = ()
    play_log: str = ""
    # What a review flags beyond the Result: warnings that bind only a player's droid, and notes of typed figures that
    # the Result does not mark. A game that has this and a `play_log` must note here all that is typed in the log.
    review_problems: Callable[[DocumentT, BookT], Iterable[Problem]] | None = None
    # Formats of its own, beyond those that every game has.
    exports: tuple[Export, ...] = ()
    # Given the rulebook, the game's Dice, if its droids are made by rolling any.
    dice_from: Callable[[BookT], Dice[DocumentT]] | None = None
    # Given the rulebook, the game's Crafting, if a garage's character makes its droids by attempts.
    crafting_from: Callable[[BookT], Crafting[DocumentT]] | None = None
    # What it tracks and rolls at the table. Without its own, a game gets plain damage and repair.
    play: type[AnyPlayable] = Playable
    # How a combatant with no sheet is played in its encounters.
    plain_unit: type[PlainUnit] = DefensePlainUnit
    # Its alternatives in order of merit, which its builder shows on request.
    rankings: Rankings | None = None
    # The goals and choices that the solver searches.
    solver: Solvable | None = None
    # Makes the free choices of a generated droid, such as its skills. A game whose roles have `training` needs it.
    complete_generated: Callable[[DocumentT, BookT, CompletionJob], DocumentT] | None = None
    # How the generator makes droids of a given level, if its droids have levels.
    levels: Levels | None = None
    # Reads its stat blocks and other tools' files.
    reader: Reader[BookT] | None = None
    # The checks and time that a refit takes, where its rules give any.
    labor: Labor | None = None
    # Adds what today's pages and exports need to a Result that release 1.0.0 stored.
    upgrade_result: Callable[[Result, DocumentT, BookT], Result] | None = None

    @cached_property
    def book(self) -> BookT:
        book: BookT = import_module(f"rules.{self.slug}.tables").read_rulebook()
        return book

    @cached_property
    def dice(self) -> Dice[DocumentT] | None:
        return self.dice_from(self.book) if self.dice_from else None

    @cached_property
    def crafting(self) -> Crafting[DocumentT] | None:
        return self.crafting_from(self.book) if self.crafting_from else None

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
        """Return the game's way of rolling initiative and ordering turns."""
        return self.play.turn_order(self.book)

    def playable(
        self,
        document: Mapping[str, Any],
        result: Mapping[str, Any],
        members: int | None = None,
        secrets: Sequence[str] = (),
    ) -> AnyPlayable:
        """Return a revision ready to play, from its JSON. `members` resizes a group; `secrets` are for GMs alone."""
        return self.play(self, document, result, members, secrets)

    @cached_property
    def roles(self) -> dict[str, Role]:
        """Return the roles that the generator can make, from `rules/fixtures/roles/`."""
        return read_roles(self.slug)

    @property
    def level_span(self) -> range:
        """Return the levels that the generator can be asked for."""
        return self.levels.span(self.book) if self.levels else range(0)

    @property
    def has_rankings(self) -> bool:
        """Tell a template, which would call `rankings` itself, whether the game has any."""
        return self.rankings is not None

    def parse(self, data: object) -> DocumentT:
        return validate(self.document, data, self.book)

    def blank(self) -> DocumentT:
        return self.parse({"system": self.slug})

    def evaluate(self, document: DocumentT) -> Result:
        result = stock_result(document, self.by_parts)
        return replace(result, sketch=replace(result.sketch, appearance=document.appearance))

    def price(self, document: DocumentT) -> int:
        """Return the cost that `evaluate` would give, quickly."""
        return stock_cost(document, lambda each: self.cost(each, self.book))

    def by_parts(self, document: DocumentT) -> Result:
        """Return the engine's own Result, which prices each part even of a droid that was bought ready-made."""
        return self.engine(document, self.book)

    def refit(self, before: DocumentT, after: DocumentT) -> RefitPrice:
        """Price the change from one design to another."""
        return refit(before, after, self.by_parts, self.book, self.labor)

    def resale_value(self, before: DocumentT, after: DocumentT) -> int:
        """Return the worth of what a change takes out, on which a selling rate is reckoned."""
        if self.crafting:
            # Materials are used up, so they are never sold.
            before = self.crafting.with_attempts_of(before, after)
        return resale_value(with_ids(before), after, self.by_parts)


AnySystem = System[Any, Any]
