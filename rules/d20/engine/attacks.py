"""Each attack that a droid can make, as data and as a row of its stat block."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from rules.d20.design import Weapon
from rules.d20.engine.adjustments import OF_A_WEAPON, adjusted_damage, adjustment_terms
from rules.d20.engine.combat import attack_terms, full_attack
from rules.d20.engine.droid import Droid
from rules.d20.engine.training.feats import ARMOR_PROFICIENCY, GROUP_PROFICIENCY, WEAPON_FINESSE
from rules.d20.rulebook import UNARMED, GearAttack, ListedWeapon
from rules.result import Cell, Figure, Origin
from rules.sums import Term, add_up, as_list
from rules.weapons import typed_profile, weapon_name
from rules.wording import signed, times

COLUMNS = ("Weapon", "Attack", "Damage", "Critical", "Range", "Notes")
HIGHEST_ROLL = 20


@dataclass(frozen=True)
class Attack:
    name: str
    item: str | None
    # The bonus of each attack in a full round. Empty if it rolls none, or what was typed is no number.
    bonuses: list[int]
    damage: str
    # "melee", "ranged", "thrown" or "area"; None for a typed weapon.
    use: str | None
    # The lowest roll that threatens a critical hit.
    threat: int | None
    figure: Figure
    range_m: int | None = None
    traits: dict[str, Any] = field(default_factory=dict)

    def as_json(self) -> dict[str, Any]:
        return {
            "name": self.name,
            "bonus": self.bonuses[0] if self.bonuses else None,
            "damage": self.damage,
            "item": self.item,
            "full_attack": self.bonuses,
            "use": self.use,
            "threat": self.threat,
            "range_m": self.range_m,
            **self.traits,
        }


def attacks(droid: Droid) -> Iterator[Attack]:
    """Yield the attack of each weapon, then of each piece of equipment that has one."""
    for _, row, _ in droid.gear:
        if isinstance(row, Weapon):
            yield _listed_attack(droid, row, droid.book.weapons[row.item]) if row.item else _typed_attack(droid, row)
    for slug, gear in droid.book.gear_attacks.items():
        if droid.has(slug):
            yield _gear_attack(droid, gear)


def unarmed_attack(droid: Droid) -> Attack:
    size, strength = droid.size, droid.modifier("str")
    terms = _bonus_terms(droid, UNARMED.slug, UNARMED.name, "melee")
    threat = _threat(droid, UNARMED.slug, UNARMED.name, HIGHEST_ROLL)
    bonuses, damage = full_attack(droid, add_up(terms)), _damage_with_bonus(size.unarmed_damage, strength)
    formula = f"{as_list(terms)}. Damage: a {size.name} droid’s {size.unarmed_damage}, Str {signed(strength)}"
    damage, formula, origin = _adjusted(droid, UNARMED.name, damage, formula, "rules")
    figure = _figure(UNARMED.name, _cells(bonuses, damage, threat, "", ""), formula, origin, "unarmed")
    return Attack(UNARMED.name, None, bonuses, damage, "melee", threat, figure)


def _listed_attack(droid: Droid, row: Weapon, weapon: ListedWeapon) -> Attack:
    book, name = droid.book, weapon_name(row, droid.book.weapons)
    terms = [*_bonus_terms(droid, weapon.slug, name, weapon.use), *_armor_penalty(droid)]
    if not droid.feats.has(GROUP_PROFICIENCY, weapon.group):
        group = book.weapon_groups[weapon.group].name.lower()
        terms.append(Term(f"no proficiency ({group})", book.constants.unproficient_attack))
    damage, formula = weapon.damage, as_list(terms)
    if weapon.use == "melee":
        strength = droid.modifier("str")
        if row.two_handed and strength > 0:
            strength = strength * book.constants.two_handed_percent // 100
        damage = _damage_with_bonus(damage, strength)
        formula += f". Damage: {weapon.damage}, Str {signed(strength)}{' in two hands' if row.two_handed else ''}"
    damage, formula, origin = _adjusted(droid, name, damage, formula, "unconfirmed")
    bonuses, threat = full_attack(droid, add_up(terms)), _threat(droid, weapon.slug, name, weapon.threat)
    reach = f"{weapon.range_m} m{'' if weapon.use == 'ranged' else ' thrown'}" if weapon.range_m else ""
    notes = {
        f"{weapon.burst_m} m burst": weapon.burst_m,
        f"stun DC {weapon.stun_dc}": weapon.stun_dc,
        "multifire": weapon.multifire,
        "autofire": weapon.autofire,
        typed_profile(row): typed_profile(row),
    }
    cells = _cells(bonuses, damage, threat, reach, ", ".join(note for note, applies in notes.items() if applies))
    figure = _figure(times(name, row.quantity), cells, formula, origin)
    traits = {key: getattr(weapon, key) for key in ("burst_m", "stun_dc", "multifire", "autofire", "ion")}
    return Attack(name, weapon.slug, bonuses, damage, weapon.use, threat, figure, weapon.range_m, traits)


def _gear_attack(droid: Droid, gear: GearAttack) -> Attack:
    if gear.save_dc is not None:
        damage, formula, origin = _adjusted(droid, gear.name, gear.damage, "It rolls no attack", "unconfirmed")
        cells: tuple[str, ...] = (f"Reflex DC {gear.save_dc}", damage, "", f"{gear.range_m} m", gear.description)
        figure, traits = _figure(gear.name, cells, formula, origin), {"save_dc": gear.save_dc}
        return Attack(gear.name, gear.slug, [], damage, "area", None, figure, gear.range_m, traits)
    terms = [*_bonus_terms(droid, gear.slug, gear.name, "melee"), *_armor_penalty(droid)]
    threat = _threat(droid, gear.slug, gear.name, HIGHEST_ROLL)
    bonuses = full_attack(droid, add_up(terms))
    damage, formula, origin = _adjusted(droid, gear.name, gear.damage, as_list(terms), "unconfirmed")
    figure = _figure(gear.name, _cells(bonuses, damage, threat, "", gear.description), formula, origin)
    return Attack(gear.name, gear.slug, bonuses, damage, "melee", threat, figure)


def _typed_attack(droid: Droid, row: Weapon) -> Attack:
    """Return the attack of a typed weapon, reading its bonuses and threat from the text where it can."""
    text = row.attack.replace("−", "-").replace(" ", "")
    numbers = re.fullmatch(r"([+-]?[0-9]{1,4}(?:/[+-]?[0-9]{1,4})*)(?:melee|ranged)?", text)
    bonuses = [int(each) for each in numbers[1].split("/")] if numbers else []
    critical = re.fullmatch(r"([0-9]{1,2})(?: ?[-–] ?20)?", row.critical.strip())
    attack, formula, threat, threat_text = row.attack, "As typed", int(critical[1]) if critical else None, row.critical
    if row.use and not text:
        terms = [*_bonus_terms(droid, "", row.name, row.use), *_armor_penalty(droid)]
        bonuses, formula = full_attack(droid, add_up(terms)), as_list(terms)
        attack = "/".join(map(signed, bonuses))
    elif bonuses and (terms := adjustment_terms(droid, "attack", row.name)):
        bonuses, formula = [bonus + add_up(terms) for bonus in bonuses], f"As typed, {as_list(terms)}"
        attack = "/".join(map(signed, bonuses))
    if adjustment_terms(droid, "threat", row.name):
        threat = _threat(droid, "", row.name, threat or HIGHEST_ROLL)
        threat_text = _threat_range(threat)
    damage, formula, _ = _adjusted(droid, row.name, row.damage, formula, "typed")
    cells = (attack, damage, threat_text, row.range, row.notes)
    figure = _figure(times(row.name, row.quantity), cells, formula, "typed")
    return Attack(row.name, None, bonuses, damage, row.use, threat, figure)


def _adjusted(droid: Droid, name: str, damage: str, formula: str, origin: Origin) -> tuple[str, str, Origin]:
    """Return an attack's damage, formula and origin after the adjustments that name it."""
    if not droid.design.adjustments:
        return damage, formula, origin
    damage, words = adjusted_damage(droid, name, damage)
    if words:
        formula += f". To damage: {words}"
    if terms := adjustment_terms(droid, "threat", name):
        formula += f". To the threat range: {as_list(terms)}"
    is_typed = words or any(adjustment_terms(droid, figure, name) for figure in OF_A_WEAPON)
    return damage, formula, "typed" if is_typed else origin


