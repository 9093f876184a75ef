"""An FFG droid's own checks: skills, initiative and attacks."""

from typing import Annotated, Literal

from pydantic import Field

from rules.ffg.engine.combat_block import skill_name
from rules.ffg.engine.weapons import DEMANDS, WORKMANSHIP
from rules.ffg.play.rolls import DiceCount, NetSymbols, SymbolsForm, initiative_of, roll_pool
from rules.ffg.play.state import AMMO, COOLING, CYBERNETICS_OFF, FfgState
from rules.ffg.play.triggers import trigger_words, triggers
from rules.ffg.play.unit import FfgTurn, FfgUnit, PlayCheck, Weapon, rating
from rules.ffg.play.upgrades import add_upgrades, talents_for
from rules.ffg.rulebook import Talent
from rules.fields import Count, Flag, From, Name
from rules.play.actions import action, picked
from rules.play.forms import RefusedError
from rules.wording import counted, listed, number

ENGAGED, SHORT = "engaged", "short"
CLOSE_COMBAT = ("brawl", "melee", "lightsaber")


class ExtraDiceForm(SymbolsForm):
    """The dice that a GM may add to any check."""

    boost: DiceCount = Field(0, title="Boost dice")
    setback: DiceCount = Field(0, title="Setback dice")
    upgrades: DiceCount = Field(0, title="Upgrades of the difficulty")


class SkillForm(ExtraDiceForm):
    up_front = ("difficulty",)

    what: Annotated[str, From("skills")] = Field(title="Skill")
    difficulty: Annotated[str, From("difficulties")] = "average"


class InitiativeForm(ExtraDiceForm):
    what: Literal["vigilance", "cool"] = Field("vigilance", title="Skill")


class AttackForm(ExtraDiceForm):
    up_front = ("range",)

    what: Name
    range: Annotated[str, From("ranges")] | None = None
    defense: DiceCount = Field(0, title="Target’s defense")
    adversary: DiceCount = Field(0, title="Target’s ranks of Adversary")
    silhouette: Count | None = Field(None, title="Target’s silhouette")
    beside_ally: Flag = Field(False, title="The target is engaged with an ally")
    auto_fire: Flag = Field(False, title="Auto-fire")
    stun: Flag = Field(False, title="On its stun setting")


def roll_check(
    unit: FfgUnit, turn: FfgTurn, label: str, check: PlayCheck, asked: SymbolsForm, is_action: bool = True
) -> NetSymbols:
    """Roll one of the droid's own checks, and apply what any such check sets off."""
    state, net = turn.state, roll_pool(turn.cup, label, check.pool, check.why, asked, unit.book, check.advantage)
    state.expire("check")
    for key in check.uses_up:
        state.switch(key, False)
    if check.strain:
        state.strain(check.strain)
    if is_action:
        state.exert()
    if unit.flaws("erratic-power-core"):
        state.risk_core(net.despair)
    if net.despair or net.advantage < 0:
        turn.secret += [f"A chance to bring out its Unknown Flaw: {secret}." for secret in unit.secrets]
    return net


def check_with_extra_dice(
    unit: FfgUnit, state: FfgState, skill: str, difficulty: int, asked: ExtraDiceForm
) -> PlayCheck:
    check = unit.check(state, skill, difficulty, asked.boost, asked.setback)
    check.upgrades += asked.upgrades
    add_upgrades(unit, state, check, skill, asked.setback)
    return check


@action("skill", "Skill", SkillForm, deed=True)
def skill(unit: FfgUnit, turn: FfgTurn, asked: SkillForm) -> None:
    difficulty, name = unit.book.difficulties[asked.difficulty], skill_name(unit.book.skills[asked.what])
    turn.title = f"{name}, {difficulty.name}"
    roll_check(unit, turn, name, check_with_extra_dice(unit, turn.state, asked.what, difficulty.dice, asked), asked)


