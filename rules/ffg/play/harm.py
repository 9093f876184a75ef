"""Hits, strain and Critical Injuries on an FFG droid, and its once-a-session flaw."""

from dataclasses import replace

from pydantic import Field

from rules.ffg.play.state import AMMO, CORE_USED, CRITICALS_OWED, CYBERNETICS_OFF, DESPAIR, TALENT_ON, FfgState
from rules.ffg.play.unit import FfgTurn, FfgUnit
from rules.ffg.play.upgrades import talents_in_force
from rules.fields import Count, Flag, Modifier, Quantity
from rules.play import forms
from rules.play.actions import action
from rules.play.forms import Form, RefusedError, Rolling
from rules.sums import Term
from rules.wording import number

LOWERS_A_CHARACTERISTIC = ("horrific-injury", "gruesome-injury")


class HitForm(forms.Hit):
    pierce: Count = 0
    breach: Count = 0
    strain: Flag = Field(False, title="Stun damage", description="Strain in place of wounds")
    ion: Flag = Field(False, title="Ion damage", description="Strain in place of wounds, and any cybernetics stop")
    caught: Quantity = Field(1, title="Members caught", description="By a Blast. Each soaks it")


class StrainForm(Form):
    up_front = ("amount",)

    amount: Quantity = Field(1, title="Strain", description="Soak does not stop it")
    by_choice: Flag = Field(False, description="As for a second maneuver")


class CriticalForm(Rolling):
    up_front = ("bonus",)

    bonus: Modifier = Field(0, title="Added to the roll", description="For Vicious, Lethal Blows and further triggers")


@action("damage", "Take a hit", HitForm)
def take_hit(unit: FfgUnit, turn: FfgTurn, asked: HitForm) -> None:
    ignored, as_strain = asked.pierce + asked.breach * unit.book.play.breach_soak, asked.strain or asked.ion
    turn.title = f"Takes a hit of {number(asked.amount)}{' strain' if as_strain else ''}"
    if asked.caught == 1:
        turn.state.hit(asked.amount, ignored, as_strain)
    elif unit.forms_groups:
        turn.state.blast(asked.amount, ignored, as_strain, asked.caught)
    else:
        raise RefusedError("Only a minion group has members for a Blast to catch.", "caught")
    if asked.ion and unit.implants:
        off = unit.book.conditions[CYBERNETICS_OFF]
        turn.say("Its cybernetics stop.")
        turn.state.afflict(off.slug, off.name, off.slug, until="encounter")


@action("strain", "Suffer strain", StrainForm, deed_if="by_choice")
def suffer_strain(unit: FfgUnit, turn: FfgTurn, asked: StrainForm) -> None:
    if asked.by_choice and (reason := unit.cannot_choose_strain(turn.state)):
        raise RefusedError(reason, "by_choice")
    turn.title = f"Suffers {number(asked.amount)} strain"
    turn.state.strain(asked.amount)


def critical_terms(unit: FfgUnit, state: FfgState) -> list[Term]:
    """Return what earlier injuries, a Volatile Power Core and its talents add to a roll for a Critical Injury."""
    play = unit.book.play
    return [
        Term("for earlier injuries", len(state.injuries) * play.critical_step),
        Term("Volatile Power Core", play.volatile_critical if unit.figures["volatile"] else 0),
        *(Term(row.name, -row.critical_taken * rank) for row, rank in talents_in_force(unit, state)),
    ]


@action("critical", "Take a Critical Injury", CriticalForm)
def critical(unit: FfgUnit, turn: FfgTurn, asked: CriticalForm) -> None:
    """Roll a Critical Injury and apply it. A minion takes wounds instead."""
    turn.title, book, part = "Takes a Critical Injury", unit.book, ""
    if unit.forms_groups:
        turn.say("A minion rolls none, and takes one member’s threshold in wounds.")
        turn.state.add(CRITICALS_OWED, -1)
        turn.state.lose_member()
        return
    total = turn.cup.roll("Critical Injury", 100, [*critical_terms(unit, turn.state), Term("other", asked.bonus)]).total
    if total < 1:
        turn.cup.rolls[-1] = replace(turn.cup.rolls[-1], formula=f"{turn.cup.rolls[-1].formula}, at least 1", total="1")
    for talent, _ in talents_in_force(unit, turn.state):
        if talent.critical_taken and talent.applies == "once":
            turn.state.switch(TALENT_ON + talent.slug, False)
    injury = next(row for row in book.injuries.values() if row.high is None or total <= row.high)
    turn.cup.judge(injury.name)
    if injury.slug in LOWERS_A_CHARACTERISTIC:
        face = turn.cup.roll("Which characteristic", 10).natural
        part = next(row.slug for row in book.random_characteristics.values() if row.low <= face <= row.high)
        turn.cup.judge(book.characteristics[part].name)
    turn.state.injure(turn.new_key(), injury.slug, part)


@action("erratic_core", "The GM shuts it down", Form)
def erratic_core(unit: FfgUnit, turn: FfgTurn, asked: Form) -> None:
    """Shut the droid down for the encounter, as its Erratic Power Core allows once a session."""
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
