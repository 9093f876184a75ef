"""Hits on an android, and the target matrix that a natural 6 sends them to."""

from pydantic import Field

from rules.android.engine.criticals import matrix_hits
from rules.android.play.rulebook import ListedCondition
from rules.android.play.state import CRITICALS_TO_TYPE, NO_POWER
from rules.android.play.unit import ARMS, DESTROYED, AndroidTurn, AndroidUnit
from rules.android.rulebook import Hit
from rules.fields import Count, Flag, Modifier, Quantity, Text
from rules.play import forms
from rules.play.actions import action
from rules.play.forms import Form, Rolling
from rules.sums import Term
from rules.wording import counted, number

FALLS = ("bodywork-fall", "legs-fall")
WEAPON_HITS = ("bodywork-weapon", "weapons")


class HitForm(forms.Hit, Rolling):
    """A hit whose damage is already known."""

    up_front = ("critical",)

    critical: Flag = Field(False, title="The damage die was a 6", description="It rolls on the target matrix")


class RolledHitForm(Rolling):
    up_front = ("damage",)

    damage: Modifier = Field(0, title="The weapon’s damage")


class CriticalForm(Rolling):
    taken: Count = Field(0, title="Damage that the hit did", description="For a fall test")


class TypedCriticalForm(Form):
    up_front = ("name", "brain_damage", "no_power")

    name: Text = Field("", title="What happened")
    brain_damage: Count = Field(0, title="Skill lost")
    no_power: Flag = Field(False, title="It loses all power")
    rounds: Quantity | None = Field(None, title="Turns that it lasts")


@action("damage", "Take a hit", HitForm)
def take_hit(unit: AndroidUnit, turn: AndroidTurn, asked: HitForm) -> None:
    turn.title = f"Takes a {'critical ' if asked.critical else ''}hit of {number(asked.amount)}"
    _take_damage(unit, turn, asked.amount, asked.critical)


@action("shot", "Roll a hit on it", RolledHitForm)
def shot(unit: AndroidUnit, turn: AndroidTurn, asked: RolledHitForm) -> None:
    """Roll the damage of a shot that hit the android, and apply it."""
    turn.title = "Is hit"
    _roll_hit(unit, turn, "Damage", asked.damage)


@action("critical", "Roll a critical", CriticalForm)
def critical(unit: AndroidUnit, turn: AndroidTurn, asked: CriticalForm) -> None:
    turn.title = "Takes a critical"
    _roll_critical(unit, turn, asked.taken)


@action("typed_critical", "Enter an engine or brain critical", TypedCriticalForm)
def typed_critical(unit: AndroidUnit, turn: AndroidTurn, asked: TypedCriticalForm) -> None:
    """Apply an engine or brain critical as the player typed it, since the site has no table for those."""
    turn.title = asked.name.strip() or "An engine or brain critical"
    turn.state.add(CRITICALS_TO_TYPE, -1)
    if asked.name.strip():
        turn.state.afflict(turn.new_key(), turn.title, rounds=asked.rounds)
    if asked.brain_damage:
        turn.state.lose_skill(asked.brain_damage, unit.totals["skill"])
    if asked.no_power:
        turn.state.afflict(NO_POWER, unit.book.conditions[NO_POWER].name, NO_POWER, asked.rounds)


def _roll_hit(unit: AndroidUnit, turn: AndroidTurn, label: str, damage: int) -> None:
    """Roll damage against the android and apply it. The die's top face is a critical."""
    natural, total = turn.cup.roll(label, unit.die, [Term("weapon", damage)])
    if natural == unit.die:
        turn.cup.judge("A critical")
    _take_damage(unit, turn, max(total, 0), natural == unit.die)


def _take_damage(unit: AndroidUnit, turn: AndroidTurn, amount: int, is_critical: bool) -> None:
    """Apply the damage, and roll any critical unless that destroyed it."""
    turn.state.hit(amount)
    if is_critical and turn.state.status != "destroyed":
        _roll_critical(unit, turn, turn.state.past_armour(amount))


def _roll_critical(unit: AndroidUnit, turn: AndroidTurn, taken: int) -> None:
    first = turn.cup.roll("Target matrix", unit.die).natural
    matrix = matrix_hits(unit.book, unit.document.house_rules.homebrew.criticals)
    rows = [hit for hit in matrix if hit.first_die == first]
    location = rows[0].location
    turn.cup.judge(location)
    if rows[0].second_from:
        second = turn.cup.roll(location, unit.die).natural
        rows = [hit for hit in rows if (hit.second_from or 0) <= second <= (hit.second_to or 0)]
        turn.cup.judge(rows[0].name if rows else "Not in the group’s table")
    if not rows or not _apply_critical(unit, turn, rows[0], taken):
        turn.say(f"A critical to the {location.lower()}. Its table is not available here, so type what happened.")
        turn.state.add(CRITICALS_TO_TYPE, 1)


def _apply_critical(unit: AndroidUnit, turn: AndroidTurn, hit: Hit, taken: int) -> bool:
    """Apply a result of the target matrix. Return False if its effect is unknown."""
    caused = [row for row in unit.book.conditions.values() if hit.slug in row.hits]
    if hit.slug in FALLS:
        _fall_test(unit, turn, taken)
    elif hit.slug in WEAPON_HITS:
        _weapon_critical(unit, turn)
    elif caused:
        _add_condition(unit, turn, caused[0])
    elif hit.slug not in unit.book.hits:
        turn.say(f"{hit.location}: {hit.name}. {hit.description}".strip())
        turn.state.afflict(turn.new_key(), hit.name, hit.slug)
    else:
        return False
    return True


def _add_condition(unit: AndroidUnit, turn: AndroidTurn, row: ListedCondition) -> None:
    """Give the android a condition. For one that affects an arm, roll which arm."""
    key, name, arm = turn.new_key() if row.penalty else row.slug, row.name, ""
    if row.slug.startswith("arm-"):
        arm = ARMS[turn.cup.roll("Which arm: 1–3 is the left", unit.die).natural > unit.die // 2]
        key, name = f"{row.slug}:{arm}", f"{row.name} ({arm.removesuffix('-arm')})"
    turn.say(f"{name}{', this turn and next' if row.rounds else ''}. {row.description}")
    turn.state.afflict(key, name, row.slug, row.rounds, part=arm)


def _fall_test(unit: AndroidUnit, turn: AndroidTurn, taken: int) -> None:
    """Roll whether it falls over, adding the damage that the hit did."""
    falls = turn.cup.roll("Fall test", unit.die, [Term("damage taken", taken)]).total >= unit.book.play.fall_at
    turn.cup.judge(f"{'Falls' if falls else 'Stays up'}: it falls on {unit.book.play.fall_at} or more")
    if falls:
        _add_condition(unit, turn, unit.book.conditions["fallen"])
    else:
        turn.say("It keeps its feet.")


def _weapon_critical(unit: AndroidUnit, turn: AndroidTurn) -> None:
    """Roll which weapon is hit and what happens to it. A destroyed HE weapon may explode."""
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
