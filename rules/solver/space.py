"""How a game declares what may be asked of the solver, and the choices that it searches."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from itertools import product
from typing import Any, NamedTuple, TypeVar

from rules.fields import MAX_ROWS
from rules.generator.roles import Role
from rules.result import Problem
from rules.rulebook import Row
from rules.schema.edits import Edit, edited, part_at
from rules.wording import agreeing, number, signed

Number = int | Decimal
RowT = TypeVar("RowT", bound=Row)
# So many of a design's rows are weighed for removal, the costliest first. Banned and faulty ones always are.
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
        """Return a value of this figure as text, with its sign or unit."""
        if self.unit == "+" and value == int(value):
            return signed(int(value))
        return f"{number(value)} {agreeing(value, self.unit.strip('+'))}".strip()


@dataclass(frozen=True)
class Wishes:
    """What the user asks of the solver: a budget, a figure to raise, minimums, and what to keep or avoid."""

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
        """Return the path of each figure that is asked for, the one to maximise first."""
        return tuple(dict.fromkeys([*filter(None, [self.maximise]), *self.at_least]))


class SearchOption(NamedTuple):
    """One change to a design that the solver may try."""

    edits: tuple[Edit, ...] = ()
    # How many steps it is from the user's design.
    steps: int = 0
    # The bans that rule it out.
    uses: tuple[str, ...] = ()
    # What sort of droid it makes, such as its main class. One of the answers is of another sort.
    sort: str = ""
    # What budget advice calls it.
    label: str = ""


AS_IT_IS = SearchOption()


@dataclass(frozen=True, eq=False)
class Choice:
    """A set of options, of which a design takes exactly one.

    What an option adds to a Reading must not depend on the frame's other choices: join those that interact with
    `together`. A Choice that several frames share is measured in only one of them.
    """

    options: Iterable[SearchOption]
    # The design's fields in which a campaign's limits may find fault with an option.
    fields: tuple[str, ...] = ()
    # A quicker way to read its options, which may give 0 for what they cannot change.
    read: "Callable[[Any], Reading] | None" = None


@dataclass(frozen=True, eq=False)
class Constraint:
    """A test that depends only on these choices. One that several frames share is asked in only one of them."""

    choices: tuple[Choice, ...]
    holds: Callable[[Any], bool]


@dataclass(frozen=True, eq=False)
class SearchFrame:
    """A starting point of the search: an option that alters what others add, such as a size, and the choices left."""

    option: SearchOption
    choices: tuple[Choice, ...]
    rules: tuple[Constraint, ...] = ()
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
    """All the designs that the solver may try, and how to measure and finish one."""

    frames: Iterable[SearchFrame]
    read: Callable[[Any], Reading]
    # Makes the free choices that an answer leaves open. It changes no price, and lowers no figure that was asked for.
    finish: Callable[[Any], Any] = lambda document: document


@dataclass(frozen=True)
class Brief:
    """The design, wishes and bans from which a game lays out its Space."""

    document: Any
    book: Any
    wishes: Wishes
    # The campaign's and the user's own, and the design's fields that break them now.
    bans: frozenset[str]
    banned_fields: tuple[str, ...]
    # The messages of the warnings that the design has now.
    warnings: frozenset[str]
    # The generator's roles. They say which skills and feats go with a job.
    roles: tuple[Role, ...]

    def nearest_roles(self, own_skills: Collection[str]) -> list[Role]:
        """Sort the roles by how well they suit what is asked for, and then the skills that the droid has."""

        def distance(role: Role) -> tuple[int, ...]:
            skills = [each.partition(":")[0] for each in role.training["skills"]]
            goals = [*(f"skills.{slug}" for slug in skills), *role.training.get("goals", ())]
            places = (goals.index(path) if path in goals else MAX_ROWS for path in self.wishes.asked)
            return (*places, -len(set(skills).intersection(own_skills)))

        return sorted(self.roles, key=distance)

    def is_locked(self, path: str) -> bool:
        """Return whether the user has locked this path, or any part of it."""
        return any(is_within(path, kept) or is_within(kept, path) for kept in self.wishes.keep)

    def is_all_locked(self, path: str) -> bool:
        """Return whether the user has locked the whole of this path."""
        return any(is_within(path, kept) for kept in self.wishes.keep)

    def is_banned(self, field: str) -> bool:
        return any(is_within(banned, field) for banned in self.banned_fields)

    def objections(self, problems: Iterable[Problem]) -> Iterator[Problem]:
        """Yield the errors, and the warnings that are new and have not been allowed."""
        for problem in problems:
            is_allowed = self.wishes.allow_cautions and problem.key.startswith("caution:")
            is_new = problem.severity == "warning" and problem.message not in self.warnings
            if problem.severity == "error" or (is_new and not is_allowed):
                yield problem

    def accepts(self, problems: Iterable[Problem]) -> bool:
        """Return whether these problems hold no error, and no new warning that was not allowed."""
        return next(self.objections(problems), None) is None

    def setting(self, path: str, value: Any, steps: int = 1, *uses: str) -> SearchOption:
        """Return the option that sets a path to a value. It changes nothing if the design has that value."""
        if part_at(self.document, path) == value:
            return SearchOption(uses=uses)
        return SearchOption((Edit("set", path, value),), steps, uses)

    def removal(self, fields: Sequence[str], *, faulty: bool = False, instead: Iterable[SearchOption] = ()) -> Choice:
        """Return the choice of whether these rows of the design stay, go, or give way to one of `instead`."""
        gone = SearchOption(tuple(Edit("remove", f"design.{each}") for each in fields), len(fields))
        may_stay = fields and not (faulty or any(map(self.is_banned, fields)))
        return Choice((*([AS_IT_IS] if may_stay else []), gone, *(joined(gone, each) for each in instead)))


@dataclass(frozen=True)
class Solvable:
    """What a game gives the solver, as its System's `solver`."""

    # Given the Document and the rulebook: by path in the totals.
    goals: Callable[[Any, Any], dict[str, Goal]]
    # Given the Document and the rulebook: the name of each thing that the builder offers to lock, with its paths.
    locks: Callable[[Any, Any], dict[str, tuple[str, ...]]]
    # Given the rulebook: the bans that bear on the space.
    avoidable: Callable[[Any], Iterable[str]]
    space: Callable[[Brief], Space]
    # Given the Document and the rulebook. `playable` gives hands to a droid that has no arms.
    has_arms: Callable[[Any, Any], bool]
    # In the user's words: the space, what `playable` does, and what `allow_cautions` lets in, if anything.
    scope: str
    playable: str
    cautions: str = ""


