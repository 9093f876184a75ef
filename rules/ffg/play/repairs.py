"""Mending an FFG droid: Mechanics, repair patches and rest."""

from typing import Literal

from pydantic import Field

from rules.ffg.play.checks import ExtraDiceForm, check_with_extra_dice, roll_check
from rules.ffg.play.rolls import DiceCount, NetSymbols, roll_pool
from rules.ffg.play.state import CYBERNETICS_OFF, PATCHES, REPAIRED, SURGE_USED, FfgState
from rules.ffg.play.unit import FfgTurn, FfgUnit, PlayCheck
from rules.ffg.rulebook import Implant
from rules.fields import Flag, Name, Quantity
from rules.play.actions import action, picked
from rules.play.forms import Form, RefusedError
from rules.play.state import Condition
from rules.wording import counted


class MechanicsForm(ExtraDiceForm):
    """Who makes a Mechanics check on the droid, and how."""

    up_front = ("intellect", "rank", "itself")

    intellect: DiceCount = Field(2, title="The mechanic’s Intellect")
    rank: DiceCount = Field(0, title="Ranks in Mechanics")
    itself: Flag = Field(False, title="It repairs itself", description="With its own pool, one step harder")
    no_tools: Flag = Field(False, title="Without tools")


class MendInjuryForm(MechanicsForm):
    what: Name = Field(title="Injury")


class WeeksRestForm(ExtraDiceForm):
    what: Name = Field(title="Injury")


class RestForm(Form):
    up_front = ("nights",)

    nights: Quantity = 1


class RecoverStrainForm(ExtraDiceForm):
    what: Literal["discipline", "cool"] = Field("discipline", title="Skill")


def repair_difficulty(state: FfgState) -> int:
    """Return the dice for a repair: Easy, then Average over half the threshold, then Hard over all of it."""
    return 1 + (2 * state.damage > state.threshold) + (state.damage > state.threshold)


def past_repair(state: FfgState) -> str:
    """Return why it can never be repaired, or "" if it is not destroyed."""
    return "It is destroyed, and past repair." if state.status == "destroyed" else ""


def cannot_repair(state: FfgState) -> str:
    return past_repair(state) or ("It has had its one repair check this encounter." if state.count(REPAIRED) else "")


def cannot_patch(state: FfgState) -> str:
    most = state.book.play.patches_a_day
    return past_repair(state) or (f"It has had its {most} patches for today." if state.count(PATCHES) >= most else "")


@action("repair_check", "Repair", MechanicsForm, deed_if="itself")
def repair_check(unit: FfgUnit, turn: FfgTurn, asked: MechanicsForm) -> None:
    """Roll the encounter's one repair check. Successes mend wounds, and advantage mends strain."""
    if reason := cannot_repair(turn.state):
        raise RefusedError(reason)
    net = _roll_mechanics(unit, turn, repair_difficulty(turn.state), asked)
    turn.state.put(REPAIRED, 1)
    turn.state.repair(max(net.successes, 0))
    turn.state.recover(max(net.advantage, 0))


@action("mend_injury", "Mend a Critical Injury", MendInjuryForm, deed_if="itself")
def mend_injury(unit: FfgUnit, turn: FfgTurn, asked: MendInjuryForm) -> None:
    injury, severity = _find_injury(unit, turn.state, asked.what)
    turn.title = f"Mending {injury.name}"
    if _roll_mechanics(unit, turn, severity, asked).passed:
        turn.state.heal(injury.key)
    else:
        turn.say("It is not mended. The next try is in a week.")


@action("patch", "Use a repair patch", Form)
def patch(unit: FfgUnit, turn: FfgTurn, asked: Form) -> None:
    if reason := cannot_patch(turn.state):
        raise RefusedError(reason)
    turn.state.add(PATCHES, 1)
    turn.state.repair(unit.book.play.patch_wounds)


