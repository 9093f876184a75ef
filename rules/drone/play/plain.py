"""A combatant with no sheet in a Saga encounter. Attacks on it are against its Reflex Defense."""

from pydantic import Field

from rules.fields import Count
from rules.play.actions import action
from rules.play.plain import AttackForm, DefensePlainUnit, DefenseProfile, attack


class DroneProfile(DefenseProfile):
    defense: Count | None = Field(None, title="Reflex Defense")


class PlainAttackForm(AttackForm):
    defense: Count | None = Field(None, title="Target’s Reflex Defense")


class DronePlainUnit(DefensePlainUnit):
    profile_type = DroneProfile
    own_actions = (action("attack", "Attack", PlainAttackForm, deed=True)(attack.perform),)
    defense_label = "Reflex"