def size_options(design: Any, sizes: Mapping[str, RowT]) -> list[tuple[RowT, SearchOption]]:
    """Return each size, with the option that changes the design to it."""
    now, options = list(sizes).index(design.size), []
    for rank, (slug, size) in enumerate(sizes.items()):
        edits = (Edit("set", "design.size", slug),) if rank != now else ()
        options.append((size, SearchOption(edits, abs(rank - now), sort=slug, label=f"Make it {size.name}")))
    return options


def is_within(path: str, outer: str) -> bool:
    """Return whether a dotted path is `outer`, or lies inside it."""
    return f"{path}.".startswith(f"{outer}.")


def joined(*options: SearchOption) -> SearchOption:
    """Return one option that does all that these do."""
    return SearchOption(
        tuple(edit for each in options for edit in each.edits),
        sum(each.steps for each in options),
        tuple(ban for each in options for ban in each.uses),
        "".join(each.sort for each in options),
    )


@dataclass(frozen=True)
class _Combinations:
    """Every combination of some choices' options, made one at a time so that the work limit can stop them."""

    choices: tuple[Choice, ...]

    def __iter__(self) -> Iterator[SearchOption]:
        return (joined(*each) for each in product(*(choice.options for choice in self.choices)))


def together(*choices: Choice) -> Choice:
    """Return one choice among all the combinations of these."""
    return Choice(_Combinations(choices), tuple(name for choice in choices for name in choice.fields))


def with_options(document: Any, options: Iterable[SearchOption]) -> Any:
    """Return the Document with these options. Rows are removed last, from the end, so that every path holds."""
    edits = [edit for option in options for edit in option.edits]
    removals = [edit for edit in edits if edit.op == "remove"]
    removals.sort(key=lambda edit: -int(edit.path.rpartition(".")[2]))
    return edited(document, [*(edit for edit in edits if edit.op != "remove"), *removals])


def figure_at(totals: Mapping[str, Any], path: str) -> Decimal | None:
    """Return a figure of the totals, or None for a skill or a way to move that the droid lacks."""
    try:
        value = part_at(totals, path)
    except LookupError:
        return None
    return None if value is None else Decimal(str(value))
