"""Each attack that a droid can make, as data and as a row of its stat block."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from rules.d20.armor import armor_of
from rules.d20.combat import ability_modifier, attack_parts, full_attack
from rules.d20.design import Weapon
from rules.d20.feats import ARMOR_PROFICIENCY, GROUP_PROFICIENCY, WEAPON_FINESSE
from rules.d20.rulebook import UNARMED, GearAttack, ListedWeapon
from rules.d20.service import Droid
from rules.d20.sums import Part, added, written
from rules.result import Cell, Figure, Origin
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
    for row in droid.weapons:
        yield _listed(droid, row, droid.book.weapons[row.item]) if row.item else _typed(row)
    for slug, gear in droid.book.gear_attacks.items():
        if droid.has(slug):
            yield _touch(droid, gear) if gear.save_dc is None else _area(gear)


def unarmed_attack(droid: Droid) -> Attack:
    size, strength = droid.book.sizes[droid.document.design.size], ability_modifier(droid, "str")
    parts, threat = _parts(droid, UNARMED.slug, "melee"), _threat(droid, UNARMED.slug, HIGHEST_ROLL)
    bonuses, damage = full_attack(droid, added(parts)), _plus(size.unarmed_damage, strength)
    formula = f"{written(parts)}. Damage: a {size.name} droid’s {size.unarmed_damage}, Str {signed(strength)}"
    figure = _figure(UNARMED.name, _rolled(bonuses, damage, threat, "", ""), formula, "rules", "unarmed")
    return Attack(UNARMED.name, None, bonuses, damage, "melee", threat, figure)


def _listed(droid: Droid, row: Weapon, weapon: ListedWeapon) -> Attack:
    book, name = droid.book, weapon_name(row, droid.book.weapons)
    parts = [*_parts(droid, weapon.slug, weapon.use), *_armor_penalty(droid)]
    if not droid.feats.has(GROUP_PROFICIENCY, weapon.group):
        group = book.weapon_groups[weapon.group].name.lower()
        parts.append(Part(f"no proficiency ({group})", book.constants.unproficient_attack))
    damage, formula = weapon.damage, written(parts)
    if weapon.use == "melee":
        strength = ability_modifier(droid, "str")
        if row.two_handed and strength > 0:
            strength = strength * book.constants.two_handed_percent // 100
        damage = _plus(damage, strength)
        formula += f". Damage: {weapon.damage}, Str {signed(strength)}{' in two hands' if row.two_handed else ''}"
    bonuses, threat = full_attack(droid, added(parts)), _threat(droid, weapon.slug, weapon.threat)
    reach = f"{weapon.range_m} m{'' if weapon.use == 'ranged' else ' thrown'}" if weapon.range_m else ""
    notes = {
        f"{weapon.burst_m} m burst": weapon.burst_m,
        f"stun DC {weapon.stun_dc}": weapon.stun_dc,
        "multifire": weapon.multifire,
        "autofire": weapon.autofire,
        typed_profile(row): typed_profile(row),
    }
    cells = _rolled(bonuses, damage, threat, reach, ", ".join(note for note, applies in notes.items() if applies))
    figure = _figure(times(name, row.quantity), cells, formula, "unconfirmed")
    traits = {key: getattr(weapon, key) for key in ("burst_m", "stun_dc", "multifire", "autofire", "ion")}
    return Attack(name, weapon.slug, bonuses, damage, weapon.use, threat, figure, weapon.range_m, traits)


def _touch(droid: Droid, gear: GearAttack) -> Attack:
    parts, threat = (
        [*_parts(droid, gear.slug, "melee"), *_armor_penalty(droid)],
        _threat(droid, gear.slug, HIGHEST_ROLL),
    )
    bonuses = full_attack(droid, added(parts))
    cells = _rolled(bonuses, gear.damage, threat, "", gear.description)
    figure = _figure(gear.name, cells, written(parts), "unconfirmed")
    return Attack(gear.name, gear.slug, bonuses, gear.damage, "melee", threat, figure)


def _area(gear: GearAttack) -> Attack:
    cells = (f"Reflex DC {gear.save_dc}", gear.damage, "", f"{gear.range_m} m", gear.description)
    figure = _figure(gear.name, cells, "It rolls no attack", "unconfirmed")
    return Attack(gear.name, gear.slug, [], gear.damage, "area", None, figure, gear.range_m, {"save_dc": gear.save_dc})


def _typed(row: Weapon) -> Attack:
    text = row.attack.replace("−", "-").replace(" ", "")
    numbers = re.fullmatch(r"([+-]?[0-9]{1,4}(?:/[+-]?[0-9]{1,4})*)(?:melee|ranged)?", text)
    bonuses = [int(each) for each in numbers[1].split("/")] if numbers else []
    critical = re.fullmatch(r"([0-9]{1,2})(?: ?[-–] ?20)?", row.critical.strip())
    cells = (row.attack, row.damage, row.critical, row.range, row.notes)
    figure = _figure(times(row.name, row.quantity), cells, "As typed", "typed")
    return Attack(row.name, None, bonuses, row.damage, None, int(critical[1]) if critical else None, figure)


def _parts(droid: Droid, slug: str, use: str) -> list[Part]:
    by_dex = use != "melee" or droid.feats.has(WEAPON_FINESSE, slug)
    return [*attack_parts(droid, "dex" if by_dex else "str"), *droid.feats.parts("attack", slug)]


def _armor_penalty(droid: Droid) -> list[Part]:
    armor = armor_of(droid)
    if armor is None or droid.feats.has(ARMOR_PROFICIENCY, armor.slug):
        return []
    return [Part(f"no proficiency ({armor.name.lower()} armor)", armor.check_penalty)]


def _threat(droid: Droid, slug: str, listed: int) -> int:
    return listed - added(droid.feats.parts("threat", slug))


def _plus(damage: str, bonus: int) -> str:
    return f"{damage}{bonus:+}" if bonus else damage


def _rolled(bonuses: list[int], damage: str, threat: int, reach: str, notes: str) -> tuple[str, ...]:
    critical = f"{threat}–{HIGHEST_ROLL}" if threat < HIGHEST_ROLL else str(threat)
    return "/".join(map(signed, bonuses)), damage.replace("-", "−"), critical, reach, notes


def _figure(label: str, cells: tuple[str, ...], formula: str, origin: Origin, rule: str = "weapons") -> Figure:
    before = ("", "damage ", "critical ", "range ", "")
    value = "; ".join(word + text for word, text in zip(before, cells, strict=True) if text)
    return Figure(label, value, formula, rule, origin, cells=tuple(map(Cell, cells)))
