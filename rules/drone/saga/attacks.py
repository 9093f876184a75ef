"""The unarmed attack, each weapon's, and the second line that Rapid Shot gives a gun."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

from rules.drone.design import Weapon
from rules.drone.dice import Dice, listed_dice
from rules.drone.saga.character import Character
from rules.drone.saga.sums import Sum, Term, summed
from rules.drone.weapons import AnyWeapon, Profile, profile_of
from rules.weapons import weapon_name

UNARMED_GROUP = "simple"


@dataclass(frozen=True)
class Roll:
    profile: Profile
    bonus: Sum
    added_damage: Sum

    @property
    def damage(self) -> Dice:
        dice = self.profile.dice
        return dice._replace(plus=dice.plus + self.added_damage.value)


@dataclass(frozen=True)
class Attack:
    name: str
    # Its row in the design's weapons. None is the unarmed attack.
    row: int | None
    # None for a typed weapon that says too little to be worked out.
    roll: Roll | None
    usable: bool = True
    rapid: bool = False


def attacks(droid: Character, table: Mapping[str, AnyWeapon]) -> list[Attack]:
    """The unarmed attack if it has one, then each weapon, then the Rapid Shot lines."""
    armed = [_armed(droid, index, weapon, table) for index, weapon in enumerate(droid.design.weapons)]
    return [*_unarmed(droid), *armed, *_rapid_shots(droid, armed)]


def _unarmed(droid: Character) -> Iterator[Attack]:
    book = droid.book
    by_size = book.unarmed[droid.design.size]
    blows = {getattr(by_size, part.strikes_as) for slug, part in book.appendages.items() if slug in droid.fitted}
    if best := next((step for step in reversed([*book.damage_steps]) if step in blows), None):
        for _ in range(droid.has("martial-arts")):
            best = book.damage_steps[best].next_step
        profile = Profile(UNARMED_GROUP, droid.design.size, False, listed_dice(best), "", None)
        bonus = summed(*_to_hit(droid, profile, light=True))
        yield Attack("Unarmed", None, Roll(profile, bonus, summed(_half_heroic_level(droid), droid.modifier("str"))))


def _armed(droid: Character, index: int, weapon: Weapon, table: Mapping[str, AnyWeapon]) -> Attack:
    name, profile = weapon_name(weapon, table), profile_of(table[weapon.item] if weapon.item else weapon, droid.book)
    if profile is None:
        return Attack(name, index, None)
    sizes_larger = droid.book.size_rank[profile.size] - droid.book.size_rank[droid.design.size]
    proficient = bool(droid.has("weapon-proficiency", profile.group))
    bonus = summed(
        *_to_hit(droid, profile, light=sizes_larger < 0),
        (0 if proficient else droid.book.saga_constants.unproficient_penalty, "no proficiency"),
        (weapon.attack_bonus, "typed"),
    )
    damage = [_half_heroic_level(droid), (weapon.damage_bonus, "typed")]
    if not profile.ranged:
        damage.append(_strength(droid, two_hands=sizes_larger > 0 or (sizes_larger == 0 and weapon.two_handed)))
    return Attack(name, index, Roll(profile, bonus, summed(*damage)), usable=proficient or droid.improvises)


def _rapid_shots(droid: Character, armed: list[Attack]) -> Iterator[Attack]:
    if not droid.has("rapid-shot"):
        return
    figures, (penalty, feat) = droid.book.saga_constants, droid.feat_bonus("rapid-shot")
    if droid.abilities["str"].value < figures.rapid_shot_strength:
        penalty = figures.weak_rapid_shot
    for attack in armed:
        if attack.roll and _is_proficient_gun(droid, profile := attack.roll.profile):
            one_more_die = profile._replace(dice=profile.dice._replace(number=profile.dice.number + 1))
            roll = Roll(one_more_die, summed(*attack.roll.bonus.terms, (penalty, feat)), attack.roll.added_damage)
            yield replace(attack, name=f"{attack.name} with {feat}", roll=roll, rapid=True)


def _is_proficient_gun(droid: Character, profile: Profile) -> bool:
    is_gun = profile.ranged and profile.dice.number > 0 and droid.book.weapon_groups[profile.group].guns
    return is_gun and bool(droid.has("weapon-proficiency", profile.group))


def _to_hit(droid: Character, profile: Profile, *, light: bool) -> list[Term]:
    ability = droid.modifier("dex" if profile.ranged else "str")
    if light and droid.has("weapon-finesse"):
        ability = max(ability, droid.modifier("dex"))
    focus = droid.feat_bonus("weapon-focus", profile.group)
    return [(droid.base_attack.value, "base attack"), ability, focus, droid.check_penalty]


def _half_heroic_level(droid: Character) -> Term:
    return droid.heroic_level // 2, "half heroic level"


def _strength(droid: Character, *, two_hands: bool) -> Term:
    modifier, name = droid.modifier("str")
    return (2 * modifier, f"{name}, twice in two hands") if two_hands and modifier > 0 else (modifier, name)
