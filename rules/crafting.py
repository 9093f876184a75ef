"""What a game whose droids are crafted offers a garage, and what a garage owes for a design. All of it is pure."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any, Generic, NamedTuple, Protocol

from rules.document import DocumentT
from rules.refit import Change, RefitPrice, outlay, with_homebrew_of
from rules.result import Result
from rules.schema.row_ids import with_ids

# All three are plain JSON, to be stored as they are and handed back. Only the game looks inside.
# A crafter's figures, by key. An empty one is the game's usual crafter.
Figures = dict[str, int]
# What is on record of one droid's attempts.
Attempts = list[dict[str, Any]]
# Those two, with what has been paid in advance: all that the builder needs.
State = dict[str, Any]
MATERIALS = "Materials for attempts"
DEARER, NOT_STOCK = "A higher stock price", "Priced by its parts, and no longer by a stock price"


class Charge(NamedTuple):
    """The materials and hours that a save owes for one attempt."""

    label: str
    cost: int
    hours: int


@dataclass(frozen=True)
class Recorded:
    """What a save leaves behind: the crafter and the record as they now are, and the charges."""

    figures: Figures
    attempts: Attempts
    charges: tuple[Charge, ...]


class CrafterFigure(NamedTuple):
    """One number of a crafter's, as a form shows it."""

    key: str
    group: str
    label: str
    value: int
    most: int


class Crafting(ABC, Generic[DocumentT]):
    """How a garage's character crafts droids, pays for each attempt and learns from it."""

    @abstractmethod
    def state(self, figures: Figures, attempts: Attempts, settled: DocumentT | None, number: int) -> State:
        """Return the State of one droid, whose latest settled Document, if any, is revision `number`."""

    @abstractmethod
    def with_crafter(self, document: DocumentT, state: State) -> DocumentT:
        """Return the Document with today's crafter for each attempt that is still to be made."""

    @abstractmethod
    def as_refitted(self, document: DocumentT, state: State) -> DocumentT:
        """Return the Document with today's crafter even if the droid is finished, to roll a refit's check by."""

    @abstractmethod
    def record(self, document: DocumentT, state: State, number: int, others: Iterable[Attempts]) -> Recorded:
        """Put revision `number`'s attempts on record. `others` are the records of the crafter's other droids."""

    @abstractmethod
    def refund(self, attempts: Attempts, number: int, place: int) -> Attempts:
        """Return the record once this charge of that revision is taken back, so that its attempt is unpaid."""

    @abstractmethod
    def adopt(self, document: DocumentT, paid: int) -> Attempts:
        """Return the record of attempts made outside the garage, whose purse has paid `paid` towards them."""

    @abstractmethod
    def start_from(self, document: DocumentT) -> Recorded:
        """Return the crafter who made a droid, with all that it taught them, and its record."""

    @abstractmethod
    def materials_paid(self, document: DocumentT, state: State) -> int:
        """Return how much of the design's bill its attempts have paid."""

    @abstractmethod
    def materials_due(self, document: DocumentT, state: State) -> int:
        """Return what a settled droid owes for attempts that are planned, or not yet on record."""

    @abstractmethod
    def fitting_hours(self, before: DocumentT | None, document: DocumentT) -> int:
        """Return the workshop's hours for the parts fitted since `before` or, given None, since work began."""

    @abstractmethod
    def with_attempts_of(self, document: DocumentT, other: DocumentT) -> DocumentT:
        """Return the Document with the other's crafting, so that a refit between the two prices only the rest."""

    @abstractmethod
    def figures(self, figures: Figures, homebrew: Iterable[Mapping[str, Any]] = ()) -> list[CrafterFigure]:
        """Return every number that a crafter can have. `homebrew`, as Documents hold it, adds and names rows."""

    @abstractmethod
    def describe(self, figures: Figures, homebrew: Iterable[Mapping[str, Any]] = ()) -> list[tuple[str, str]]:
        """Return a crafter as labels and values."""

    @abstractmethod
    def typed_figures(self, figures: Figures) -> str:
        """Return in words the figures that a player types and a GM approves, without those that are earned."""

    @abstractmethod
    def crafters_in(self, document: DocumentT) -> Collection[str]:
        """Return the `typed_figures` of each crafter who makes an attempt in the design, bar a stock droid's maker."""

    @abstractmethod
    def clean_crafter(self, data: object) -> Figures:
        """Return a crafter that was read from a file, or raise MalformedError."""

    @abstractmethod
    def clean_attempts(self, data: object) -> Attempts:
        """Return a record that was read from a file, or raise MalformedError."""


class Game(Protocol):
    """The parts of a System that this module uses."""

    @property
    def crafting(self) -> Crafting[Any] | None: ...

    def evaluate(self, document: Any) -> Result: ...

    def refit(self, before: Any, after: Any) -> RefitPrice: ...


def with_crafter(system: Game, document: DocumentT, state: State) -> DocumentT:
    """Return the Document with the garage's crafter, in a game that has one."""
    return system.crafting.with_crafter(document, state) if system.crafting and state else document


def price_due(
    system: Game, settled: DocumentT | None, document: DocumentT, state: State, result: Result | None = None
) -> RefitPrice:
    """Price a build or, given the settled Document, a refit. Materials that attempts have paid are left out.

    `result` is the Document's, if the caller has it.
    """
    crafting = system.crafting if state else None
    if settled is None:
        paid = crafting.materials_paid(document, state) if crafting else 0
        return RefitPrice(max(outlay(result or system.evaluate(document)) - paid, 0), 0, ())
    # A Document that was stored without row ids gets those that its next revision gave it.
    settled = with_ids(settled)
    price = system.refit(crafting.with_attempts_of(settled, document) if crafting else settled, document)
    if rise := _stock_rise(system, settled, document):
        label = DEARER if document.stock and document.stock.price is not None else NOT_STOCK
        price = replace(price, cost=price.cost + rise, changes=(*price.changes, Change(label, rise)))
    if crafting and (due := crafting.materials_due(document, state)):
        return replace(price, cost=price.cost + due, changes=(Change(MATERIALS, due), *price.changes))
    return price


def _stock_rise(system: Game, settled: DocumentT, document: DocumentT) -> int:
    """Return how much dearer the design is under its own `stock` than under the settled one's, and at least 0."""
    if settled.stock == document.stock:
        return 0
    now = document.model_copy(update={"house_rules": with_homebrew_of(document.house_rules, settled.house_rules)})
    return max(system.evaluate(now).cost - system.evaluate(now.model_copy(update={"stock": settled.stock})).cost, 0)


def is_only_materials(price: RefitPrice) -> bool:
    """Say whether all that a refit prices is attempts, which pay for themselves when they are rolled."""
    return not price.takes_out and [change.label for change in price.changes] == [MATERIALS]
