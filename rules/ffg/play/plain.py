"""A combatant with no sheet in an FFG encounter. As a rival does, it takes strain as wounds."""

from collections.abc import Iterator
from functools import cached_property
from typing import Annotated, Any

from pydantic import Field

from rules.ffg.crafting.pools import Pool, difficulty_dice, skill_dice
from rules.ffg.play.checks import ExtraDiceForm
from rules.ffg.play.rolls import DiceCount, roll_pool
from rules.fields import Count, From, Quantity, Text
from rules.play.actions import AnyTurn, action
from rules.play.forms import Hit, RefusedError
from rules.play.gauges import Gauge
from rules.play.plain import PlainUnit, Profile, take_hit_past
from rules.play.state import State
from rules.play.view import DEFENSE
from rules.result import Figure
from rules.wording import number


class FfgProfile(Profile):
    hit_points: Quantity | None = Field(None, title="Wound threshold")
    soak: Count | None = None
    defense: DiceCount | None = None
    attack: Text = Field("", title="Weapon or attack")
    attack_characteristic: DiceCount | None = Field(None, title="Agility or Brawn")
    attack_rank: DiceCount = Field(0, title="Ranks in its skill")
    damage: Count | None = Field(None, title="Weapon’s damage")


class PlainHitForm(Hit):
    pierce: Count = 0
    breach: Count = 0


class PlainAttackForm(ExtraDiceForm):
    up_front = ("difficulty",)

    difficulty: Annotated[str, From("difficulties")] = "average"
    defense: DiceCount = Field(0, title="Target’s defense")


@action("damage", "Take a hit", PlainHitForm)
def take_hit(unit: PlainUnit, turn: AnyTurn, asked: PlainHitForm) -> None:
    ignored = asked.pierce + asked.breach * unit.book.play.breach_soak
    take_hit_past(turn, asked.amount, max((unit.profile.soak or 0) - ignored, 0), "Soak")


@action("attack", "Attack", PlainAttackForm, deed=True)
def attack(unit: PlainUnit, turn: AnyTurn, asked: PlainAttackForm) -> None:
    unit.begin_attack(turn)
    profile, difficulty = unit.profile, unit.book.difficulties[asked.difficulty]
    skill = skill_dice(profile.attack_characteristic, profile.attack_rank)
    pool = Pool(*skill, asked.boost, *difficulty_dice(difficulty.dice, asked.upgrades), asked.setback + asked.defense)
    why = f"{profile.attack_characteristic} and rank {profile.attack_rank}, {difficulty.name}"
    net = roll_pool(turn.cup, "Attack", pool, why, asked, unit.book)
    turn.cup.judge("Hit" if net.passed else "Miss")
    if net.passed and profile.damage is not None:
        total = number(profile.damage + net.successes)
        turn.say(f"It does {total} damage before soak: {number(profile.damage)} + {net.successes} for its successes.")


class FfgPlainUnit(PlainUnit):
    profile_type = FfgProfile
    own_actions = (take_hit, attack)

    @cached_property
    def figures(self) -> dict[str, int]:
        # It falls only once its wounds exceed the threshold.
        return {"boxes": self.profile.hit_points + 1 if self.profile.hit_points else 0}

    def check(self, profile: FfgProfile) -> None:
        if (profile.attack or profile.attack_rank or profile.damage is not None) and not profile.attack_characteristic:
            raise RefusedError("An attack needs an Agility or Brawn of at least 1.", "attack_characteristic")

    def gauges(self, state: State[Any]) -> Iterator[Gauge]:
        yield Gauge("damage", "Wounds", self.profile.hit_points, capped=False, main=True)

    def facts(self, state: State[Any]) -> Iterator[Figure]:
        for label, value in (("Soak", self.profile.soak), ("Defense", self.profile.defense)):
            if value is not None:
                yield Figure(label, number(value), key=DEFENSE)

    def attack_detail(self) -> str:
        profile = self.profile
        if not profile.attack_characteristic:
            return ""
        dice = Pool(*skill_dice(profile.attack_characteristic, profile.attack_rank)).words
        return dice if profile.damage is None else f"{dice}; damage {number(profile.damage)}"
