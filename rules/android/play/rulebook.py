"""The rows of the play tables."""

from dataclasses import dataclass

from rules.rulebook import Row


@dataclass(frozen=True)
class ListedCondition(Row):
    # The results of the target matrix that cause it.
    hits: tuple[str, ...]
    rounds: int | None
    penalty: int


@dataclass(frozen=True)
class WeaponCritical(Row):
    low: int
    high: int
    accuracy: int


@dataclass(frozen=True)
class PlayConstants:
    """The zeros stand only in a Book that was made without this table."""

    longest_range: int = 0
    fall_at: int = 0
    explosion: int = 0
