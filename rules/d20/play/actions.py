"""A d20 droid's checks, repairs and upkeep."""

from typing import ClassVar, Literal

from pydantic import Field

from rules.d20.play.state import SAVE_DC, SHUT_DOWN, SINCE_MAINTENANCE, SINCE_RECHARGE, D20State
from rules.d20.play.unit import D20Unit
from rules.fields import Flag, Modifier, Quantity
from rules.play import forms
from rules.play.actions import UnitTurn, action, picked
from rules.play.forms import AnsweredError, CheckForm, Form, NamedCheck, RefusedError, Rolling
from rules.sums import Term
from rules.wording import counted, number

D20Turn = UnitTurn[D20State]


class Hit(forms.Hit):
    up_front = ("critical",)

    critical: Flag = Field(False, title="A critical hit", description="It goes straight to wounds")


class Mechanic(Rolling):
    up_front: ClassVar[tuple[str, ...]] = ("bonus",)

    bonus: Modifier = Field(0, title="The mechanic’s Repair bonus")


class RepairJob(Mechanic):
    up_front = ("bonus", "hours")

    hours: Quantity = Field(1, title="Hours of work")


class Making(Rolling):
    """The form of a check to design or to build the droid."""

    up_front = ("bonus",)

    what: Literal["design", "construction"]
    bonus: Modifier = Field(0, title="The maker’s bonus")


class Days(Form):
    up_front = ("days",)

    days: Quantity = 1


@action("damage", "Take a hit", Hit)
def take_hit(unit: D20Unit, turn: D20Turn, asked: Hit) -> None:
    turn.title = f"Takes a {'critical ' if asked.critical else ''}hit of {number(asked.amount)}"
    turn.state.hit(asked.amount, asked.critical)


@action("save", "Save", NamedCheck)
def save(unit: D20Unit, turn: D20Turn, asked: NamedCheck) -> None:
    bonus = picked(unit.saves, asked.what, "save")
    turn.title = f"{bonus.name} save"
    turn.cup.test(turn.title, [*unit.terms(turn.state, bonus), Term("other", asked.modifier)], asked.dc)


@action("skill", "Skill", NamedCheck, deed=True)
def skill(unit: D20Unit, turn: D20Turn, asked: NamedCheck) -> None:
    bonus = picked(unit.skills, asked.what, "skill")
    turn.title = bonus.name
    turn.cup.test(bonus.name, [*unit.terms(turn.state, bonus), Term("other", asked.modifier)], asked.dc)


@action("wound_save", "Fortitude save to stay up", CheckForm)
def wound_save(unit: D20Unit, turn: D20Turn, asked: CheckForm) -> None:
    if not (dc := turn.state.count(SAVE_DC)):
        raise AnsweredError
    terms = [*unit.terms(turn.state, unit.saves["fortitude"]), Term("other", asked.modifier)]
    stays_up = turn.cup.check("Fortitude", terms, dc)
    turn.state.settle_save(0 if stays_up else turn.cup.roll("Rounds out", unit.book.play.knockout_die).total)


@action("shut_down", "Shut it down", Mechanic)
def shut_down(unit: D20Unit, turn: D20Turn, asked: Mechanic) -> None:
    if turn.cup.check("Shutdown", [Term("Repair", asked.bonus)], unit.book.play.shutdown_dc):
        turn.say("It is shut down, and loses no more wounds.")
        turn.state.afflict(SHUT_DOWN, unit.book.conditions[SHUT_DOWN].name, SHUT_DOWN)
    else:
        turn.say("It is still running.")


@action("repair_check", "Repair", RepairJob)
def repair_check(unit: D20Unit, turn: D20Turn, asked: RepairJob) -> None:
    if turn.state.status == "destroyed":
        raise RefusedError("It is destroyed, and past repair.")
    turn.title = f"Repair, for {counted(asked.hours, 'hour')}"
    terms = [Term("Repair", asked.bonus), Term("age and easy maintenance", unit.totals["repair_modifier"])]
    if turn.cup.check("Repair", terms, unit.book.play.repair_dc):
        turn.state.repair(asked.hours * unit.book.play.wounds_an_hour)
    else:
        turn.say("Nothing is repaired.")


@action("rest", "Rest", forms.Hours)
def rest(unit: D20Unit, turn: D20Turn, asked: forms.Hours) -> None:
    turn.title = f"Rests for {counted(asked.hours, 'hour')}"
    turn.state.rest(asked.hours)


@action("pass_days", "Let days pass", Days)
def pass_days(unit: D20Unit, turn: D20Turn, asked: Days) -> None:
    turn.title = f"Time passes: {counted(asked.days, 'day')}"
    turn.state.pass_days(asked.days)


@action("maintenance", "Maintenance", Form)
def maintenance(unit: D20Unit, turn: D20Turn, asked: Form) -> None:
    turn.say(f"It takes half an hour, and is next due in {counted(unit.book.play.maintenance_days, 'day')}.")
    turn.state.put(SINCE_MAINTENANCE, 0)


@action("recharge", "Recharge", Form)
def recharge(unit: D20Unit, turn: D20Turn, asked: Form) -> None:
    turn.say(f"It has charge for {counted(unit.book.play.recharge_days, 'day')}.")
    turn.state.put(SINCE_RECHARGE, 0)


@action("making", "Making it", Making)
def making(unit: D20Unit, turn: D20Turn, asked: Making) -> None:
    """Roll the check to design or to build the droid."""
    turn.title = f"{asked.what.capitalize()} check"
    passed = turn.cup.check(turn.title, [Term("bonus", asked.bonus)], unit.totals[f"{asked.what}_dc"])
    turn.say(f"The {asked.what} {'succeeds' if passed else 'fails'}, after {time_to_make(unit, asked.what)}.")


def time_to_make(unit: D20Unit, step: str) -> str:
    if step == "design":
        return counted(unit.totals["design_days"], "day")
    return counted(unit.totals["construction_hours"], "hour")


ACTIONS = (take_hit, save, skill, wound_save, shut_down, repair_check, rest, pass_days, maintenance, recharge, making)
