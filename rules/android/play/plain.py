"""A combatant with no sheet in a Dark Future encounter. It shoots as an android does."""

from collections.abc import Iterator
from typing import Any

from pydantic import Field

from rules.android.play.shooting import roll_damage, roll_to_hit
from rules.fields import Count, Modifier, Text
from rules.play.actions import AnyTurn, action
from rules.play.forms import CheckForm, Hit
from rules.play.plain import PlainUnit, Profile, take_hit_past
from rules.play.state import State
from rules.play.view import DEFENSE
from rules.result import Figure
from rules.sums import Term
from rules.wording import number, signed


class AndroidProfile(Profile):
    defense: Count | None = Field(None, title="Armour")
    attack: Text = Field("", title="Weapon or attack")
    attack_bonus: Modifier | None = Field(None, title="Accuracy")
    damage: Modifier | None = Field(None, title="Weapon’s damage")


class PlainFireForm(CheckForm):
    distance: Count | None = Field(None, title="Range (spaces)")
    armour: Count = Field(0, title="Target’s armour")


@action("damage", "Take a hit", Hit)
def take_hit(unit: PlainUnit, turn: AnyTurn, asked: Hit) -> None:
    take_hit_past(turn, asked.amount, unit.profile.defense or 0, "Its armour")


@action("attack", "Fire", PlainFireForm, deed=True)
def fire(unit: PlainUnit, turn: AnyTurn, asked: PlainFireForm) -> None:
    unit.begin_attack(turn)
    terms = [Term("accuracy", unit.profile.attack_bonus or 0), Term("other", asked.modifier)]
    if roll_to_hit(turn.cup, terms, asked.distance, unit.book):
        roll_damage(turn.cup, [Term("weapon", unit.profile.damage or 0)], asked.armour, unit.book)


class AndroidPlainUnit(PlainUnit):
    profile_type = AndroidProfile
    own_actions = (take_hit, fire)

    def facts(self, state: State[Any]) -> Iterator[Figure]:
        if self.profile.defense is not None:
            yield Figure("Armour", number(self.profile.defense), key=DEFENSE)

    def attack_detail(self) -> str:
        profile = self.profile
        if not profile.attack and profile.attack_bonus is None and profile.damage is None:
            return ""
        return f"{signed(profile.attack_bonus or 0)}, damage {signed(profile.damage or 0)}"
