"""Hits, strain and Critical Injuries on an FFG droid, and its once-a-session flaw."""

from pydantic import Field

from rules.ffg.play.state import AMMO, CORE_USED, CRITICALS_OWED, DESPAIR, FfgState
from rules.ffg.play.unit import FfgUnit
from rules.fields import Count, Flag, Modifier, Quantity
from rules.units import forms
from rules.units.actions import Turn, action
from rules.units.forms import Form, RefusedError, Rolling
from rules.units.rolls import Term
from rules.wording import number

FfgTurn = Turn[FfgState]

LOWERS_A_CHARACTERISTIC = ("horrific-injury", "gruesome-injury")


class Hit(forms.Hit):
    pierce: Count = 0
    breach: Count = 0
    strain: Flag = Field(False, title="Stun or ion damage", description="Strain in place of wounds")


class Strain(Form):
    up_front = ("amount",)

    amount: Quantity = Field(1, title="Strain", description="Soak does not stop it")
    by_choice: Flag = Field(False, description="As for a second maneuver")


class Critical(Rolling):
    up_front = ("bonus",)

    bonus: Modifier = Field(0, title="Added to the roll", description="For Vicious, Lethal Blows and further triggers")


@action("damage", "Take a hit", Hit)
def take_hit(unit: FfgUnit, turn: FfgTurn, asked: Hit) -> None:
    turn.title = f"Takes a hit of {number(asked.amount)}{' strain' if asked.strain else ''}"
    turn.state.hit(asked.amount, asked.pierce + asked.breach * unit.book.play.breach_soak, asked.strain)


@action("strain", "Suffer strain", Strain)
def suffer_strain(unit: FfgUnit, turn: FfgTurn, asked: Strain) -> None:
    if asked.by_choice and (unit.forms_groups or turn.state.feels("winded")):
        who = "A minion" if unit.forms_groups else "A Winded droid"
        raise RefusedError(f"{who} cannot take strain by choice.", "by_choice")
    turn.title = f"Suffers {number(asked.amount)} strain"
    turn.state.strain(asked.amount)


def critical_terms(unit: FfgUnit, state: FfgState) -> list[Term]:
    play = unit.book.play
    return [
        Term("for earlier injuries", len(state.injuries) * play.critical_step),
        Term("Volatile Power Core", play.volatile_critical if unit.figures["volatile"] else 0),
    ]


@action("critical", "Take a Critical Injury", Critical)
def critical(unit: FfgUnit, turn: FfgTurn, asked: Critical) -> None:
    turn.title, book, part = "Takes a Critical Injury", unit.book, ""
    if unit.forms_groups:
        turn.say("A minion rolls none, and takes one member’s threshold in wounds.")
        turn.state.add(CRITICALS_OWED, -1)
        turn.state.wound(unit.figures["wounds"])
        return
    total = turn.cup.roll("Critical Injury", 100, [*critical_terms(unit, turn.state), Term("other", asked.bonus)]).total
    injury = next(row for row in book.injuries.values() if row.high is None or total <= row.high)
    turn.cup.judge(injury.name)
    if injury.slug in LOWERS_A_CHARACTERISTIC:
        face = turn.cup.roll("Which characteristic", 10).natural
        part = next(row.slug for row in book.random_characteristics.values() if row.low <= face <= row.high)
        turn.cup.judge(book.characteristics[part].name)
    turn.state.injure(turn.new_key(), injury.slug, part)


@action("erratic_core", "The GM shuts it down", Form)
def erratic_core(unit: FfgUnit, turn: FfgTurn, asked: Form) -> None:
    if not unit.flaws("erratic-power-core") or turn.state.count(CORE_USED):
        raise RefusedError("That takes an Erratic Power Core that has not yet failed this session.")
    turn.title = "Its Erratic Power Core fails"
    turn.state.put(CORE_USED, 1)
    turn.state.put(DESPAIR, 0)
    turn.state.afflict("shut-down", unit.book.conditions["shut-down"].name, "shut-down", until="encounter")


@action("new_session", "New session", Form)
def new_session(unit: FfgUnit, turn: FfgTurn, asked: Form) -> None:
    turn.say("What happens once a session can happen again.")
    turn.state.put(CORE_USED, 0)


@action("reload", "Restock ammunition", Form)
def reload(unit: FfgUnit, turn: FfgTurn, asked: Form) -> None:
    turn.state.forget(AMMO)


HARM = (take_hit, suffer_strain, critical, erratic_core, new_session, reload)