def _bonus_terms(droid: Droid, slug: str, name: str, use: str) -> list[Term]:
    """Return the terms of the attack bonus with one weapon, before any penalty for proficiency."""
    by_dex = use != "melee" or droid.feats.has(WEAPON_FINESSE, slug)
    return [
        *attack_terms(droid, "dex" if by_dex else "str", "melee" if use == "melee" else "ranged"),
        *droid.feats.terms("attack", slug),
        *adjustment_terms(droid, "attack", name),
    ]


def _armor_penalty(droid: Droid) -> list[Term]:
    armor = droid.armor
    if armor is None or droid.feats.has(ARMOR_PROFICIENCY, armor.slug):
        return []
    return [Term(f"no proficiency ({armor.name.lower()} armor)", armor.check_penalty)]


def _threat(droid: Droid, slug: str, name: str, listed: int) -> int:
    """Return the lowest roll that threatens a critical hit, after feats and adjustments."""
    wider = add_up([*droid.feats.terms("threat", slug), *adjustment_terms(droid, "threat", name)])
    return min(max(listed - wider, 1), HIGHEST_ROLL)


def _threat_range(threat: int) -> str:
    return f"{threat}–{HIGHEST_ROLL}" if threat < HIGHEST_ROLL else str(threat)


def _damage_with_bonus(damage: str, bonus: int) -> str:
    return f"{damage}{bonus:+}" if bonus else damage


def _cells(bonuses: list[int], damage: str, threat: int, reach: str, notes: str) -> tuple[str, ...]:
    """Return the cells of a rolled attack's row, in the order of COLUMNS."""
    return "/".join(map(signed, bonuses)), damage.replace("-", "−"), _threat_range(threat), reach, notes


def _figure(label: str, cells: tuple[str, ...], formula: str, origin: Origin, rule: str = "weapons") -> Figure:
    """Return an attack's row of the weapons table."""
    before = ("", "damage ", "critical ", "range ", "")
    value = "; ".join(word + text for word, text in zip(before, cells, strict=True) if text)
    return Figure(label, value, formula, rule, origin, cells=tuple(map(Cell, cells)))
