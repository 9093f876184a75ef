"""The rows of the play tables."""

from dataclasses import dataclass

from rules.rulebook import Row


@dataclass(frozen=True)
class Step(Row):
    penalty: int
    half_speed: bool


@dataclass(frozen=True)
class PlayConstants:
    limited_dc: int
    rest_rounds: int
    shield_step: int
    shield_dc: int
    ion_steps: int
    repair_dc: int
    self_repair: int
    jury_rig_dc: int
    jury_rig_kit: int
    jury_rig_die: int
    jury_rig_steps: int
    charge_hours: int
    battery_hours: int
    power_dc: int
    least_area_roll: int
    point_blank: int
    second_wind_percent: int
    second_wind_at_percent: int
    second_wind_hours: int
    helpless_melee: int
