"""Makes a printed droid's weapons from its attacks and its possessions."""

import re
from dataclasses import dataclass, field

from rules.dice.codes import DiceCode, listed_dice
from rules.drone.design import Weapon
from rules.drone.engine.saga.totals import Figures
from rules.drone.formats.attack_lines import AttackLine, read_attack_lines
from rules.drone.formats.equipment import Equipment
from rules.drone.formats.phrases import as_quantity
from rules.drone.formats.printed import Printed
from rules.drone.formats.vocabulary import Vocabulary
from rules.drone.saga.rulebook import ListedWeapon
from rules.fields import MAX_NAME, MAX_NOTES
from rules.reading.reader import Difference
from rules.reading.words import as_name, key_of, one_line

_UNARMED = re.compile(r"(?:unarmed.*|claw|hand|fist|slam|tool|probe|instrument)(?: appendage)?s?", re.IGNORECASE)
# What a weapon's name says of its group. The first that fits counts.
_GROUP_WORDS = {
    "lightsabers": "lightsaber",
    "advanced-melee": "vibro|electrostaff|force pike",
    "heavy": "cannon|launcher|missile|rocket|mortar|heavy repeat",
    "rifles": "rifle|carbine|repeat|flame",
    "pistols": "pistol",
    "simple": "grenade|detonator|dart|net|self-destruct",
}
_OTHER_ATTACK = re.compile(r"(?:^|[,;] )(\w[^,;]{0,99}) ([+-]\d{1,3}); damage ([^,;]{1,100})")
_MOST_OTHER_ATTACKS = 50
_GUNS = ("rifles", "pistols", "heavy")


@dataclass
class Armament:
    """One weapon with its printed attacks, the plainest first. With no weapon, they are the unarmed attacks."""

    weapon: Weapon | None
    lines: list[AttackLine] = field(default_factory=list)


def read_weapons(printed: Printed, equipment: Equipment, words: Vocabulary, figures: Figures) -> list[Armament]:
    """Return what the droid fights with. `figures` is the droid with no weapons."""
    rules_dice = unarmed = next((attack.roll.damage for attack in figures.attacks if attack.roll), None)
    armaments = []
    for lines in _by_weapon(read_attack_lines(printed)):
        line = lines[0]
        if unarmed and not line.ranged and _UNARMED.fullmatch(line.name) and _has_dice(line, unarmed):
            armaments.append(Armament(None, lines))
            unarmed = None
        else:
            weapon = _weapon(lines, printed, equipment, words, figures)
            if rules_dice and line.name.lower() == "unarmed":
                printed.differences.append(Difference("Unarmed, dice", line.damage, str(rules_dice)))
                # The sheet also has the rules' own line of that name.
                weapon = weapon.model_copy(update={"name": "Unarmed as printed"})
            armaments.append(Armament(weapon, lines))
    carried = (Weapon(item=slug, quantity=as_quantity(count)) for slug, count in equipment.weapons.items())
    return [*armaments, *map(Armament, (*carried, *_other_attacks(printed)))]


def _other_attacks(printed: Printed) -> list[Weapon]:
    """Return the typed rows that one of our own exports lists with a bonus and damage. The notes keep them all."""
    text = one_line(" ".join(printed.lists["other_attacks"]))
    printed.notes += [f"Other attacks: {text}"] if text else []
    rows = _OTHER_ATTACK.findall(text)[:_MOST_OTHER_ATTACKS]
    return [Weapon(name=name, attack=bonus, damage=damage) for name, bonus, damage in rows]


def _by_weapon(lines: list[AttackLine]) -> list[list[AttackLine]]:
    """Group the lines by weapon. Two plain lines of one name with other figures are two weapons."""
    groups: list[list[AttackLine]] = []
    for line in lines:
        namesakes = [
            each for each in groups if (key_of(each[0].name), each[0].ranged) == (key_of(line.name), line.ranged)
        ]
        if namesakes and not (line.is_plain and any(each.is_plain and each != line for each in namesakes[-1])):
            namesakes[-1].append(line)
        else:
            groups.append([line])
    return [sorted(dict.fromkeys(each), key=lambda line: (bool(line.manner), line.is_joined)) for each in groups]


def _has_dice(line: AttackLine, dice: DiceCode) -> bool:
    return line.dice.handfuls == dice.handfuls if line.dice else not line.damage


def _weapon(
    lines: list[AttackLine], printed: Printed, equipment: Equipment, words: Vocabulary, figures: Figures
) -> Weapon:
    line, book = lines[0], figures.droid.book
    name = as_name(line.name)
    like = next((book.weapons[slug] for slug in words.weapons.within(line.name)), None)
    is_named = like is not None and words.weapons.exact(line.name) == like.slug
    quantity = equipment.take(line.name)
    if like and is_named:
        quantity = as_quantity(equipment.weapons.pop(like.slug, 1))
    # A line with Rapid Shot or the like has more dice than its weapon.
    has_more_dice = {"rapid-shot", "rapid-strike", "burst-fire"} & {*words.modes.within(line.manner)}
    if like and like.ranged == line.ranged and (has_more_dice or _has_dice(line, listed_dice(like.damage))):
        return Weapon(item=like.slug, name="" if is_named else name, quantity=quantity)
    if stand_in := _automatic(lines, figures):
        printed.assume(f"“{line.name}”", stand_in.name)
        return Weapon(item=stand_in.slug, name=name, quantity=quantity)
    if line.dice is None:
        printed.notes += [line.text] if len(line.damage) > MAX_NAME else []
        return Weapon(name=name, attack=f"{line.bonus:+}", damage=line.damage[:MAX_NAME], quantity=quantity)
    kinds, _, remarks = line.damage.partition(",")
    group = like.group if like else _group(line, figures)
    if not like:
        printed.assume(f"Weapon group of {line.name}", book.weapon_groups[group].name)
    return Weapon(
        name=name,
        damage=" ".join(
            [str(line.dice._replace(plus=0) if line.dice.handfuls else 1), *words.damage_types.within(kinds)]
        )[:MAX_NAME],
        notes=remarks.strip()[:MAX_NOTES],
        group=group,
        size=like.size if like else figures.droid.design.size,
        ranged=line.ranged,
        cost=like.cost if like and is_named else 0,
        quantity=quantity,
    )


def _automatic(lines: list[AttackLine], figures: Figures) -> ListedWeapon | None:
    """Return a listed gun with the same dice for an unlisted one that can autofire, which a typed weapon cannot."""
    first, droid = lines[0], figures.droid
    if not (first.ranged and first.dice and any(re.search("(?i)autofire|burst fire", line.text) for line in lines)):
        return None
    is_only = "autofire" in first.manner.lower() or "autofire only" in first.damage.lower()
    guns = (gun for gun in droid.book.weapons.values() if gun.autofire and _has_dice(first, listed_dice(gun.damage)))
    return next((gun for gun in guns if gun.autofire_only == is_only), None)


def _group(line: AttackLine, figures: Figures) -> str:
    """Return an unlisted weapon's group: the one that its name suggests, or else one that the droid can use."""
    named = (group for group, pattern in _GROUP_WORDS.items() if re.search(pattern, line.name.lower()))
    usable = (group for group in _GUNS if line.ranged and figures.droid.has("weapon-proficiency", group))
    return next(named, None) or next(usable, "simple")
