"""A drone's hits, checks, recovery and repairs."""

from pydantic import Field

from rules.drone.play.hits import take_hit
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
    DroneState,
)
from rules.drone.play.unit import DroneUnit
from rules.fields import Flag, Modifier, Name
from rules.play import forms
from rules.play.actions import UnitTurn, action, picked
from rules.play.forms import AnsweredError, CheckForm, Form, NamedCheck, RefusedError, Rolling
from rules.sums import Term
from rules.wording import counted

DroneTurn = UnitTurn[DroneState]


class LimitedSystemCheck(CheckForm):
    """The form of an Endurance check to keep a limited system running. `what` is the system's key."""

    what: Name


class Mechanic(Rolling):
    bonus: Modifier = Field(0, title="The mechanic’s Mechanics bonus")


class RepairJob(Mechanic):
    up_front = ("bonus", "itself")

    itself: Flag = Field(False, title="It repairs itself", description="With its own Mechanics, at a penalty")


class JuryRig(Mechanic):
    up_front = ("bonus", "tool_kit")

    tool_kit: Flag = Field(False, title="With a tool kit")


@action("second_wind", "Second wind", Form, deed=True)
def second_wind(unit: DroneUnit, turn: DroneTurn, asked: Form) -> None:
    if reason := turn.state.why_no_second_wind(unit.second_winds):
        raise RefusedError(reason)
    turn.state.second_wind(unit.second_winds)


@action("skill", "Skill", NamedCheck, deed=True)
def skill(unit: DroneUnit, turn: DroneTurn, asked: NamedCheck) -> None:
    bonus = picked(unit.totals.get("skills", {}), asked.what, "skill")
    turn.title = unit.book.skills[asked.what].name
    turn.cup.test(turn.title, unit.terms(turn.state, turn.title, bonus, asked.modifier), asked.dc)


@action("endurance", "Endurance", LimitedSystemCheck, deed=True)
def endurance(unit: DroneUnit, turn: DroneTurn, asked: LimitedSystemCheck) -> None:
    """Roll Endurance to keep a limited locomotion system running for another round."""
    key, state = asked.what, turn.state
    picked({key: row for key, row in unit.restricted.items() if row.limited}, key, "limited system")
    name = unit.system_name(key)
    if reason := why_resting(unit, state, key):
        raise RefusedError(reason)
    turn.title = f"A round on its {name.lower()}"
    if turn.cup.check("Endurance", unit.endurance(state, asked.modifier), unit.limited_dc(state, key)):
        state.hold_out(key)
        return
    turn.say(f"It gives out, and must rest for {counted(unit.book.play.rest_rounds, 'round')}.")
    state.put(CHECKS + key, 0)
    state.put(ENGAGED + key, 0)
    state.afflict(f"{RESTING}:{key}", f"{name} resting", RESTING, unit.book.play.rest_rounds, part=key)


def why_resting(unit: DroneUnit, state: DroneState, key: str) -> str:
    """Return a sentence on how long a limited system must still rest, or "" if it is ready."""
    if rests := state.having(RESTING, key):
        return f"Its {unit.system_name(key).lower()} rests for {counted(rests[0].rounds or 0, 'more round')}."
    return ""


def why_cannot_recover(state: DroneState) -> str:
    return "It cannot recover until its persistent condition is repaired." if state.count(PERSISTENT) else ""


@action("recover", "Recover", Form, deed=True)
def recover(unit: DroneUnit, turn: DroneTurn, asked: Form) -> None:
    if reason := why_cannot_recover(turn.state):
        raise RefusedError(reason)
    turn.state.recover()


@action("recharge_shield", "Recharge the shield", CheckForm, deed=True)
def recharge_shield(unit: DroneUnit, turn: DroneTurn, asked: CheckForm) -> None:
    if not unit.figures.get("shield_rating"):
        raise RefusedError("It has no shield to recharge.")
    if turn.cup.check("Endurance", unit.endurance(turn.state, asked.modifier), unit.book.play.shield_dc):
        turn.state.add(SHIELD, -unit.book.play.shield_step)
    turn.state.tell_shield()


@action("repair_check", "Repair", RepairJob, deed_if="itself")
def repair_check(unit: DroneUnit, turn: DroneTurn, asked: RepairJob) -> None:
    state, terms = turn.state, [Term("Mechanics", asked.bonus)]
    if state.status == "destroyed":
        raise RefusedError("It is destroyed, and past repair.")
    if asked.itself:
        own = unit.totals.get("skills", {}).get("mechanics")
        if own is None:
            raise RefusedError("To repair itself, it must be trained in Mechanics.", "itself")
        terms = [*unit.terms(state, "Mechanics", own), Term("on itself", unit.book.play.self_repair)]
    if turn.cup.check("Mechanics", terms, unit.book.play.repair_dc):
        state.overhaul(unit.totals.get("level", 0))
    else:
        turn.say("The hour’s work repairs nothing.")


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
    turn.state.cheat_death()


def can_cheat_death(unit: DroneUnit, state: DroneState) -> bool:
    return bool(state.having(DESTROYED)) and state.drained and state.count(FORCE_POINTS) < force_points(unit)


def force_points(unit: DroneUnit) -> int:
    return unit.totals.get("force_points") or 0


@action("pass_hours", "Let hours pass", forms.Hours)
def pass_hours(unit: DroneUnit, turn: DroneTurn, asked: forms.Hours) -> None:
    turn.title = f"Time passes: {counted(asked.hours, 'hour')}"
    turn.state.pass_hours(asked.hours, unit.charge_hours)


@action("power_check", "Endurance check (out of charge)", CheckForm)
def power_check(unit: DroneUnit, turn: DroneTurn, asked: CheckForm) -> None:
    """Roll one of the Endurance checks that it owes for the hours since its charge ran out."""
    if not turn.state.power_checks_owed(unit.charge_hours):
        raise AnsweredError
    dc = unit.book.play.power_dc + turn.state.count(POWER_CHECKS)
    passed = turn.cup.check("Endurance", unit.endurance(turn.state, asked.modifier), dc)
    turn.state.settle_power_check(passed, unit.charge_hours)


@action("recharge", "Recharge", Form)
def recharge(unit: DroneUnit, turn: DroneTurn, asked: Form) -> None:
    turn.say(f"After an hour’s recharge, it can run for {counted(unit.charge_hours, 'hour')}.")
    turn.state.put(HOURS, 0)
    turn.state.put(POWER_CHECKS, 0)


ACTIONS = (
    take_hit,
    second_wind,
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
