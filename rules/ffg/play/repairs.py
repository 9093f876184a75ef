"""Mending an FFG droid: Mechanics, repair patches and rest."""

from typing import Literal

from pydantic import Field

from rules.ffg.play.checks import Modified, modified, roll_check
from rules.ffg.play.rolls import Dice, Net, roll_pool
from rules.ffg.play.state import PATCHES, REPAIRED, STRAIN, FfgState
from rules.ffg.play.unit import Check, FfgUnit
from rules.fields import Flag, Name, Quantity
from rules.units.actions import Turn, action, picked
from rules.units.forms import Form, RefusedError
from rules.units.state import Condition
from rules.wording import counted

FfgTurn = Turn[FfgState]


class Mechanics(Modified):
    up_front = ("intellect", "rank", "itself")

    intellect: Dice = Field(2, title="The mechanic’s Intellect")
    rank: Dice = Field(0, title="Ranks in Mechanics")
    itself: Flag = Field(False, title="It repairs itself", description="With its own pool, one step harder")
    no_tools: Flag = Field(False, title="Without tools")


class MendInjury(Mechanics):
    what: Name = Field(title="Injury")


class WeeksRest(Modified):
    what: Name = Field(title="Injury")


class Nights(Form):
    up_front = ("nights",)

    nights: Quantity = 1


class Composure(Modified):
    what: Literal["discipline", "cool"] = Field("discipline", title="Skill")


def repair_difficulty(state: FfgState) -> int:
    """Easy, then Average over half the threshold, then Hard over all of it."""
    return 1 + (2 * state.damage > state.threshold) + (state.damage > state.threshold)


def past_repair(state: FfgState) -> str:
    return "It is destroyed, and past repair." if state.status == "destroyed" else ""


def cannot_repair(state: FfgState) -> str:
    return past_repair(state) or ("It has had its one repair check this encounter." if state.count(REPAIRED) else "")


def cannot_patch(state: FfgState) -> str:
    most = state.book.play.patches_a_day
    return past_repair(state) or (f"It has had its {most} patches for today." if state.count(PATCHES) >= most else "")


@action("repair_check", "Repair", Mechanics)
def repair_check(unit: FfgUnit, turn: FfgTurn, asked: Mechanics) -> None:
    if reason := cannot_repair(turn.state):
        raise RefusedError(reason)
    net = _mechanics(unit, turn, repair_difficulty(turn.state), asked)
    turn.state.put(REPAIRED, 1)
    turn.state.repair(max(net.successes, 0))
    turn.state.recover(max(net.advantage, 0))


@action("mend_injury", "Mend a Critical Injury", MendInjury)
def mend_injury(unit: FfgUnit, turn: FfgTurn, asked: MendInjury) -> None:
    injury, severity = _injury(unit, turn.state, asked.what)
    turn.title = f"Mending {injury.name}"
    if _mechanics(unit, turn, severity, asked).passed:
        _heal(turn, injury)
    else:
        turn.say("It is not mended. The next try is in a week.")


@action("patch", "Use a repair patch", Form)
def patch(unit: FfgUnit, turn: FfgTurn, asked: Form) -> None:
    if reason := cannot_patch(turn.state):
        raise RefusedError(reason)
    turn.state.add(PATCHES, 1)
    turn.state.repair(unit.book.play.patch_wounds)


@action("rest", "Rest for the night", Nights)
def rest(unit: FfgUnit, turn: FfgTurn, asked: Nights) -> None:
    turn.title = f"Rests for {counted(asked.nights, 'night')}"
    turn.state.end_encounter()
    turn.state.repair(asked.nights * unit.book.play.wounds_a_night)
    turn.state.recover(turn.state.count(STRAIN))
    turn.state.put(PATCHES, 0)


@action("weeks_rest", "Resilience, after a week’s rest", WeeksRest)
def weeks_rest(unit: FfgUnit, turn: FfgTurn, asked: WeeksRest) -> None:
    injury, severity = _injury(unit, turn.state, asked.what)
    check = modified(unit, turn.state, "resilience", severity, asked)
    net = roll_check(unit, turn, "Resilience", check, asked, is_action=False)
    if net.passed:
        _heal(turn, injury)
    else:
        turn.state.repair(unit.book.play.wounds_a_night)
    if net.triumph and (others := [each for each in turn.state.injuries if each.key != injury.key]):
        turn.say("The Triumph heals its worst other injury.")
        _heal(turn, max(others, key=lambda each: unit.book.injuries[each.slug].low))


@action("recover_strain", "Recover strain after an encounter", Composure)
def recover_strain(unit: FfgUnit, turn: FfgTurn, asked: Composure) -> None:
    check, name = modified(unit, turn.state, asked.what, 0, asked), unit.book.skills[asked.what].name
    turn.state.recover(max(roll_check(unit, turn, name, check, asked, is_action=False).successes, 0))


def _injury(unit: FfgUnit, state: FfgState, key: str) -> tuple[Condition, int]:
    if reason := past_repair(state):
        raise RefusedError(reason)
    injury = picked({each.key: each for each in state.injuries}, key, "injury")
    return injury, unit.book.injuries[injury.slug].severity or 0


def _heal(turn: FfgTurn, injury: Condition) -> None:
    turn.say(f"Healed: {injury.name}.")
    turn.state.lift(injury.key)


def _mechanics(unit: FfgUnit, turn: FfgTurn, difficulty: int, asked: Mechanics) -> Net:
    if asked.itself:
        check = modified(unit, turn.state, "mechanics", difficulty, asked)
    else:
        basis = f"Intellect {asked.intellect} and rank {asked.rank}"
        check = Check(asked.intellect, asked.rank, basis, [], difficulty, asked.upgrades, asked.boost, asked.setback)
    check.change("On itself", difficulty=asked.itself)
    check.change("No tools", difficulty=asked.no_tools)
    check.change("Delicate Mechanisms", difficulty=unit.flaws("delicate-mechanisms"))
    if asked.itself:
        return roll_check(unit, turn, "Mechanics", check, asked)
    return roll_pool(turn.cup, "Mechanics", check.pool, check.why, asked, unit.book)


REPAIRS = (repair_check, mend_injury, patch, rest, weeks_rest, recover_strain)
