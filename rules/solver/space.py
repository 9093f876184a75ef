"""How a game declares what may be asked of the solver, and the choices that it searches."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from itertools import product
from typing import Any, NamedTuple

from rules.edits import Edit, edited, part_at
from rules.result import Problem
from rules.wording import number, signed

Number = int | Decimal
# So many of a design's rows are weighed for removal, the dearest first. Banned and faulty ones always are.
MOST_REMOVABLE = 12


class Goal(NamedTuple):
    """A figure in a Result's totals that can be raised."""

    name: str
    group: str
    # "+" for a bonus.
    unit: str = ""
    # The droid that is known for it, such as "A slicer".
    job: str = ""

    def shown(self, value: Number | float) -> str:
        if self.unit == "+" and value == int(value):
            return signed(int(value))
        return f"{number(value)} {self.unit.strip('+')}".strip()


@dataclass(frozen=True)
class Wishes:
    budget: int | None = None
    # A path in the totals. None asks for the cheapest.
    maximise: str | None = None
    at_least: Mapping[str, Number] = field(default_factory=dict)
    # Paths in the Document.
    keep: tuple[str, ...] = ()
    # Bans, as a campaign writes them.
    avoid: tuple[str, ...] = ()
    # Leaves out the savings that spoil a droid as a character.
    playable: bool = False
    # Lets in the sizes and levels about which a player is told to ask the GM.
    allow_cautions: bool = False

    @property
    def asked(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys([*filter(None, [self.maximise]), *self.at_least]))


class Option(NamedTuple):
    edits: tuple[Edit, ...] = ()
    # How many steps it is from the user's design.
    steps: int = 0
    # The bans that rule it out.
    uses: tuple[str, ...] = ()
    # What sort of droid it makes, such as its main class. One of the answers is of another sort.
    sort: str = ""
    # What budget advice calls it.
    label: str = ""


AS_IT_IS = Option()


@dataclass(frozen=True, eq=False)
class Choice:
    """A design takes exactly one of its options.

    What an option adds to a Reading must not depend on the frame's other choices: join those that interact with
    `together`. A Choice that several frames share is measured in only one of them.
    """

    options: Iterable[Option]
    # The design's fields in which a campaign's limits may find fault with an option.
    fields: tuple[str, ...] = ()
    # A quicker way to read its options, which may give 0 for what they cannot change.
    read: "Callable[[Any], Reading] | None" = None


@dataclass(frozen=True, eq=False)
class Rule:
    """A test that depends only on these choices. One that several frames share is asked in only one of them."""

    choices: tuple[Choice, ...]
    holds: Callable[[Any], bool]


@dataclass(frozen=True, eq=False)
class Frame:
    """What changes the effect of other choices, such as a size, with the choices that are left."""

    option: Option
    choices: tuple[Choice, ...]
    rules: tuple[Rule, ...] = ()
    fields: tuple[str, ...] = ("size",)


class Reading(NamedTuple):
    """What the engine says of one design, in numbers that each choice adds to."""

    # The cost is the greater of these two. That is how a price that stops at zero can still be a sum.
    costs: tuple[int, int]
    # One for each figure that is asked for.
    figures: Sequence[Number]
    # What must not fall below zero, such as room for gear.
    spare: Number = 0


class Space(NamedTuple):
    frames: Iterable[Frame]
    read: Callable[[Any], Reading]
    # Makes the free choices that an answer leaves open. It changes no price and no figure that was asked for.
    finish: Callable[[Any], Any] = lambda document: document


@dataclass(frozen=True)
class Brief:
    """What a game lays its Space out from."""

    document: Any
    book: Any
    wishes: Wishes
    # The campaign's and the user's own, and the design's fields that break them now.
    bans: frozenset[str]
    banned_fields: tuple[str, ...]
    # The messages of the warnings that the design has now.
    warnings: frozenset[str]

    def is_locked(self, path: str) -> bool:
        return any(is_within(path, kept) or is_within(kept, path) for kept in self.wishes.keep)

    def is_banned(self, field: str) -> bool:
        return any(is_within(banned, field) for banned in self.banned_fields)

    def objections(self, problems: Iterable[Problem]) -> Iterator[Problem]:
        """Errors, and warnings that are new and have not been allowed."""
        for problem in problems:
            is_allowed = self.wishes.allow_cautions and problem.key.startswith("caution:")
            is_new = problem.severity == "warning" and problem.message not in self.warnings
            if problem.severity == "error" or (is_new and not is_allowed):
                yield problem

    def accepts(self, problems: Iterable[Problem]) -> bool:
        return next(self.objections(problems), None) is None

    def setting(self, path: str, value: Any, steps: int = 1, *uses: str, label: str = "") -> Option:
        if part_at(self.document, path) == value:
            return Option(uses=uses)
        return Option((Edit("set", path, value),), steps, uses, label=label)

    def removal(self, fields: Sequence[str], *, faulty: bool = False) -> Choice:
        """Whether these rows of the design stay or go."""
        gone = Option(tuple(Edit("remove", f"design.{each}") for each in fields), len(fields))
        return Choice((gone,) if faulty or any(map(self.is_banned, fields)) else (AS_IT_IS, gone))


@dataclass(frozen=True)
class Solvable:
    """A game's entry, which is `SOLVABLE` in `rules.<system>.solving`."""

    # Given the Document and the rulebook: by path in the totals.
    goals: Callable[[Any, Any], dict[str, Goal]]
    # Given the Document and the rulebook: the name of each thing that the builder offers to lock, with its paths.
    locks: Callable[[Any, Any], dict[str, tuple[str, ...]]]
    # Given the rulebook: the bans that bear on the space.
    avoidable: Callable[[Any], Iterable[str]]
    space: Callable[[Brief], Space]
    # In the user's words: the space, what `playable` does, and what `allow_cautions` lets in, if anything.
    scope: str
    playable: str
    cautions: str = ""


def is_within(path: str, outer: str) -> bool:
    return f"{path}.".startswith(f"{outer}.")


def joined(*options: Option) -> Option:
    return Option(
        tuple(edit for each in options for edit in each.edits),
        sum(each.steps for each in options),
        tuple(ban for each in options for ban in each.uses),
        "".join(each.sort for each in options),
    )


@dataclass(frozen=True)
class _Combinations:
    """Made one at a time, so that the time limit can stop a great many."""

    choices: tuple[Choice, ...]

    def __iter__(self) -> Iterator[Option]:
        return (joined(*each) for each in product(*(choice.options for choice in self.choices)))


def together(*choices: Choice) -> Choice:
    return Choice(_Combinations(choices), tuple(name for choice in choices for name in choice.fields))


def with_options(document: Any, options: Iterable[Option]) -> Any:
    """Rows are removed last, and from the end, so that every path means the row that it was written for."""
    edits = [edit for option in options for edit in option.edits]
    removals = [edit for edit in edits if edit.op == "remove"]
    removals.sort(key=lambda edit: -int(edit.path.rpartition(".")[2]))
    return edited(document, [*(edit for edit in edits if edit.op != "remove"), *removals])


def figure_at(totals: Mapping[str, Any], path: str) -> Decimal | None:
    """None for a skill that the droid cannot use, or a way that it cannot move."""
    try:
        value = part_at(totals, path)
    except LookupError:
        return None
    return None if value is None else Decimal(str(value))
