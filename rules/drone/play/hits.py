"""Taking a hit: what an area attack leaves of it, and which damage reduction applies."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal

from pydantic import Field

from rules.drone.play.state import REDUCTION, DroneState
from rules.drone.play.unit import DroneUnit
from rules.fields import Count, Flag, From, Labels
from rules.play import forms
from rules.play.actions import UnitTurn, action
from rules.wording import listed, number


class Hit(forms.Hit):
    up_front = ("kind",)

    kind: Literal["normal", "ion", "stun"] = Field("normal", title="Kind of damage")
    type: Annotated[str, From("damage_types")] | None = Field(
        None, title="Type of damage", description="Some damage reduction depends on it"
    )
    area: Annotated[Literal["hit", "miss"], Labels("One that hit", "One that missed")] | None = Field(
        None, title="Area attack", description="Give the whole damage. It is halved for you"
    )
    cover: Flag = Field(False, title="In cover", description="It takes nothing from an area attack that missed")
    lightsaber: Flag = Field(False, title="From a lightsaber", description="It ignores damage reduction")
    beats_threshold: Count = Field(0, title="Lowers the threshold by", description="As Devastating Attack does")
    beats_reduction: Count = Field(0, title="Lowers damage reduction by", description="As Penetrating Attack does")

    @property
    def damage_type(self) -> str | None:
        return "ion" if self.kind == "ion" else self.type or ("energy" if self.lightsaber else None)


@action("damage", "Take a hit", Hit)
def take_hit(unit: DroneUnit, turn: UnitTurn[DroneState], asked: Hit) -> None:
    kind = "stun" if asked.kind == "stun" else "ion" if asked.kind == "ion" else asked.type
    turn.title = f"Takes a hit of {number(asked.amount)}" + (f" ({kind})" if kind else "")
    if asked.kind == "stun":
        turn.say("A droid is immune to stun.")
        return
    amount, why = _after_area(unit, asked)
    if why:
        turn.say(why)
    if why and not amount:
        return
    reduction = _reduction(unit, turn, asked)
    turn.state.take_hit(amount, asked.damage_type == "ion", reduction, asked.beats_threshold)


def reduction_words(unit: DroneUnit, row: Mapping[str, Any]) -> str:
    """Return a conditional damage reduction in words, such as "10 against ion"."""
    only, excepted = (listed(row.get(key, ()), "or") if row.get(key) else "" for key in ("only", "except"))
    when = ", ".join(unit.book.effect_conditions[slug].name.lower() for slug in row.get("when", ()))
    parts = [only and f"against {only}", excepted and f"except against {excepted}", when and f"({when})"]
    return " ".join([number(row["amount"]), *filter(None, parts)])


def reduction_switch(row: Mapping[str, Any]) -> str:
    """Return the key of the switch that turns a conditional damage reduction on, or "" if it needs none."""
    return REDUCTION + "+".join(sorted(row["when"]))[:60] if row.get("when") else ""


def _after_area(unit: DroneUnit, asked: Hit) -> tuple[int, str]:
    """Return the damage that an area attack leaves, and why if that is less than the whole."""
    evades, half = "evasion" in unit.totals.get("flags", ()), asked.amount // 2
    if asked.area == "miss" and (evades or asked.cover):
        return 0, f"{'With Evasion' if evades else 'In cover'}, it takes nothing from an area attack that missed."
    if asked.area == "miss":
        return half, f"An area attack that missed does half: {number(half)}."
    if asked.area == "hit" and evades:
        return half, f"Evasion halves an area attack, to {number(half)}."
    return asked.amount, ""


def _reduction(unit: DroneUnit, turn: UnitTurn[DroneState], asked: Hit) -> int:
    """Return the best damage reduction that applies, less what the attack beats."""
    kind, best = asked.damage_type, unit.totals.get("damage_reduction", 0)
    for row in unit.reductions:
        holds = not row.get("when") or turn.state.count(reduction_switch(row))
        if holds and (not row.get("only") or kind in row["only"]) and kind not in row.get("except", ()):
            best = max(best, row["amount"])
    if asked.lightsaber:
        if best:
            turn.say("A lightsaber ignores its damage reduction.")
        return 0
    if kind is None and unit.reduces_by_type:
        turn.say("No type of damage was given, so it counts as none of those that its damage reduction names.")
    return max(int(best) - asked.beats_reduction, 0)