@action("initiative", "Initiative", InitiativeForm)
def initiative(unit: FfgUnit, turn: FfgTurn, asked: InitiativeForm) -> None:
    check, name = check_with_extra_dice(unit, turn.state, asked.what, 0, asked), unit.book.skills[asked.what].name
    turn.title = f"Initiative ({name})"
    turn.initiative = initiative_of(turn.cup, roll_check(unit, turn, name, check, asked, is_action=False))


@action("attack", "Attack", AttackForm, deed=True)
def attack(unit: FfgUnit, turn: FfgTurn, asked: AttackForm) -> None:
    weapon = picked(unit.weapons, asked.what, "weapon")
    if reason := cannot_attack(unit, turn.state, asked.what, weapon):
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
    talents = talents_for(unit, turn.state, weapon["skill"], reach)
    net = roll_check(unit, turn, "Attack", attack_check(unit, turn.state, weapon, reach, asked), asked)
    if ammo := ammo_of(weapon):
        turn.state.spend_shot(AMMO + asked.what, ammo)
    turn.cup.judge("Hit" if net.passed else "Miss")
    if net.passed:
        _describe_damage(unit, turn, weapon, damage, net, asked, talents)
        _describe_critical(unit, turn, weapon, net, talents)
    offers = list(triggers(weapon, net, damage, unit.book, auto_fire=asked.auto_fire, silhouette=asked.silhouette))
    turn.offers = tuple(offer._asdict() for offer in offers)
    for offer in offers:
        turn.say(trigger_words(offer, weapon, net, unit.book))
    _note_delays(turn, asked.what, weapon)


def ammo_of(weapon: Weapon) -> int:
    """Return how many shots the weapon has, or 0 if it never runs out."""
    return (rating(weapon, "limited-ammo") or 0) * int(weapon["quantity"])


def cannot_attack(unit: FfgUnit, state: FfgState, key: str, weapon: Weapon) -> str:
    """Return why the weapon cannot attack now, or "" if it can."""
    if weapon["skill"] is None:
        return "This weapon names no skill, so it has no pool."
    if state.having(CYBERNETICS_OFF) and unit.is_built_in(key):
        return "It is built in, and the droid’s cybernetics are off."
    if len(state.having(COOLING, key)) >= weapon["quantity"]:
        return "It is Slow-Firing, and not ready yet."
    return "It has no ammunition left." if 0 < ammo_of(weapon) <= state.count(AMMO + key) else ""


def ranges_of(unit: FfgUnit, weapon: Weapon, stun: bool = False) -> list[str]:
    """Return the slugs of the range bands at which the weapon can attack."""
    if weapon["skill"] in CLOSE_COMBAT:
        return [ENGAGED]
    bands = list(unit.book.ranges)
    furthest = SHORT if stun else (weapon["range"] or bands[-1]).lower()
    reached = bands[: bands.index(furthest) + 1]
    return reached[1:] if weapon["skill"] == "gunnery" and len(reached) > 1 else reached


def usual_range(unit: FfgUnit, weapon: Weapon) -> str:
    return SHORT if SHORT in ranges_of(unit, weapon) else ENGAGED


def base_damage(unit: FfgUnit, state: FfgState, weapon: Weapon) -> int | None:
    """Return the damage before successes, with any Brawn, Superior and Inferior, or None if it is unknown."""
    base: int | None = weapon["base_damage"]
    if base is None:
        return None
    extra = sum(damage for slug, (damage, _) in WORKMANSHIP.items() if rating(weapon, slug) is not None)
    return max(base + extra + (unit.characteristic(state, "brawn") if weapon["adds_brawn"] else 0), 0)


