"""A combatant with no sheet, played from a few typed figures. A game subclasses PlainUnit to roll in its own way."""

from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import Any, ClassVar, Self

from pydantic import Field

from rules.dice.codes import MAX_DICE, read_dice
from rules.fields import Count, Modifier, Quantity, Text
from rules.play import forms
from rules.play.actions import Action, AnyTurn, action
from rules.play.forms import CheckForm, Form, FormField, RefusedError
from rules.play.gauges import Gauge
from rules.play.playable import Game, Playable
from rules.play.state import State
from rules.play.view import DEFENSE, Offer
from rules.result import Figure
from rules.rulebook import Rulebook
from rules.sums import Term
from rules.wording import number, signed


class Profile(Form):
    """The figures of a plain name. They are stored, so no field may be renamed."""

    hit_points: Quantity | None = Field(None, title="Hit points")


class DefenseProfile(Profile):
    """The figures of someone who attacks with a twenty-sided die."""

    defense: Count | None = None
    attack: Text = Field("", title="Weapon or attack")
    attack_bonus: Modifier | None = Field(None, title="Attack bonus")
    damage: Text = Field("", title="Damage dice")


class AttackForm(CheckForm):
    defense: Count | None = Field(None, title="Target’s defense")


class PlainUnit(Playable[Any, State[Any]]):
    """A plain name in play. It is disabled when its hit points are gone."""

    profile_type: ClassVar[type[Profile]] = Profile

    def __init__(self, system: Game, profile: Mapping[str, Any]) -> None:
        super().__init__(system, {}, {"totals": {}})
        self._stored_profile = profile

    @classmethod
    def profile_fields(cls, book: Rulebook) -> tuple[FormField, ...]:
        return forms.form_fields(cls.profile_type, book)

    @classmethod
    def checked(cls, system: Game, profile: Mapping[str, Any]) -> Self:
        """Return a unit with these figures, or raise RefusedError for the first that is wrong."""
        unit = cls(system, profile)
        unit.check(unit.profile)
        return unit

    @classmethod
    def from_form(cls, system: Game, texts: Mapping[str, Any]) -> Self:
        """Return a unit with the figures typed in a form, or raise RefusedError."""
        return cls.checked(system, forms.read_posted_form(cls.profile_type, texts))

    @cached_property
    def profile(self) -> Any:
        return forms.validate_form(self.profile_type, self._stored_profile, self.book)

    @property
    def profile_json(self) -> dict[str, Any]:
        """Return the figures that were given, to store."""
        data: dict[str, Any] = self.profile.model_dump(exclude_defaults=True)
        return data

    @property
    def summary(self) -> str:
        """Return its figures in one line."""
        state = self.state({})
        parts = [f"{each.label} {number(each.maximum)}" for each in self.gauges(state) if each.maximum]
        parts += [f"{each.label} {each.value}" for each in self.facts(state)]
        return " · ".join([*parts, *(f"{each.label} {each.detail}" for each in self.attacks(state))])

    @cached_property
    def figures(self) -> dict[str, int]:
        return {"boxes": self.profile.hit_points or 0}

    def gauges(self, state: State[Any]) -> Iterator[Gauge]:
        if self.profile.hit_points:
            yield Gauge("damage", "Hit points", self.profile.hit_points, counts_down=True, capped=False, main=True)
        else:
            yield Gauge("damage", "Damage", capped=False, main=True)

    def attacks(self, state: State[Any]) -> Iterator[Offer]:
        if detail := self.attack_detail():
            yield self.offer("attack", self.profile.attack or "Attack", detail)

    def begin_attack(self, turn: AnyTurn) -> None:
        """Name the turn after its attack, or refuse if it has none."""
        if not self.attack_detail():
            raise RefusedError("It has no attack. Give it one under “Edit stats”.")
        turn.title = self.profile.attack or "Attack"

    # What a game overrides

    def check(self, profile: Any) -> None:
        """Raise RefusedError if figures that are each well formed cannot be played."""

    def attack_detail(self) -> str:
        """Return its attack's figures as its button shows them, or "" if it has no attack."""
        return ""


def take_hit_past(turn: AnyTurn, amount: int, protection: int, noun: str) -> None:
    """Take what is left of a hit after `protection`, such as soak, is taken off."""
    turn.title = f"Takes a hit of {number(amount)}"
    if stopped := min(protection, amount):
        turn.say(f"{noun} stops {number(stopped)}.")
    turn.state.hit(amount - stopped)


@action("attack", "Attack", AttackForm, deed=True)
def attack(unit: PlainUnit, turn: AnyTurn, asked: AttackForm) -> None:
    unit.begin_attack(turn)
    terms = [Term("attack", unit.profile.attack_bonus or 0), Term("other", asked.modifier)]
    natural, hit = turn.cup.attack("Attack", terms, asked.defense)
    if hit is not False and (damage := read_dice(unit.profile.damage)):
        turn.cup.damage(damage[0])
        if natural == 20:
            turn.say("The damage is that of an ordinary hit. Apply any critical hit by hand.")


class DefensePlainUnit(PlainUnit):
    """A plain name that rolls a twenty-sided die against a defense, and then dice for damage."""

    profile_type: ClassVar[type[Profile]] = DefenseProfile
    own_actions: ClassVar[tuple[Action, ...]] = (attack,)
    # What the game's droids call the same figure.
    defense_label: ClassVar[str] = "Defense"

    def check(self, profile: DefenseProfile) -> None:
        if profile.damage and not read_dice(profile.damage):
            advice = f"such as 3d6+2, with at most {MAX_DICE} dice"
            raise RefusedError(f"Damage dice must be a sum that can be rolled, {advice}.", "damage")

    def facts(self, state: State[Any]) -> Iterator[Figure]:
        if self.profile.defense is not None:
            yield Figure(self.defense_label, number(self.profile.defense), key=DEFENSE)

    def attack_detail(self) -> str:
        profile = self.profile
        if not (profile.attack or profile.damage or profile.attack_bonus is not None):
            return ""
        return ", ".join(filter(None, [signed(profile.attack_bonus or 0), profile.damage]))
