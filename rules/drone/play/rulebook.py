"""The rows of the play tables."""

from dataclasses import dataclass

from rules.rulebook import Row


@dataclass(frozen=True)
class Step(Row):
    penalty: int
    half_speed: bool


@dataclass(frozen=True)
class PlayConstants:
    """The zeros stand only in a Book that was made without this table."""

    limited_dc: int = 0
    rest_rounds: int = 0
    shield_step: int = 0
    shield_dc: int = 0
    ion_steps: int = 0
    repair_dc: int = 0
    self_repair: int = 0
    jury_rig_dc: int = 0
    jury_rig_kit: int = 0
    jury_rig_die: int = 0
    jury_rig_steps: int = 0
    charge_hours: int = 0
    battery_hours: int = 0
    power_dc: int = 0
