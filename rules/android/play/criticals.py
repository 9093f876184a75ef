"""Hits on an android, and the target matrix that a natural 6 sends them to."""

from pydantic import Field

from rules.android.criticals import hits
from rules.android.play.rulebook import ListedCondition
from rules.android.play.state import BRAIN_DAMAGE, NO_POWER, UNTOLD, AndroidState
from rules.android.play.unit import ARMS, DESTROYED, AndroidUnit
from rules.android.rulebook import Hit
from rules.fields import Count, Flag, Modifier, Quantity, Text
from rules.units import forms
from rules.units.actions import Turn, action
from rules.units.forms import Form, Rolling
from rules.units.rolls import Term
from rules.wording import counted, number

AndroidTurn = Turn[AndroidState]

FALLS = ("bodywork-fall", "legs-fall")
WEAPON_HITS = ("bodywork-weapon", "weapons")


class TakeHit(forms.Hit, Rolling):
    up_front = ("critical",)

    critical: Flag = Field(False, title="The damage die was a 6", description="It rolls on the target matrix")


class Shot(Rolling):
    up_front = ("damage",)

    damage: Modifier = Field(0, title="The weapon’s damage")


class Critical(Rolling):
    taken: Count = Field(0, title="Damage that the hit did", description="For a fall test")


class Told(Form):
    up_front = ("name", "brain_damage", "no_power")

    name: Text = Field("", title="What happened")
    brain_damage: Count = Field(0, title="Skill lost")
    no_power: Flag = Field(False, title="It loses all power")
    rounds: Quantity | None = Field(None, title="Turns that it lasts")


@action("damage", "Take a hit", TakeHit)
def take_hit(unit: AndroidUnit, turn: AndroidTurn, asked: TakeHit) -> None:
    turn.title = f"Takes a {'critical ' if asked.critical else ''}hit of {number(asked.amount)}"
    _suffer(unit, turn, asked.amount, asked.critical)


@action("shot", "Roll a hit on it", Shot)
def shot(unit: AndroidUnit, turn: AndroidTurn, asked: Shot) -> None:
    turn.title = "Is hit"
    _roll_hit(unit, turn, "Damage", asked.damage)


@action("critical", "Roll a critical", Critical)
def critical(unit: AndroidUnit, turn: AndroidTurn, asked: Critical) -> None:
    turn.title = "Takes a critical"
    _roll_critical(unit, turn, asked.taken)


@action("typed_critical", "Type an engine or brain critical", Told)
def typed_critical(unit: AndroidUnit, turn: AndroidTurn, asked: Told) -> None:
    turn.title = asked.name.strip() or "An engine or brain critical"
    turn.state.add(UNTOLD, -1)
    if asked.name.strip():
        turn.state.afflict(turn.new_key(), turn.title, rounds=asked.rounds)
    if asked.brain_damage:
        turn.state.add(BRAIN_DAMAGE, asked.brain_damage)
        turn.say(f"Its skill falls to {number(max(unit.totals['skill'] - turn.state.count(BRAIN_DAMAGE), 0))}.")
    if asked.no_power:
        turn.state.afflict(NO_POWER, unit.book.conditions[NO_POWER].name, NO_POWER, asked.rounds)


def _roll_hit(unit: AndroidUnit, turn: AndroidTurn, label: str, damage: int) -> None:
    natural, total = turn.cup.roll(label, unit.die, [Term("weapon", damage)])
    if natural == unit.die:
        turn.cup.judge("A critical")
    _suffer(unit, turn, max(total, 0), natural == unit.die)


def _suffer(unit: AndroidUnit, turn: AndroidTurn, amount: int, is_critical: bool) -> None:
    turn.state.hit(amount)
    if is_critical and turn.state.status != "destroyed":
        _roll_critical(unit, turn, turn.state.past_armour(amount))


