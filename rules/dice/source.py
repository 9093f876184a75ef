"""The Source of randomness that pure code is given, and choices made with it."""

from collections.abc import Callable, Iterable, Sequence
from typing import Protocol, TypeVar

T = TypeVar("T")


class Source(Protocol):
    """A supply of random numbers, such as `random.Random`."""

    def randrange(self, stop: int, /) -> int: ...


# Given any text, a Source that is always the same for that text.
Sources = Callable[[str], Source]


def one_of(options: Sequence[T], source: Source) -> T:
    return options[source.randrange(len(options))]


def shuffled(options: Iterable[T], source: Source) -> list[T]:
    deck = list(options)
    for last in range(len(deck) - 1, 0, -1):
        other = source.randrange(last + 1)
        deck[last], deck[other] = deck[other], deck[last]
    return deck
