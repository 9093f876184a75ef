"""A drone's hits, checks, recovery and repairs."""

from typing import Literal

from pydantic import Field

from rules.drone.play.state import (
    CHECKS,
    DESTROYED,
    ENGAGED,
    FORCE_POINTS,
    HOURS,
    PERSISTENT,
    POWER_CHECKS,
    RESTING,
    SHIELD,
    STEP,
    DroneState,
)
from rules.drone.play.unit import DroneUnit
from rules.fields import Flag, Modifier, Name
from rules.units import forms
from rules.units.actions import Turn, action, picked
from rules.units.forms import Check, Form, NamedCheck, RefusedError, Rolling
from rules.units.rolls import Term
from rules.wording import counted, number

DroneTurn = Turn[DroneState]


class Hit(forms.Hit):
    up_front = ("kind",)

    kind: Literal["normal", "ion", "stun"] = Field("normal", title="Kind of damage")


class Strained(Check):
    what: Name


class Mechanic(Rolling):
    bonus: Modifier = Field(0, title="The mechanic’s Mechanics bonus")


class RepairJob(Mechanic):
    up_front = ("bonus", "itself")

    itself: Flag = Field(False, title="It repairs itself", description="With its own Mechanics, at a penalty")


class JuryRig(Mechanic):
    up_front = ("bonus", "tool_kit")

    tool_kit: Flag = Field(False, title="With a tool kit")


@action("damage", "Take a hit", Hit)
def take_hit(unit: DroneUnit, turn: DroneTurn, asked: Hit) -> None:
    turn.title = f"Takes a hit of {number(asked.amount)}" + ("" if asked.kind == "normal" else f" ({asked.kind})")
    if asked.kind == "stun":
        turn.say("A droid is immune to stun.")
    else:
        turn.state.hit(asked.amount, asked.kind == "ion")


@action("skill", "Skill", NamedCheck)
def skill(unit: DroneUnit, turn: DroneTurn, asked: NamedCheck) -> None:
    bonus = picked(unit.totals.get("skills", {}), asked.what, "skill")
    turn.title = unit.book.skills[asked.what].name
    turn.cup.test(turn.title, unit.terms(turn.state, turn.title, bonus, asked.modifier), asked.dc)


@action("endurance", "Endurance", Strained)
def endurance(unit: DroneUnit, turn: DroneTurn, asked: Strained) -> None:
    key, state = asked.what, turn.state
    picked({key: row for key, row in unit.restricted.items() if row.limited}, key, "limited system")
    name = unit.system_name(key)
    if reason := resting(unit, state, key):
        raise RefusedError(reason)
    turn.title = f"A round on its {name.lower()}"
    if turn.cup.check("Endurance", unit.endurance(state, asked.modifier), unit.limited_dc(state, key)):
        state.add(CHECKS + key, 1)
        turn.say(f"It holds. The next check is DC {number(unit.limited_dc(state, key))}.")
        return
    turn.say(f"It gives out, and must rest for {counted(unit.book.play.rest_rounds, 'round')}.")
    state.put(CHECKS + key, 0)
    state.put(ENGAGED + key, 0)
    state.afflict(f"{RESTING}:{key}", f"{name} resting", RESTING, unit.book.play.rest_rounds, part=key)


def resting(unit: DroneUnit, state: DroneState, key: str) -> str:
    rests = state.having(RESTING, key)
    return (
        f"Its {unit.system_name(key).lower()} rests for {counted(rests[0].rounds or 0, 'more round')}." if rests else ""
    )


def cannot_recover(state: DroneState) -> str:
    if state.status != "active":
        return f"It is {state.status}, and cannot recover."
    return "It cannot recover until its persistent condition is repaired." if state.count(PERSISTENT) else ""


@action("recover", "Recover", Form)
def recover(unit: DroneUnit, turn: DroneTurn, asked: Form) -> None:
    if reason := cannot_recover(turn.state):
        raise RefusedError(reason)
    turn.say("It spends three swift actions." if turn.state.count(STEP) else "It is already at the top of the track.")
    turn.state.move(-1)


