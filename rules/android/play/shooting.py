"""An android's own attacks."""

from pydantic import Field

from rules.android.play.state import ARM_WORKS, FIRED, SHOTS, AndroidState
from rules.android.play.unit import DAMAGED, JAMMED, AndroidUnit
from rules.fields import Count, Flag, Modifier, Name
from rules.units.actions import Turn, action, picked
from rules.units.forms import Check, Form, RefusedError, Rolling
from rules.units.rolls import Term
from rules.wording import counted, number

AndroidTurn = Turn[AndroidState]


class Shot(Check):
    what: Name
    distance: Count | None = Field(None, title="Range (spaces)")
    armour: Count = Field(0, title="Target’s armour")
    damage: Modifier | None = Field(None, title="The weapon’s damage", description="Its sheet does not give it")


class Blow(Rolling):
    damage: Modifier = Field(0, title="The weapon’s damage")
    armour: Count = Field(0, title="Target’s armour")
    held_back: Flag = Field(False, title="Without its damage bonus")


class Unjam(Rolling):
    what: Name


@action("attack", "Fire", Shot)
def fire(unit: AndroidUnit, turn: AndroidTurn, asked: Shot) -> None:
    key, state = asked.what, turn.state
    weapon = picked(unit.weapons, key, "weapon")
    if reason := unit.cannot_fire(state, key):
        raise RefusedError(reason)
    if asked.distance is not None and weapon["range"] is not None and asked.distance > weapon["range"]:
        raise RefusedError(f"{weapon['name']} reaches {counted(weapon['range'], 'space')} at most.", "distance")
    turn.title = unit.weapon_name(key)
    if not _arm_works(unit, turn, weapon["location"]):
        return
    if state.having(DAMAGED, key) and not _even(unit, turn, "Damaged weapon"):
        turn.say("It fails to fire, and spends no shot.")
        return
    if weapon["one_a_turn"]:
        state.put(FIRED + key, 1)
    if weapon["shots"] is not None:
        state.add(SHOTS + key, 1)
        turn.say(f"{counted(weapon['shots'] - state.count(SHOTS + key), 'shot')} left.")
    if weapon["passive"]:
        turn.say("It is laid on the road.")
    elif _may_hit(unit, turn, asked):
        damage = weapon["damage"] if asked.damage is None else asked.damage
        _roll_damage(unit, turn, [Term("weapon", damage or 0)], asked.armour)
        if damage is None:
            turn.say("Add the weapon’s own damage, which its sheet does not give.")


@action("strike", "Close combat damage", Blow)
def strike(unit: AndroidUnit, turn: AndroidTurn, asked: Blow) -> None:
    if reason := unit.cannot_act(turn.state):
        raise RefusedError(reason)
    bonus = Term("damage bonus", 0 if asked.held_back else unit.totals["damage_bonus"])
    _roll_damage(unit, turn, [Term("weapon", asked.damage), bonus], asked.armour)


@action("unjam", "Clear the jam", Unjam)
def unjam(unit: AndroidUnit, turn: AndroidTurn, asked: Unjam) -> None:
    jams = turn.state.having(JAMMED, asked.what)
    if not jams:
        turn.say("That weapon is not jammed.")
    elif turn.cup.roll("Clearing the jam", unit.die).natural == unit.die:
        turn.say("The jam clears.")
        turn.state.lift(jams[0].key)
    else:
        turn.say(f"It stays jammed: that takes a {unit.die}.")


@action("reload", "Reload every weapon", Form)
def reload(unit: AndroidUnit, turn: AndroidTurn, asked: Form) -> None:
    turn.title = "Reloaded"
    turn.state.reload()


def _even(unit: AndroidUnit, turn: AndroidTurn, label: str) -> bool:
    even = turn.cup.roll(label, unit.die).natural % 2 == 0
    turn.cup.judge("Even: it works" if even else "Odd: it fails")
    return even


def _arm_works(unit: AndroidUnit, turn: AndroidTurn, arm: str) -> bool:
    """A faulty arm is rolled for the first time that it is needed in a turn."""
    if not turn.state.having("arm-faulty", arm) or turn.state.count(ARM_WORKS + arm):
        return True
    if _even(unit, turn, "Faulty arm"):
        turn.state.put(ARM_WORKS + arm, 1)
        return True
    turn.say("The arm does nothing this turn.")
    name = f"{unit.book.conditions['arm-out'].name} ({arm.removesuffix('-arm')})"
    turn.state.afflict(f"arm-out:{arm}", name, "arm-out", 1, part=arm)
    return False


def _may_hit(unit: AndroidUnit, turn: AndroidTurn, asked: Shot) -> bool:
    """False only for a certain miss."""
    terms, longest = [*unit.to_hit(turn.state, asked.what), Term("other", asked.modifier)], unit.book.play.longest_range
    natural, total = turn.cup.roll("To hit", unit.die, terms)
    needed = min(1 if asked.distance is None else asked.distance, longest)
    if natural == 1 or total < needed:
        turn.cup.judge("A natural 1 misses" if natural == 1 else f"Misses: it needed {needed}")
        return False
    if asked.distance is not None:
        turn.cup.judge(f"Hits: it needed {needed}")
    else:
        turn.cup.judge("Hits anything in range" if total >= longest else f"Hits within {counted(total, 'space')}")
    return True


def _roll_damage(unit: AndroidUnit, turn: AndroidTurn, terms: list[Term], armour: int) -> None:
    natural, total = turn.cup.roll("Damage", unit.die, [*terms, unit.penalty(turn.state), Term("armour", -armour)])
    critical = ", and a critical" if natural == unit.die else ""
    turn.cup.judge(f"{number(max(total, 0))} damage{critical}")


SHOOTING = (fire, strike, unjam, reload)