@action("rest", "Rest for the night", RestForm)
def rest(unit: FfgUnit, turn: FfgTurn, asked: RestForm) -> None:
    """End the encounter, mend wounds for each night, and recover all strain and the day's patches."""
    turn.title = f"Rests for {counted(asked.nights, 'night')}"
    turn.state.end_encounter()
    turn.state.repair(asked.nights * unit.book.play.wounds_a_night)
    turn.state.recover_all()
    turn.state.put(PATCHES, 0)


@action("weeks_rest", "Resilience, after a week’s rest", WeeksRestForm)
def weeks_rest(unit: FfgUnit, turn: FfgTurn, asked: WeeksRestForm) -> None:
    """Roll Resilience to heal a Critical Injury. A failure mends a night's wounds, and a Triumph heals another."""
    injury, severity = _find_injury(unit, turn.state, asked.what)
    check = check_with_extra_dice(unit, turn.state, "resilience", severity, asked)
    net = roll_check(unit, turn, "Resilience", check, asked, is_action=False)
    if net.passed:
        turn.state.heal(injury.key)
    else:
        turn.state.repair(unit.book.play.wounds_a_night)
    if net.triumph:
        turn.state.heal_worst(injury.key)


@action("recover_strain", "Recover strain after an encounter", RecoverStrainForm)
def recover_strain(unit: FfgUnit, turn: FfgTurn, asked: RecoverStrainForm) -> None:
    check, name = check_with_extra_dice(unit, turn.state, asked.what, 0, asked), unit.book.skills[asked.what].name
    turn.state.recover(max(roll_check(unit, turn, name, check, asked, is_action=False).successes, 0))


def surge_override(unit: FfgUnit) -> Implant | None:
    return next((row for row in unit.implants if row.slug == "surge-override"), None)


def cannot_restart(state: FfgState) -> str:
    if not state.having(CYBERNETICS_OFF):
        return "Its cybernetics are working."
    return "It has used its surge override this encounter." if state.count(SURGE_USED) else ""


@action("restart", "Restart its cybernetics", ExtraDiceForm, deed=True)
def restart(unit: FfgUnit, turn: FfgTurn, asked: ExtraDiceForm) -> None:
    """Roll Discipline to restart its other implants with a surge override, which costs strain for each."""
    override = surge_override(unit)
    if override is None:
        raise RefusedError("That takes a surge override.")
    if reason := cannot_restart(turn.state):
        raise RefusedError(reason)
    check = check_with_extra_dice(unit, turn.state, "discipline", unit.book.play.restart_difficulty, asked)
    turn.state.put(SURGE_USED, 1)
    if roll_check(unit, turn, "Discipline", check, asked).passed:
        turn.say("Its cybernetics work again.")
        turn.state.lift(CYBERNETICS_OFF)
        if others := len(unit.implants) - 1:
            turn.state.strain(others * override.strain)


def _find_injury(unit: FfgUnit, state: FfgState, key: str) -> tuple[Condition, int]:
    if reason := past_repair(state):
        raise RefusedError(reason)
    injury = picked({each.key: each for each in state.injuries}, key, "injury")
    return injury, unit.book.injuries[injury.slug].severity or 0


def _roll_mechanics(unit: FfgUnit, turn: FfgTurn, difficulty: int, asked: MechanicsForm) -> NetSymbols:
    if asked.itself:
        check = check_with_extra_dice(unit, turn.state, "mechanics", difficulty, asked)
    else:
        basis = f"Intellect {asked.intellect} and rank {asked.rank}"
        check = PlayCheck(
            asked.intellect, asked.rank, basis, [], difficulty, asked.upgrades, asked.boost, asked.setback
        )
    check.change("On itself", difficulty=asked.itself)
    check.change("No tools", difficulty=asked.no_tools)
    check.change("Delicate Mechanisms", difficulty=unit.flaws("delicate-mechanisms"))
    if asked.itself:
        return roll_check(unit, turn, "Mechanics", check, asked)
    return roll_pool(turn.cup, "Mechanics", check.pool, check.why, asked, unit.book)


REPAIRS = (repair_check, mend_injury, patch, rest, weeks_rest, recover_strain, restart)
