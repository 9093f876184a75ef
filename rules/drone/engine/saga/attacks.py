"""The unarmed attack, each weapon's, and a further line for each mode in which a weapon attacks."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from rules.dice.codes import DiceCode, listed_dice
from rules.drone.design import Weapon
from rules.drone.engine.saga.character import Character
from rules.drone.engine.saga.effects import Situation
from rules.drone.engine.saga.lines import AUTOFIRE, Grip, Line, best_lines, modes
from rules.drone.engine.weapons import AnyWeapon, Profile, profile_of
from rules.sums import Sum, Term, add_up
from rules.weapons import weapon_name

UNARMED_GROUP = "simple"


@dataclass(frozen=True)
class AttackRoll:
    """An attack's bonus and damage, and the points of the target's threshold and damage reduction that it ignores."""

    profile: Profile
    bonus: Sum
    added_damage: Sum
    beats_threshold: int
    beats_reduction: int

    @property
    def damage(self) -> DiceCode:
        code = self.profile.dice.adding(self.added_damage.value)
        # A hit does at least 1.
        return code if code.handfuls else code._replace(plus=max(code.plus, 1))


@dataclass(frozen=True)
class Attack:
    name: str
    # Its row in the design's weapons. None is the unarmed attack.
    row: int | None
    # None for a typed weapon that says too little to be worked out.
    roll: AttackRoll | None
    usable: bool = True
    line: Line | None = None
    # Whether it is a weapon's first line. That is autofire for a weapon with no single shot.
    plain: bool = True
    # What bracing adds to its bonus.
    braced: int = 0

    @property
    def mode(self) -> str | None:
        return self.line.mode.slug if self.line else None


def attacks(droid: Character, table: Mapping[str, AnyWeapon]) -> list[Attack]:
    """Return the unarmed attack if it has one, then each weapon's plain line, then the other lines by mode."""
    every_mode, found = modes(droid), [*_unarmed_attack(droid)]
    further: dict[str, list[Attack]] = {slug: [] for slug in every_mode}
    for index, weapon in enumerate(droid.design.weapons):
        name = weapon_name(weapon, table)
        profile = profile_of(table[weapon.item] if weapon.item else weapon, droid.book)
        if profile is None:
            found.append(Attack(name, index, None))
            continue
        grip = _grip(droid, weapon, profile)
        lines = best_lines(droid, grip, every_mode)
        always = [lines.pop(AUTOFIRE)] if profile.autofire_only else []
        found.append(_weapon_attack(droid, name, index, grip, always, plain=True))
        for slug, line in lines.items():
            used = [line] if AUTOFIRE in line.mode.excludes else [*always, line]
            further[slug].append(_weapon_attack(droid, f"{name} with {line.mode.name}", index, grip, used, plain=False))
    return [*found, *(attack for of_mode in further.values() for attack in of_mode)]


def _unarmed_attack(droid: Character) -> Iterator[Attack]:
    book = droid.book
    by_size = book.unarmed[droid.design.size]
    blows = {getattr(by_size, part.strikes_as) for slug, part in book.appendages.items() if slug in droid.fitted}
    if best := next((step for step in reversed([*book.damage_steps]) if step in blows), None):
        for _ in range(droid.has("martial-arts")):
            best = book.damage_steps[best].next_step
        profile = Profile(UNARMED_GROUP, droid.design.size, False, listed_dice(best), "", None)
        during = frozenset(("melee", "unarmed", UNARMED_GROUP))
        bonus = _to_hit(droid, profile, during, light=True)
        yield Attack("Unarmed", None, _roll(droid, profile, during, bonus, _damage(droid, profile, during)))


def _grip(droid: Character, weapon: Weapon, profile: Profile) -> Grip:
    sizes_larger = droid.book.size_rank[profile.size] - droid.book.size_rank[droid.design.size]
    situation = {"ranged" if profile.ranged else "melee", profile.group}
    if sizes_larger <= 0 and not weapon.two_handed:
        situation.add("one-handed")
    return Grip(profile, frozenset(situation), sizes_larger < 0, bool(droid.has("weapon-proficiency", profile.group)))


def _weapon_attack(droid: Character, name: str, index: int, grip: Grip, lines: list[Line], *, plain: bool) -> Attack:
    """Return a weapon's attack in the modes of all these `lines` at once. The last gives the attack its mode."""
    weapon, figures = droid.design.weapons[index], droid.book.saga_constants
    during = grip.situation | {line.mode.slug for line in lines}
    profile = grip.profile._replace(dice=grip.profile.dice.with_more_dice(sum(line.dice for line in lines)))
    bonus = [
        *_to_hit(droid, profile, during, light=grip.light),
        Term("no proficiency", 0 if grip.proficient else figures.unproficient_penalty),
        Term("typed", weapon.attack_bonus),
        *(term for line in lines for term in line.terms),
    ]
    two_hands = not grip.light and "one-handed" not in during
    damage = [*_damage(droid, profile, during, two_hands=two_hands), Term("typed", weapon.damage_bonus)]
    unbraced = sum(line.left_to_cancel for line in lines if profile.autofire_only and line.mode.suits == "autofire")
    roll, usable = _roll(droid, profile, during, bonus, damage), grip.proficient or droid.improvises
    return Attack(name, index, roll, usable, lines[-1] if lines else None, plain, min(unbraced, figures.bracing))


def _roll(droid: Character, profile: Profile, during: Situation, bonus: list[Term], damage: list[Term]) -> AttackRoll:
    beats = (max(add_up(droid.bonuses(to, during=during)), 0) for to in ("beats_threshold", "beats_reduction"))
    return AttackRoll(profile, Sum(*bonus), Sum(*damage), *beats)


def _to_hit(droid: Character, profile: Profile, during: Situation, *, light: bool) -> list[Term]:
    """Return the terms that every attack bonus has. `light` is for a weapon that Weapon Finesse applies to."""
    ability = "dex" if profile.ranged else "str"
    if light and not profile.ranged and droid.has("weapon-finesse"):
        ability = droid.better_of_str_and_dex
    return [
        Term("base attack", droid.base_attack.value),
        droid.modifier(ability),
        droid.feat_bonus("weapon-focus", profile.group),
        droid.check_penalty,
        *droid.bonuses("attack", {ability: 1}, during),
    ]


def _damage(droid: Character, profile: Profile, during: Situation, *, two_hands: bool = False) -> list[Term]:
    """Return the terms that are added to an attack's damage dice."""
    half_level = Term("half heroic level", droid.heroic_level // 2)
    if profile.ranged:
        return [half_level, *droid.bonuses("damage", during=during)]
    strength = droid.modifier("str")
    if two_hands and strength.value > 0:
        strength = Term(f"{strength.name}, twice in two hands", 2 * strength.value)
    return [half_level, strength, *droid.bonuses("damage", {"str": 2 if two_hands else 1}, during)]
