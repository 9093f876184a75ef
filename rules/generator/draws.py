"""Random choices made with `randrange` alone, so that any Source will do."""

from collections.abc import Iterable, Sequence
from typing import TypeVar

from rules.dice import Source

T = TypeVar("T")


def one_of(options: Sequence[T], source: Source) -> T:
    return options[source.randrange(len(options))]


def shuffled(options: Iterable[T], source: Source) -> list[T]:
    deck = list(options)
    for last in range(len(deck) - 1, 0, -1):
        other = source.randrange(last + 1)
        deck[last], deck[other] = deck[other], deck[last]
    return deck