def attack_check(unit: FfgUnit, state: FfgState, weapon: Weapon, reach: str, asked: AttackForm) -> PlayCheck:
    play, melee = unit.book.play, weapon["skill"] in CLOSE_COMBAT
    difficulty = play.melee_difficulty if melee else unit.book.ranges[reach].difficulty
    check = unit.check(state, weapon["skill"], difficulty, asked.boost, asked.setback)
    check.upgrades += asked.upgrades
    if reach == ENGAGED:
        extra = {"ranged-light": play.engaged_light, "ranged-heavy": play.engaged_heavy}
        check.change("Engaged", difficulty=extra.get(weapon["skill"], 0))
    _add_qualities(unit, state, weapon, check)
    check.change("Auto-fire", difficulty=asked.auto_fire)
    check.change("Defense", setback=asked.defense)
    check.change("Adversary", upgrades=asked.adversary)
    check.change("Beside an ally", upgrades=asked.beside_ally and not melee)
    if asked.silhouette is not None:
        larger_by = asked.silhouette - unit.totals["silhouette"]
        check.change("Size", difficulty=(larger_by <= -play.silhouette_gap) - (larger_by >= play.silhouette_gap))
    add_upgrades(unit, state, check, weapon["skill"], asked.setback, reach, asked.defense)
    return check


def _add_qualities(unit: FfgUnit, state: FfgState, weapon: Weapon, check: PlayCheck) -> None:
    qualities = unit.book.qualities
    for slug, characteristic in DEMANDS.items():
        short_by = (rating(weapon, slug) or 0) - unit.characteristic(state, characteristic)
        check.change(qualities[slug].name, difficulty=max(short_by, 0))
    check.change("Accurate", boost=rating(weapon, "accurate") or 0)
    check.change("Inaccurate", setback=rating(weapon, "inaccurate") or 0)
    for slug, (_, symbol) in WORKMANSHIP.items():
        if rating(weapon, slug) is not None:
            check.add_symbol(qualities[slug].name, symbol)


def _describe_damage(
    unit: FfgUnit,
    turn: FfgTurn,
    weapon: Weapon,
    damage: int | None,
    net: NetSymbols,
    asked: AttackForm,
    talents: list[tuple[Talent, int]],
) -> None:
    stuns = asked.stun or any(rating(weapon, slug) is not None for slug in ("stun-damage", "ion"))
    kind = "strain" if stuns else "damage"
    more = [("successes", net.successes), *((row.name, row.damage * rank) for row, rank in talents if row.damage)]
    added = sum(amount for _, amount in more)
    if damage is None:
        turn.say(f"Add {number(added)} to the weapon’s {kind}.")
    else:
        terms = "".join(f" + {number(amount)} for {reason}" for reason, amount in more)
        turn.say(f"{number(damage + added)} {kind} before soak: {number(damage)}{terms}.")
    for slug in ("pierce", "breach"):
        if points := rating(weapon, slug):
            turn.say(f"It has {unit.book.qualities[slug].name} {points}.")
    if rating(weapon, "ion") is not None:
        turn.say("It has Ion, which works on droids and vehicles, and shuts off cybernetics.")
    if points := rating(weapon, "tractor"):
        turn.say(f"It has Tractor {points}: to move, a ship must pass Piloting at difficulty {points}.")


def _describe_critical(
    unit: FfgUnit, turn: FfgTurn, weapon: Weapon, net: NetSymbols, talents: list[tuple[Talent, int]]
) -> None:
    paid = net.triumph + (max(net.advantage, 0) // weapon["critical"] if weapon["critical"] else 0)
    if paid:
        bonus = (paid - 1 + (rating(weapon, "vicious") or 0)) * unit.book.play.critical_step
        bonus += sum(row.critical_dealt * rank for row, rank in talents)
        turn.say(f"If any passes soak, it can roll a Critical Injury{f', at +{number(bonus)}' if bonus else ''}.")


def _note_delays(turn: FfgTurn, key: str, weapon: Weapon) -> None:
    """Say what the weapon needs before it fires again, and keep a Slow-Firing one out of use until then."""
    if maneuvers := rating(weapon, "prepare"):
        turn.say(f"It has Prepare {maneuvers}, so it takes {counted(maneuvers, 'maneuver')} to ready.")
    if rounds := rating(weapon, "slow-firing"):
        turn.say(f"It is Slow-Firing, and sits out {counted(rounds, 'round')} after this one.")
        turn.state.afflict(turn.new_key(), f"Not ready: {weapon['name']}", COOLING, rounds + 1, part=key)


CHECKS = (skill, initiative, attack)
