"""An FFG droid's own checks: skills, initiative and attacks."""

from typing import Annotated, Literal

from pydantic import Field

from rules.ffg.combat_block import skill_name
from rules.ffg.play.rolls import Dice, Net, Symbols, initiative_of, roll_pool
from rules.ffg.play.state import AMMO, CORE_USED, DESPAIR, FfgState
from rules.ffg.play.unit import Check, FfgUnit, Weapon, rating
from rules.fields import Count, Flag, From, Name
from rules.units.actions import Turn, action, picked
from rules.units.forms import RefusedError
from rules.wording import counted, listed, number

FfgTurn = Turn[FfgState]

ENGAGED, SHORT = "engaged", "short"
CLOSE_COMBAT = ("brawl", "melee", "lightsaber")
TRIGGERED = ("auto-fire", "blast", "burn", "disorient", "knockdown", "stun")


class Modified(Symbols):
    boost: Dice = Field(0, title="Boost dice")
    setback: Dice = Field(0, title="Setback dice")
    upgrades: Dice = Field(0, title="Upgrades of the difficulty")


class SkillCheck(Modified):
    up_front = ("difficulty",)

    what: Annotated[str, From("skills")] = Field(title="Skill")
    difficulty: Annotated[str, From("difficulties")] = "average"


class Alert(Modified):
    what: Literal["vigilance", "cool"] = Field("vigilance", title="Skill")


class Attack(Modified):
    up_front = ("range",)

    what: Name
    range: Annotated[str, From("ranges")] | None = None
    defense: Dice = Field(0, title="Target’s defense")
    adversary: Dice = Field(0, title="Target’s ranks of Adversary")
    silhouette: Count | None = Field(None, title="Target’s silhouette")
    beside_ally: Flag = Field(False, title="The target is engaged with an ally")
    auto_fire: Flag = Field(False, title="Auto-fire")
    stun: Flag = Field(False, title="On its stun setting")


def roll_check(unit: FfgUnit, turn: FfgTurn, label: str, check: Check, asked: Symbols, is_action: bool = True) -> Net:
    """Rolls one of the droid's own checks, with all that any such check sets off."""
    state, net = turn.state, roll_pool(turn.cup, label, check.pool, check.why, asked, unit.book)
    if any(each.until == "check" for each in state.conditions):
        state.expire("check")
    if is_action and state.feels("at-the-brink"):
        turn.say("It is At the Brink, so the action costs strain.")
        state.strain(1)
    if unit.flaws("erratic-power-core") and not state.count(CORE_USED):
        state.put(DESPAIR, min(net.despair, 1))
        if net.despair:
            turn.say("The GM may spend the Despair on its Erratic Power Core, to shut it down for the encounter.")
    if net.despair or net.advantage < 0:
        turn.secret += [f"A chance to bring out its Unknown Flaw: {secret}." for secret in unit.secrets]
    return net


def modified(unit: FfgUnit, state: FfgState, skill: str, difficulty: int, asked: Modified, setback: int = 0) -> Check:
    check = unit.check(state, skill, difficulty, asked.boost, asked.setback + setback)
    check.upgrades += asked.upgrades
    return check


@action("skill", "Skill", SkillCheck)
def skill(unit: FfgUnit, turn: FfgTurn, asked: SkillCheck) -> None:
    difficulty, name = unit.book.difficulties[asked.difficulty], skill_name(unit.book.skills[asked.what])
    turn.title = f"{name}, {difficulty.name}"
    roll_check(unit, turn, name, modified(unit, turn.state, asked.what, difficulty.dice, asked), asked)


@action("initiative", "Initiative", Alert)
def initiative(unit: FfgUnit, turn: FfgTurn, asked: Alert) -> None:
    check, name = modified(unit, turn.state, asked.what, 0, asked), unit.book.skills[asked.what].name
    turn.title = f"Initiative ({name})"
    turn.initiative = initiative_of(turn.cup, roll_check(unit, turn, name, check, asked, is_action=False))


@action("attack", "Attack", Attack)
def attack(unit: FfgUnit, turn: FfgTurn, asked: Attack) -> None:
    weapon = picked(unit.weapons, asked.what, "weapon")
    if reason := cannot_attack(turn.state, asked.what, weapon):
        raise RefusedError(reason)
    for field, quality in (("auto_fire", "auto-fire"), ("stun", "stun-setting")):
        if getattr(asked, field) and rating(weapon, quality) is None:
            raise RefusedError(f"{weapon['name']} has no {unit.book.qualities[quality].name}.", field)
    reach, allowed = asked.range or usual_range(unit, weapon), ranges_of(unit, weapon, asked.stun)
    if reach not in allowed:
        names = listed((unit.book.ranges[slug].name for slug in allowed), "or")
        raise RefusedError(f"{weapon['name']} can attack that way only at {names} range.", "range")
    turn.title = weapon["name"] if weapon["skill"] in CLOSE_COMBAT else f"{weapon['name']}, at {reach} range"
    damage = base_damage(unit, turn.state, weapon)
    net = roll_check(unit, turn, "Attack", attack_check(unit, turn.state, weapon, reach, asked), asked)
    if ammo := ammo_of(weapon):
        turn.state.add(AMMO + asked.what, 1)
        turn.say(f"{counted(ammo - turn.state.count(AMMO + asked.what), 'shot')} left.")
    turn.cup.judge("Hit" if net.passed else "Miss")
    if net.passed:
        _tell_hit(unit, turn, weapon, damage, net, asked)


