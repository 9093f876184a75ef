"""A weapon's attack in the modes that were asked for or switched on, from the lines of the Result."""

import re
from collections.abc import Mapping
from itertools import combinations
from typing import Any, NamedTuple

from rules.dice.codes import DiceCode, dice_in
from rules.drone.play.state import BRACED, MODE, POINT_BLANK, DroneState
from rules.drone.play.unit import DroneUnit
from rules.play.forms import RefusedError
from rules.sums import Term
from rules.wording import listed

AUTOFIRE, DOUBLE_ATTACK = "autofire", "double-attack"

AttackLine = Mapping[str, Any]


class ModalAttack(NamedTuple):
    """A weapon's attack with its modes, such as autofire or Rapid Shot, applied."""

    title: str
    modes: tuple[str, ...]
    # The weapon's own bonus, then what each mode and bracing add.
    terms: list[Term]
    dice: DiceCode | None
    # "burst", "splash", "autofire", or empty for one target.
    area: str
    shots: int
    beats_threshold: int
    beats_reduction: int


def attack_in_modes(
    unit: DroneUnit, state: DroneState, line: AttackLine, asked: str = "", braced: bool | None = None
) -> ModalAttack:
    """Return the attack of this line's weapon. `asked` and `braced`, if given, stand in for the switches."""
    first, *_ = lines = unit.lines_of(line)
    by_mode = {each["mode"]: each for each in lines if each["mode"]}
    own = [line["mode"]] if line is not first else []
    modes = _asked_modes(unit, own, asked, by_mode, first) if asked.strip() else _switched(unit, state, own, by_mode)
    extras = [by_mode[mode] for mode in modes if by_mode[mode] is not first]
    if first["mode"] and first["mode"] not in modes and not any(clash(unit, first["mode"], each) for each in modes):
        modes.insert(0, first["mode"])

    def with_extras(key: str) -> int:
        total: int = first[key] + sum(each[key] - first[key] for each in extras)
        return total

    terms = [Term(unit.mode_name(each["mode"]), each["bonus"] - first["bonus"]) for each in extras]
    bracing = max((by_mode[mode]["braced"] for mode in modes), default=0)
    if braced and not first["autofire_only"]:
        raise RefusedError("Only a weapon that can fire on autofire alone can be braced.", "braced")
    if state.count(BRACED) if braced is None else braced:
        terms.append(Term("braced", bracing))
    rows = [unit.book.modes[mode] for mode in modes if mode in unit.book.modes]
    return ModalAttack(
        first["name"] + (f" with {listed(unit.mode_name(each['mode']) for each in extras)}" if extras else ""),
        tuple(modes),
        [Term("attack", first["bonus"] or 0), *terms],
        _dice(first, extras),
        first["area"] or next((row.slug for row in rows if row.area), ""),
        sum(row.shots or 0 for row in rows),
        with_extras("beats_threshold"),
        with_extras("beats_reduction"),
    )


def point_blank_bonus(unit: DroneUnit, state: DroneState, line: AttackLine, distance: int | None = None) -> Term:
    """Return what Point-Blank Shot adds to attack and damage. A distance, if given, stands in for the switch."""
    is_close = distance <= line["ranges"][0]["squares"] if distance is not None and line["ranges"] else None
    applies = (
        line["ranged"] and unit.has_point_blank_shot and (state.count(POINT_BLANK) if is_close is None else is_close)
    )
    return Term("Point-Blank Shot", unit.book.play.point_blank if applies else 0)


def clash(unit: DroneUnit, one: str, other: str) -> bool:
    """Return whether two modes cannot be used in one attack."""
    return one in unit.book.modes and other in unit.book.modes[one].excludes


def _asked_modes(
    unit: DroneUnit, own: list[str], asked: str, by_mode: Mapping[str, AttackLine], first: AttackLine
) -> list[str]:
    known = {mode.casefold(): mode for mode in by_mode}
    words = (
        [asked.strip().casefold()] if asked.strip().casefold() in known else re.findall(r"[^\s,+]+", asked.casefold())
    )
    if unknown := [word for word in words if word not in known]:
        has = f"It has {listed(by_mode)}." if by_mode else "It has none."
        raise RefusedError(f"{first['name']} has no mode “{unknown[0]}” for this droid. {has}", "mode")
    modes = [*dict.fromkeys([*own, *(known[word] for word in words)])]
    for one, other in combinations(modes, 2):
        if clash(unit, one, other):
            raise RefusedError(f"{unit.mode_name(one)} cannot be used with {unit.mode_name(other)}.", "mode")
    return modes


def _switched(unit: DroneUnit, state: DroneState, own: list[str], by_mode: Mapping[str, AttackLine]) -> list[str]:
    """Return the line's own mode, and each that is switched on, suits the weapon and goes with the others."""
    modes = [*own]
    for mode in by_mode:
        if state.count(MODE + mode) and mode not in modes and not any(clash(unit, mode, each) for each in modes):
            modes.append(mode)
    return modes


def _dice(first: AttackLine, extras: list[AttackLine]) -> DiceCode | None:
    """Return the first line's damage, with the dice and the bonus that each other line adds to it."""
    if (plain := dice_in(first["damage"])) is None:
        return None
    code = plain
    for theirs in filter(None, (dice_in(each["damage"]) for each in extras)):
        code = code.with_more_dice(len(theirs.dice) - len(plain.dice)).adding(theirs.plus - plain.plus)
    return code
