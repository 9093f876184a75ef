"""The rows of the play tables."""

from dataclasses import dataclass


@dataclass(frozen=True)
class PlayConstants:
    """The zeros stand only in a Book that was made without this table."""

    destroyed_at: int = 0
    bleeding: int = 0
    shutdown_dc: int = 0
    wound_save_dc: int = 0
    knockout_die: int = 0
    fatigue: int = 0
    ordinary_critical: int = 0
    shield_step_m: int = 0
    range_penalty: int = 0
    most_increments: int = 0
    most_thrown_increments: int = 0
    multifire: int = 0
    multishot: int = 0
    point_blank_m: int = 0
    point_blank_bonus: int = 0
    repair_dc: int = 0
    wounds_an_hour: int = 0
    vitality_an_hour: int = 0
    maintenance_days: int = 0
    recharge_days: int = 0