@action("recharge_shield", "Recharge the shield", Check)
def recharge_shield(unit: DroneUnit, turn: DroneTurn, asked: Check) -> None:
    if not unit.figures.get("shield_rating"):
        raise RefusedError("It has no shield to recharge.")
    if turn.cup.check("Endurance", unit.endurance(turn.state, asked.modifier), unit.book.play.shield_dc):
        turn.state.add(SHIELD, -unit.book.play.shield_step)
    turn.say(f"Its shield’s rating is {number(turn.state.shield)}.")


@action("repair_check", "Repair", RepairJob)
def repair_check(unit: DroneUnit, turn: DroneTurn, asked: RepairJob) -> None:
    state, terms = turn.state, [Term("Mechanics", asked.bonus)]
    if state.status == "destroyed":
        raise RefusedError("It is destroyed, and past repair.")
    if asked.itself:
        own = unit.totals.get("skills", {}).get("mechanics")
        if own is None or state.status != "active":
            raise RefusedError("To repair itself, it must be active and trained in Mechanics.", "itself")
        terms = [*unit.terms(state, "Mechanics", own), Term("on itself", unit.book.play.self_repair)]
    if turn.cup.check("Mechanics", terms, unit.book.play.repair_dc):
        state.overhaul(unit.totals.get("level", 0))
    else:
        turn.say("The hour’s work mends nothing.")


@action("jury_rig", "Jury-rig", JuryRig)
def jury_rig(unit: DroneUnit, turn: DroneTurn, asked: JuryRig) -> None:
    if turn.state.status != "disabled":
        raise RefusedError("Only a disabled droid can be jury-rigged.")
    play = unit.book.play
    terms = [Term("Mechanics", asked.bonus), Term("tool kit", play.jury_rig_kit * asked.tool_kit)]
    if turn.cup.check("Mechanics", terms, play.jury_rig_dc):
        turn.state.jury_rig(turn.cup.roll("Hit points", play.jury_rig_die).total)
    else:
        turn.say("It stays disabled.")


@action("force_point", "Spend a Force Point to survive", Form)
def force_point(unit: DroneUnit, turn: DroneTurn, asked: Form) -> None:
    if not can_cheat_death(unit, turn.state):
        raise RefusedError("That takes a droid that a hit has destroyed, with a Force Point left.")
    turn.state.add(FORCE_POINTS, 1)
    turn.state.lift(DESTROYED)


def can_cheat_death(unit: DroneUnit, state: DroneState) -> bool:
    return bool(state.having(DESTROYED)) and state.drained and state.count(FORCE_POINTS) < force_points(unit)


def force_points(unit: DroneUnit) -> int:
    return unit.totals.get("force_points") or 0


@action("pass_hours", "Hours pass", forms.Hours)
def pass_hours(unit: DroneUnit, turn: DroneTurn, asked: forms.Hours) -> None:
    turn.title = f"Time passes: {counted(asked.hours, 'hour')}"
    turn.state.add(HOURS, asked.hours)
    if owed := unit.power_checks_owed(turn.state):
        turn.say(f"Its charge has run out, and it owes {counted(owed, 'Endurance check')}.")
    else:
        turn.say(f"It has charge for {counted(max(unit.charge_hours - turn.state.count(HOURS), 0), 'hour')}.")


@action("power_check", "Endurance, for want of a charge", Check)
def power_check(unit: DroneUnit, turn: DroneTurn, asked: Check) -> None:
    if not unit.power_checks_owed(turn.state):
        turn.say("No check is owed.")
        return
    dc = unit.book.play.power_dc + turn.state.count(POWER_CHECKS)
    turn.state.add(POWER_CHECKS, 1)
    if not turn.cup.check("Endurance", unit.endurance(turn.state, asked.modifier), dc):
        turn.state.move(1, persistent=True)


@action("recharge", "Recharge", Form)
def recharge(unit: DroneUnit, turn: DroneTurn, asked: Form) -> None:
    turn.say(f"An hour’s charge sees it through {counted(unit.charge_hours, 'hour')}.")
    turn.state.put(HOURS, 0)
    turn.state.put(POWER_CHECKS, 0)


ACTIONS = (
    take_hit,
    skill,
    endurance,
    recover,
    recharge_shield,
    repair_check,
    jury_rig,
    force_point,
    pass_hours,
    power_check,
    recharge,
)