def _roll_critical(unit: AndroidUnit, turn: AndroidTurn, taken: int) -> None:
    first = turn.cup.roll("Target matrix", unit.die).natural
    rows = [hit for hit in hits(unit.book, unit.document.house_rules.homebrew.criticals) if hit.first_die == first]
    location = rows[0].location
    turn.cup.judge(location)
    if rows[0].second_from:
        second = turn.cup.roll(location, unit.die).natural
        rows = [hit for hit in rows if (hit.second_from or 0) <= second <= (hit.second_to or 0)]
        turn.cup.judge(rows[0].name if rows else "Not in the group’s table")
    if not rows or not _apply(unit, turn, rows[0], taken):
        turn.say(f"A critical to the {location.lower()}. Its table is not available here, so type what happened.")
        turn.state.add(UNTOLD, 1)


def _apply(unit: AndroidUnit, turn: AndroidTurn, hit: Hit, taken: int) -> bool:
    """False for a result whose effect is unknown."""
    caused = [row for row in unit.book.conditions.values() if hit.slug in row.hits]
    if hit.slug in FALLS:
        _fall_test(unit, turn, taken)
    elif hit.slug in WEAPON_HITS:
        _weapon_critical(unit, turn)
    elif caused:
        _afflict(unit, turn, caused[0])
    elif hit.slug not in unit.book.hits:
        turn.say(f"{hit.location}: {hit.name}. {hit.description}".strip())
        turn.state.afflict(turn.new_key(), hit.name, hit.slug)
    else:
        return False
    return True


def _afflict(unit: AndroidUnit, turn: AndroidTurn, row: ListedCondition) -> None:
    key, name, arm = turn.new_key() if row.penalty else row.slug, row.name, ""
    if row.slug.startswith("arm-"):
        arm = ARMS[turn.cup.roll("Which arm: 1–3 is the left", unit.die).natural > unit.die // 2]
        key, name = f"{row.slug}:{arm}", f"{row.name} ({arm.removesuffix('-arm')})"
    turn.say(f"{name}{', this turn and next' if row.rounds else ''}. {row.description}")
    turn.state.afflict(key, name, row.slug, row.rounds, part=arm)


def _fall_test(unit: AndroidUnit, turn: AndroidTurn, taken: int) -> None:
    falls = turn.cup.roll("Fall test", unit.die, [Term("damage taken", taken)]).total >= unit.book.play.fall_at
    turn.cup.judge(f"{'Falls' if falls else 'Stays up'}: it falls on {unit.book.play.fall_at} or more")
    if falls:
        _afflict(unit, turn, unit.book.conditions["fallen"])
    else:
        turn.say("It keeps its feet.")


def _weapon_critical(unit: AndroidUnit, turn: AndroidTurn) -> None:
    keys = [key for key in unit.weapons if not turn.state.having(DESTROYED, key)]
    if not keys:
        turn.say("It has no weapon to be hit.")
        return
    key = keys[0]
    if len(keys) > 1:
        key = keys[turn.cup.roll(f"Which of {counted(len(keys), 'weapon')}", len(keys)).natural - 1]
        turn.cup.judge(unit.weapon_name(key))
    face = turn.cup.roll("Weapon critical", unit.die).natural
    row = next(row for row in unit.book.weapon_criticals.values() if row.low <= face <= row.high)
    name = f"{unit.weapon_name(key)}: {row.name.lower()}"
    turn.cup.judge(row.name)
    turn.say(f"{name}. {row.description}")
    turn.state.afflict(f"{row.slug}:{key}", name, row.slug, part=key)
    if row.slug == DESTROYED and unit.weapons[key]["high_explosive"]:
        explodes = turn.cup.roll("Does it explode?", unit.die).natural % 2 == 1
        turn.cup.judge("Odd: it explodes" if explodes else "Even: it does not")
        if explodes:
            _roll_hit(unit, turn, "Explosion", unit.book.play.explosion)


CRITICALS = (take_hit, shot, critical, typed_critical)
