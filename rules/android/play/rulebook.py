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
    longest_range: int
    fall_at: int
    explosion: int
