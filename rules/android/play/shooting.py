"""An android's own attacks."""

from pydantic import Field

from rules.android.play.state import ARM_WORKS, FIRED, SHOTS
from rules.android.play.unit import DAMAGED, JAMMED, AndroidTurn, AndroidUnit
from rules.android.rulebook import Book
from rules.fields import Count, Flag, Modifier, Name
from rules.play.actions import action, picked
from rules.play.forms import AnsweredError, CheckForm, Form, RefusedError, Rolling
from rules.play.rolls import Cup
from rules.sums import Term
from rules.wording import counted, number


class FireForm(CheckForm):
    what: Name
    distance: Count | None = Field(None, title="Range (spaces)")
    armour: Count = Field(0, title="Target’s armour")
    damage: Modifier | None = Field(None, title="The weapon’s damage", description="Its sheet does not give it")


class StrikeForm(Rolling):
    damage: Modifier = Field(0, title="The weapon’s damage")
    armour: Count = Field(0, title="Target’s armour")
    held_back: Flag = Field(False, title="Without its damage bonus")


class UnjamForm(Rolling):
    what: Name


@action("attack", "Fire", FireForm, deed=True)
def fire(unit: AndroidUnit, turn: AndroidTurn, asked: FireForm) -> None:
    """Fire a weapon: test any faulty arm or damaged weapon, spend the shot, and roll to hit and for damage."""
    key, state = asked.what, turn.state
    weapon = picked(unit.weapons, key, "weapon")
    if reason := unit.cannot_fire(state, key):
        raise RefusedError(reason)
    if asked.distance is not None and weapon["range"] is not None and asked.distance > weapon["range"]:
        raise RefusedError(f"{weapon['name']} reaches {counted(weapon['range'], 'space')} at most.", "distance")
    turn.title = unit.weapon_name(key)
    if not _test_arm(unit, turn, weapon["location"]):
        return
    if state.having(DAMAGED, key) and not _roll_even(unit, turn, "Damaged weapon"):
        turn.say("It fails to fire, and spends no shot.")
        return
    if weapon["one_a_turn"]:
        state.put(FIRED + key, 1)
    if weapon["shots"] is not None:
        state.spend_shot(SHOTS + key, weapon["shots"])
    if weapon["passive"]:
        turn.say("It is laid on the road.")
    elif roll_to_hit(turn.cup, [*unit.to_hit(state, key), Term("other", asked.modifier)], asked.distance, unit.book):
        damage = weapon["damage"] if asked.damage is None else asked.damage
        roll_damage(turn.cup, [Term("weapon", damage or 0), unit.penalty(state)], asked.armour, unit.book)
        if damage is None:
            turn.say("Add the weapon’s own damage, which its sheet does not give.")


@action("strike", "Close combat damage", StrikeForm, deed=True)
def strike(unit: AndroidUnit, turn: AndroidTurn, asked: StrikeForm) -> None:
    """Roll the damage that the android does in close combat."""
    bonus = Term("damage bonus", 0 if asked.held_back else unit.totals["damage_bonus"])
    roll_damage(turn.cup, [Term("weapon", asked.damage), bonus, unit.penalty(turn.state)], asked.armour, unit.book)


@action("unjam", "Clear the jam", UnjamForm, deed=True)
def unjam(unit: AndroidUnit, turn: AndroidTurn, asked: UnjamForm) -> None:
    jams = turn.state.having(JAMMED, asked.what)
    if not jams:
        raise AnsweredError
    if turn.cup.roll("Clearing the jam", unit.die).natural == unit.die:
        turn.say("The jam clears.")
        turn.state.lift(jams[0].key)
    else:
        turn.say(f"It stays jammed: that takes a {unit.die}.")


@action("reload", "Reload every weapon", Form)
def reload(unit: AndroidUnit, turn: AndroidTurn, asked: Form) -> None:
    turn.title = "Reloaded"
    turn.state.reload()


def _roll_even(unit: AndroidUnit, turn: AndroidTurn, label: str) -> bool:
    """Roll a die and return whether it is even, which is when a damaged part works."""
    even = turn.cup.roll(label, unit.die).natural % 2 == 0
    turn.cup.judge("Even: it works" if even else "Odd: it fails")
    return even


def _test_arm(unit: AndroidUnit, turn: AndroidTurn, arm: str) -> bool:
    """Return whether the arm works. A faulty one is rolled for the first time that it is needed in a turn."""
    if not turn.state.having("arm-faulty", arm) or turn.state.count(ARM_WORKS + arm):
        return True
    if _roll_even(unit, turn, "Faulty arm"):
        turn.state.put(ARM_WORKS + arm, 1)
        return True
    turn.say("The arm does nothing this turn.")
    name = f"{unit.book.conditions['arm-out'].name} ({arm.removesuffix('-arm')})"
    turn.state.afflict(f"arm-out:{arm}", name, "arm-out", 1, part=arm)
    return False


def roll_to_hit(cup: Cup, terms: list[Term], distance: int | None, book: Book) -> bool:
    """Roll to hit at this range, and return False for a certain miss."""
    longest = book.play.longest_range
    natural, total = cup.roll("To hit", book.constants.die_sides, terms)
    needed = min(1 if distance is None else distance, longest)
    if natural == 1 or total < needed:
        cup.judge("A natural 1 misses" if natural == 1 else f"Misses: it needed {needed}")
        return False
    if distance is not None:
        cup.judge(f"Hits: it needed {needed}")
    else:
        cup.judge("Hits anything in range" if total >= longest else f"Hits within {counted(total, 'space')}")
    return True


def roll_damage(cup: Cup, terms: list[Term], armour: int, book: Book) -> None:
    die = book.constants.die_sides
    natural, total = cup.roll("Damage", die, [*terms, Term("armour", -armour)])
    critical = ", and a critical" if natural == die else ""
    cup.judge(f"{number(max(total, 0))} damage{critical}")


SHOOTING = (fire, strike, unjam, reload)
