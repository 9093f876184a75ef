"""Rolling a drone's attacks: its weapons, its burrower drive and its self-destruct."""

from collections.abc import Mapping
from typing import Any

from pydantic import Field

from rules.dice.codes import DiceCode
from rules.drone.engine.parts import slugs_fitted
from rules.drone.engine.self_destruct import SELF_DESTRUCT
from rules.drone.play.modes import DOUBLE_ATTACK, ModalAttack, attack_in_modes, point_blank_bonus
from rules.drone.play.state import DroneState
from rules.drone.play.unit import DroneUnit
from rules.fields import Count, Flag, Name
from rules.play.actions import UnitTurn, action, picked
from rules.play.forms import CheckForm, RefusedError, Rolling, Words
from rules.sums import Term, add_up
from rules.wording import counted, number

DroneTurn = UnitTurn[DroneState]


class AimedCheck(CheckForm):
    defense: Count | None = Field(None, title="Target’s Reflex Defense")


class Attack(AimedCheck):
    what: Name
    distance: Count | None = Field(None, title="Distance (squares)")
    mode: Words = Field("", description="Such as autofire, or several. Empty follows the switches")
    braced: Flag | None = None


def why_unusable(unit: DroneUnit, state: DroneState, weapon: Mapping[str, Any]) -> str:
    return unit.cannot_attack(state) if weapon["usable"] else "Its processor cannot use a weapon without proficiency."


@action("attack", "Attack", Attack, deed=True)
def attack(unit: DroneUnit, turn: DroneTurn, asked: Attack) -> None:
    weapon = picked(unit.weapons, asked.what, "attack")
    if reason := why_unusable(unit, turn.state, weapon):
        raise RefusedError(reason)
    made = attack_in_modes(unit, turn.state, weapon, asked.mode, asked.braced)
    turn.title, close = made.title, point_blank_bonus(unit, turn.state, weapon, asked.distance)
    terms = [*attack_terms(unit, turn.state, made, asked.modifier), close, _range_penalty(weapon, asked.distance)]
    code = made.dice.adding(close.value) if made.dice else None
    landed = [
        _roll_area(unit, turn, "Attack", terms, asked.defense, code, made.area)
        if made.area and code
        else _roll_at_one_target(turn, terms, asked.defense, code, _damage_type(unit, weapon))
        for _ in range(2 if DOUBLE_ATTACK in made.modes else 1)
    ]
    if any(landed):
        if made.area and code and (kind := _damage_type(unit, weapon)):
            turn.say(f"Its damage is {kind}.")
        if weapon["damage"] and not code:
            turn.say(f"Its damage is “{weapon['damage']}”, which is no dice that can be rolled here.")
        for figure, amount in (("threshold", made.beats_threshold), ("damage reduction", made.beats_reduction)):
            if amount:
                turn.say(f"The target’s {figure} counts as {number(amount)} lower.")
    if made.shots:
        turn.state.fire(unit.weapon_key(weapon), made.shots * len(landed))


@action("drill", "Burrower drive", AimedCheck, deed=True)
def drill(unit: DroneUnit, turn: DroneTurn, asked: AimedCheck) -> None:
    if not (unit.is_saga and unit.burrows):
        raise RefusedError("Only a whole Saga droid with a burrower drive has that attack.")
    if reason := unit.cannot_attack(turn.state):
        raise RefusedError(reason)
    natural, hit = turn.cup.attack("Attack", unit.drill_terms(turn.state, asked.modifier), asked.defense)
    if hit:
        _resolve_drill_hit(unit, turn, natural)
    elif hit is None:
        turn.say("If that hits, use “The drill hits” for its damage and its wear.")


@action("drill_hit", "The drill hits", Rolling, deed=True)
def drill_hit(unit: DroneUnit, turn: DroneTurn, asked: Rolling) -> None:
    if not unit.burrows:
        raise RefusedError("It has no burrower drive.")
    _resolve_drill_hit(unit, turn)


@action("self_destruct", "Self-destruct", Rolling, deed=True)
def self_destruct(unit: DroneUnit, turn: DroneTurn, asked: Rolling) -> None:
    if SELF_DESTRUCT not in slugs_fitted(unit.document.design) or not unit.is_saga:
        raise RefusedError("Only a whole Saga droid with a self-destruct has that attack.")
    if unit.blast:
        terms = [Term("attack", unit.book.saga_constants.self_destruct_attack)]
        _roll_area(unit, turn, "Area attack", terms, None, unit.blast, "burst")
    else:
        turn.say("At its size it harms nobody else.")
    turn.state.destroy()


def attack_terms(unit: DroneUnit, state: DroneState, made: ModalAttack, other: int = 0) -> list[Term]:
    bonus, *by_mode = made.terms
    return [*unit.terms(state, bonus.name, bonus.value, other), *by_mode]


def _damage_type(unit: DroneUnit, weapon: Mapping[str, Any]) -> str:
    """Return the type of damage to tell the target. It is stun for a weapon with no other setting."""
    item = None if weapon["weapon"] is None else unit.document.design.weapons[weapon["weapon"]].item
    listed = unit.book.weapons.get(item or "")
    return "stun" if listed and listed.stun_only else str(weapon["damage_type"])


def _roll_area(
    unit: DroneUnit, turn: DroneTurn, label: str, terms: list[Term], defense: int | None, code: DiceCode, area: str
) -> bool:
    """Roll an area attack, which never doubles and does half on a miss. Return whether it can do any damage."""
    least = unit.book.play.least_area_roll
    natural, hit = turn.cup.attack(label, terms, defense)
    if natural != 20 and natural + add_up(terms) < least:
        turn.cup.judge(f"Under {least}, an area attack does nothing")
        return False
    half = number(turn.cup.damage(code) // 2)
    if hit is False:
        turn.cup.judge(f"Half on a miss: {half}, or none in cover")
    else:
        turn.cup.judge("An area attack never doubles" if natural == 20 else f"Half to any that it misses: {half}")
    if area == "splash" and hit is not False:
        turn.say(f"Those beside the target take {half} if the roll hits them, and otherwise nothing.")
    return True


def _roll_at_one_target(
    turn: DroneTurn, terms: list[Term], defense: int | None, code: DiceCode | None, kind: str
) -> bool:
    """Roll an attack and, unless it misses, its damage. Return whether it may have hit."""
    natural, hit = turn.cup.attack("Attack", terms, defense)
    if code and hit is not False:
        _roll_damage(turn, code, natural, kind)
    return hit is not False


def _resolve_drill_hit(unit: DroneUnit, turn: DroneTurn, natural: int = 0) -> None:
    """Roll the drill's damage, and move the drone one persistent step down for the wear."""
    if unit.blast:
        _roll_damage(turn, unit.blast, natural, "")
    else:
        turn.say("At its size the drill does no damage.")
    turn.state.move(1, persistent=True)


def _range_penalty(weapon: Mapping[str, Any], distance: int | None) -> Term:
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
