"""The rows of the play tables."""

from dataclasses import dataclass

from rules.rulebook import Row


@dataclass(frozen=True)
class Range(Row):
    difficulty: int


@dataclass(frozen=True)
class Injury(Row):
    low: int
    high: int | None
    severity: int | None
    # "turn", "check", "encounter" or "healed". Empty for an effect that is over at once.
    lasts: str
    strain: int
    # The characteristics whose checks are one step harder.
    harder: tuple[str, ...]
    setback: int


@dataclass(frozen=True)
class RandomCharacteristic(Row):
    low: int
    high: int


@dataclass(frozen=True)
class Knack(Row):
    """The talent with the same slug takes a Setback die a rank off these skills."""

    skills: tuple[str, ...]


@dataclass(frozen=True)
class PlayConstants:
    """The zeros stand only in a Book that was made without this table."""

    melee_difficulty: int = 0
    engaged_light: int = 0
    engaged_heavy: int = 0
    silhouette_gap: int = 0
    breach_soak: int = 0
    critical_step: int = 0
    volatile_critical: int = 0
    volatile_blast: int = 0
    most_thresholds: int = 0
    bleeding_step: int = 0
    patch_wounds: int = 0
    patches_a_day: int = 0
    wounds_a_night: int = 0