def ammo_of(weapon: Weapon) -> int:
    """0 for a weapon that never runs out."""
    return (rating(weapon, "limited-ammo") or 0) * int(weapon["quantity"])


def cannot_attack(state: FfgState, key: str, weapon: Weapon) -> str:
    if weapon["skill"] is None:
        return "This weapon names no skill, so it has no pool."
    return "It has no ammunition left." if 0 < ammo_of(weapon) <= state.count(AMMO + key) else ""


def ranges_of(unit: FfgUnit, weapon: Weapon, stun: bool = False) -> list[str]:
    if weapon["skill"] in CLOSE_COMBAT:
        return [ENGAGED]
    bands = list(unit.book.ranges)
    furthest = SHORT if stun else (weapon["range"] or bands[-1]).lower()
    reached = bands[: bands.index(furthest) + 1]
    return reached[1:] if weapon["skill"] == "gunnery" and len(reached) > 1 else reached


def usual_range(unit: FfgUnit, weapon: Weapon) -> str:
    return SHORT if SHORT in ranges_of(unit, weapon) else ENGAGED


def base_damage(unit: FfgUnit, state: FfgState, weapon: Weapon) -> int | None:
    base: int | None = weapon["base_damage"]
    return base if base is None or not weapon["adds_brawn"] else base + unit.characteristic(state, "brawn")


def attack_check(unit: FfgUnit, state: FfgState, weapon: Weapon, reach: str, asked: Attack) -> Check:
    play, melee = unit.book.play, weapon["skill"] in CLOSE_COMBAT
    difficulty = play.melee_difficulty if melee else unit.book.ranges[reach].difficulty
    check = modified(unit, state, weapon["skill"], difficulty, asked)
    if reach == ENGAGED:
        extra = {"ranged-light": play.engaged_light, "ranged-heavy": play.engaged_heavy}
        check.change("Engaged", difficulty=extra.get(weapon["skill"], 0))
    too_heavy_by = (rating(weapon, "cumbersome") or 0) - unit.characteristic(state, "brawn")
    check.change("Cumbersome", difficulty=max(too_heavy_by, 0))
    check.change("Auto-fire", difficulty=asked.auto_fire)
    check.change("Defense", setback=asked.defense)
    check.change("Adversary", upgrades=asked.adversary)
    check.change("Beside an ally", upgrades=asked.beside_ally and not melee)
    if asked.silhouette is not None:
        larger_by = asked.silhouette - unit.totals["silhouette"]
        check.change("Size", difficulty=(larger_by <= -play.silhouette_gap) - (larger_by >= play.silhouette_gap))
    return check


def _tell_hit(unit: FfgUnit, turn: FfgTurn, weapon: Weapon, damage: int | None, net: Net, asked: Attack) -> None:
    stuns = asked.stun or any(rating(weapon, slug) is not None for slug in ("stun-damage", "ion"))
    kind = "strain" if stuns else "damage"
    if damage is None:
        turn.say(f"Add {number(net.successes)} to the weapon’s {kind}.")
    else:
        turn.say(
            f"{number(damage + net.successes)} {kind} before soak: {number(damage)} + {net.successes} for successes."
        )
    for slug in ("pierce", "breach"):
        if points := rating(weapon, slug):
            turn.say(f"It has {unit.book.qualities[slug].name} {points}.")
    triggers = net.triumph + (max(net.advantage, 0) // weapon["critical"] if weapon["critical"] else 0)
    if triggers:
        steps = triggers - 1 + (rating(weapon, "vicious") or 0) + unit.totals["talents"].get("lethal-blows", 0)
        bonus = f", at +{number(steps * unit.book.play.critical_step)}" if steps else ""
        turn.say(f"If any passes soak, it can roll a Critical Injury{bonus}.")
    usable = [
        slug for slug in TRIGGERED if rating(weapon, slug) is not None and (slug != "auto-fire" or asked.auto_fire)
    ]
    if usable and (net.triumph or net.advantage > 1):
        turn.say(f"It can trigger {listed((unit.book.qualities[slug].name for slug in usable), 'or')}.")


CHECKS = (skill, initiative, attack)
