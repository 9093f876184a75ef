"""Rolling a d20 droid's attacks, their threats and their damage."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal

from pydantic import Field

from rules.d20.play.state import D20State
from rules.d20.play.unit import D20Unit
from rules.dice.codes import dice_in
from rules.fields import Count, Flag, Labels, Name
from rules.play.actions import UnitTurn, action, picked
from rules.play.forms import CheckForm, RefusedError
from rules.sums import Term
from rules.wording import number

Weapon = Mapping[str, Any]


class Attack(CheckForm):
    what: Name
    defense: Count | None = Field(None, title="Target’s Defense")
    distance: Count | None = Field(None, title="Distance (m)")
    mode: Annotated[Literal["single", "full", "multifire"], Labels("One attack", "Full attack", "Multifire")] = Field(
        "single", title="Attacks"
    )
    off_hand: Flag = Field(False, title="In the off hand", description="Half of a Str bonus to damage")


@action("attack", "Attack", Attack, deed=True)
def attack(unit: D20Unit, turn: UnitTurn[D20State], asked: Attack) -> None:
    weapon = picked(unit.weapons, asked.what, "attack")
    turn.title = weapon["name"]
    at_range, close = _range_penalty(unit, weapon, asked.distance), _point_blank(unit, weapon, asked.distance)
    damage = [unit.strength_to_damage(turn.state, weapon, asked.off_hand), close]
    if weapon["use"] == "area":
        turn.say(f"It rolls no attack. Those caught make a DC {weapon['save_dc']} Reflex save.")
        _roll_damage(turn, weapon, damage)
        return
    bonuses, multifire = _volley(unit, weapon, asked.mode)
    terms = [unit.fatigue(turn.state, "dex"), at_range, close, multifire, Term("other", asked.modifier)]
    for bonus in bonuses:
        if _roll_to_hit(turn, weapon, [Term("attack", bonus), *terms], asked.defense):
            _roll_damage(turn, weapon, damage)
    if weapon.get("ion"):
        turn.say(f"It is an ion weapon, which can stun a droid: DC {weapon['stun_dc']}.")


def _volley(unit: D20Unit, weapon: Weapon, mode: str) -> tuple[list[int], Term]:
    """Return the bonus of each attack that this mode makes, and the penalty for multifire."""
    bonuses, play = weapon["full_attack"] or [0], unit.book.play
    if mode != "multifire":
        return bonuses if mode == "full" else bonuses[:1], Term("", 0)
    if not weapon.get("multifire"):
        raise RefusedError(f"{weapon['name']} has no multifire.", "mode")
    penalty = play.multishot if unit.droid.feats.has("multishot") else play.multifire
    return [bonuses[0], *bonuses], Term("multifire", penalty)


def _range_penalty(unit: D20Unit, weapon: Weapon, distance: int | None) -> Term:
    increment, play = weapon["range_m"], unit.book.play
    if distance is None or not increment:
        return Term("", 0)
    most = {"area": 1, "ranged": play.most_increments}.get(weapon["use"], play.most_thrown_increments)
    if distance > increment * most:
        raise RefusedError(f"{weapon['name']} reaches {number(increment * most)} m at most.", "distance")
    return Term("range", distance // increment * play.range_penalty)


def _point_blank(unit: D20Unit, weapon: Weapon, distance: int | None) -> Term:
    close = distance is not None and distance <= unit.book.play.point_blank_m and weapon["use"] in ("ranged", "thrown")
    applies = close and unit.droid.feats.has("point-blank-shot")
    return Term("Point Blank Shot", unit.book.play.point_blank_bonus if applies else 0)


def _roll_to_hit(turn: UnitTurn[D20State], weapon: Weapon, terms: list[Term], defense: int | None) -> bool:
    """Roll an attack and confirm any threat. Return False only for a certain miss."""
    natural, hit = turn.cup.attack("Attack", terms, defense)
    if hit is not False and natural >= (weapon["threat"] or 20):
        _, confirmed = turn.cup.attack("Confirming the threat", terms, defense)
        verdicts = {
            True: "A critical hit: the damage goes straight to wounds.",
            False: "The threat is not confirmed.",
            None: "A threat. If the second roll hits too, the damage goes straight to wounds.",
        }
        turn.say(verdicts[confirmed])
    return hit is not False


def _roll_damage(turn: UnitTurn[D20State], weapon: Weapon, terms: list[Term]) -> None:
    if code := dice_in(weapon["damage"]):
        turn.cup.damage(code, terms)
    elif weapon["damage"]:
        turn.say(f"Its damage is “{weapon['damage']}”, which is no dice that can be rolled here.")
