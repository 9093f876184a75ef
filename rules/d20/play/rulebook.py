"""The rows of the play tables."""

from dataclasses import dataclass


@dataclass(frozen=True)
class PlayConstants:
    destroyed_at: int
    bleeding: int
    shutdown_dc: int
    wound_save_dc: int
    knockout_die: int
    fatigue: int
    ordinary_critical: int
    shield_step_m: int
    range_penalty: int
    most_increments: int
    most_thrown_increments: int
    multifire: int
    multishot: int
    point_blank_m: int
    point_blank_bonus: int
    repair_dc: int
    wounds_an_hour: int
    vitality_an_hour: int
    maintenance_days: int
    recharge_days: int
