"""What a game's reader of stat blocks takes and gives."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, ParamSpec

from rules.rulebook import BookT
from rules.wording import listed

P = ParamSpec("P")

MAX_DROIDS = 500
# The `reason` of an adjustment that makes one of our figures equal the printed one.
AS_PRINTED = "As printed"


@dataclass(frozen=True)
class Difference:
    """A printed figure beside ours, before any adjustment. `printed` is None where the reader had to assume one."""

    figure: str
    printed: int | str | None
    ours: int | str | None


@dataclass(frozen=True)
class ReadDroid:
    """One droid of a text: its Document as JSON, and the lines that were not understood."""

    document: dict[str, Any]
    differences: list[Difference] = field(default_factory=list)
    unread: list[str] = field(default_factory=list)


class MissingError(Exception):
    """Text that lacks what a droid needs.

    `names` are the figures, as a player would call them. `droid` says which droid of several lacks them. `example`
    holds lines that would supply them, for the player to fill in.
    """

    def __init__(self, names: Iterable[str], droid: str = "", example: str = "") -> None:
        self.names, self.droid, self.example = tuple(names), droid, example
        super().__init__(f"{droid or 'The text'} lacks {listed(self.names)}.")


def or_missing(read: Callable[P, ReadDroid], *args: P.args, **kwargs: P.kwargs) -> ReadDroid | MissingError:
    """Return the droid that `read` gives, or else what it lacks, so that the other droids of a text are still read."""
    try:
        return read(*args, **kwargs)
    except MissingError as error:
        return error


class TooManyError(Exception):
    """Text that holds more droids than are read at once."""


def check_count(droids: int) -> None:
    """Raise TooManyError past the limit. A reader calls it once it has split the text, before it reads any droid."""
    if droids > MAX_DROIDS:
        raise TooManyError(f"holds {droids:,} droids, and the limit is {MAX_DROIDS:,} at a time; split it")


@dataclass(frozen=True)
class Reader(Generic[BookT]):
    """A game's reader. Both functions get the text as it was given, less any byte order mark."""

    # From 0 to 100, how sure it is that the text is of its game. At 0 it is never chosen unasked.
    recognise: Callable[[str], int]
    # For each droid of the text, the droid or what it lacks.
    read: Callable[[str, BookT], Sequence[ReadDroid | MissingError]]
    # The least that it needs, as a block for a player to type over.
    example: str = ""
