"""Rolling a drone's attacks: its weapons, its burrower drive and its self-destruct."""

from collections.abc import Mapping
from typing import Any

from pydantic import Field

from rules.drone.play.state import DroneState
from rules.drone.play.unit import DroneUnit
from rules.fields import Count, Name
from rules.units.actions import Turn, action, picked
from rules.units.forms import Check, RefusedError, Rolling
from rules.units.rolls import DiceCode, Term
from rules.wording import counted, number

DroneTurn = Turn[DroneState]


class Aimed(Check):
    defense: Count | None = Field(None, title="Target’s Reflex Defense")


class Attack(Aimed):
    what: Name
    distance: Count | None = Field(None, title="Distance (squares)")


def unusable(unit: DroneUnit, state: DroneState, weapon: Mapping[str, Any]) -> str:
    return unit.cannot_attack(state) if weapon["usable"] else "Its processor cannot use a weapon without proficiency."


@action("attack", "Attack", Attack)
def attack(unit: DroneUnit, turn: DroneTurn, asked: Attack) -> None:
    weapon = picked(unit.weapons, asked.what, "attack")
    if reason := unusable(unit, turn.state, weapon):
        raise RefusedError(reason)
    turn.title = weapon["name"]
    terms = [*unit.terms(turn.state, "attack", weapon["bonus"] or 0, asked.modifier), _range(weapon, asked.distance)]
    natural, hit = turn.cup.attack("Attack", terms, asked.defense)
    if hit is False:
        return
    if code := DiceCode.read(weapon["damage"]):
        _roll_damage(turn, code, natural, weapon["damage_type"])
    elif weapon["damage"]:
        turn.say(f"Its damage is “{weapon['damage']}”, which is no dice that can be rolled here.")


@action("drill", "Burrower drive", Aimed)
def drill(unit: DroneUnit, turn: DroneTurn, asked: Aimed) -> None:
    if not (unit.is_saga and unit.burrows):
        raise RefusedError("Only a whole Saga droid with a burrower drive has that attack.")
    if reason := unit.cannot_attack(turn.state):
        raise RefusedError(reason)
    natural, hit = turn.cup.attack("Attack", unit.drill_terms(turn.state, asked.modifier), asked.defense)
    if hit:
        _bite(unit, turn, natural)
    elif hit is None:
        turn.say("If that hits, use “The drill hits” for its damage and its wear.")


@action("drill_hit", "The drill hits", Rolling)
def drill_hit(unit: DroneUnit, turn: DroneTurn, asked: Rolling) -> None:
    if not unit.burrows:
        raise RefusedError("It has no burrower drive.")
    _bite(unit, turn)


@action("self_destruct", "Self-destruct", Rolling)
def self_destruct(unit: DroneUnit, turn: DroneTurn, asked: Rolling) -> None:
    if "self-destruct" not in {row.item for row in unit.document.design.parts} or not unit.is_saga:
        raise RefusedError("Only a whole Saga droid with a self-destruct has that attack.")
    if unit.blast:
        turn.cup.roll("Area attack", 20, [Term("attack", unit.book.saga_constants.self_destruct_attack)])
        turn.cup.damage(unit.blast)
    else:
        turn.say("At its size it harms nobody else.")
    turn.state.destroy()


def _bite(unit: DroneUnit, turn: DroneTurn, natural: int = 0) -> None:
    if unit.blast:
        _roll_damage(turn, unit.blast, natural, "")
    else:
        turn.say("At its size the drill does no damage.")
    turn.state.move(1, persistent=True)


def _range(weapon: Mapping[str, Any], distance: int | None) -> Term:
    if distance is None or not weapon["ranges"]:
        return Term("", 0)
    for band in weapon["ranges"]:
        if distance <= band["squares"]:
            return Term("range", band["penalty"])
    raise RefusedError(f"{weapon['name']} reaches {counted(band['squares'], 'square')} at most.", "distance")


def _roll_damage(turn: DroneTurn, code: DiceCode, natural: int, kind: str) -> None:
    damage = turn.cup.damage(code)
    if natural == 20:
        turn.cup.judge(f"A critical hit doubles it to {number(2 * damage)}")
    elif kind:
        turn.cup.judge(kind.capitalize())


ATTACKS = (attack, drill, drill_hit, self_destruct)
