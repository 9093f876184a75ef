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
    """The skills from which the talent of the same slug removes a Setback die for each rank. With none, any."""

    skills: tuple[str, ...]


@dataclass(frozen=True)
class PlayConstants:
    melee_difficulty: int
    engaged_light: int
    engaged_heavy: int
    silhouette_gap: int
    breach_soak: int
    critical_step: int
    volatile_critical: int
    volatile_blast: int
    most_thresholds: int
    bleeding_step: int
    patch_wounds: int
    patches_a_day: int
    wounds_a_night: int
    restart_difficulty: int
