"""The figures that a player reads at the table, each with its sum."""

from collections.abc import Iterator
from typing import NamedTuple

from rules.d20.armor import armor_of, shield_of
from rules.d20.characteristics import modifier
from rules.d20.service import Droid
from rules.d20.skills import all_skills, usable_skills
from rules.d20.sums import Part, added, if_any, least_sure, written
from rules.result import Figure
from rules.wording import number, signed

SAVES = {"fortitude": "con", "reflex": "dex", "will": "wis"}


class Sum(NamedTuple):
    value: int
    formula: str


def ability_modifier(droid: Droid, ability: str) -> int:
    return modifier(droid.score(ability), droid.book)


def wounds(droid: Droid) -> Sum:
    return _sum(_wound_parts(droid))


def defense(droid: Droid) -> Sum:
    return _sum(_defense_parts(droid))


def base_attack(droid: Droid) -> Sum:
    return _sum(_from_classes(droid, "attack"))


def attack_parts(droid: Droid, ability: str) -> list[Part]:
    return [*_from_classes(droid, "attack"), _ability(droid, ability), *_size(droid)]


def full_attack(droid: Droid, first: int) -> list[int]:
    """The bonus of each attack in a full round, given that of the first."""
    step, most = droid.book.constants.extra_attack_step, droid.book.constants.most_attacks
    count = min(max(-(-base_attack(droid).value // step), 1), most)
    return [first - step * index for index in range(count)]


def combat_parts(droid: Droid) -> dict[str, list[Part]]:
    """What adds up to each combat total, by the total's name."""
    feats, armor, shield = droid.feats, armor_of(droid), shield_of(droid)
    remote = if_any("remote processor", droid.remote * droid.book.constants.remote_initiative)
    typed_vitality = if_any("typed", droid.class_bonus("vitality"), "typed")
    return {
        "initiative": [_ability(droid, "dex"), *feats.parts("initiative"), *remote],
        "defense": _defense_parts(droid),
        "damage_reduction": [Part(f"{armor.name} armor", armor.damage_reduction, "unconfirmed")] if armor else [],
        "shield_dr": [Part("While it is on", shield.damage_reduction, "unconfirmed")] if shield else [],
        "vitality": [*droid.career.vitality(ability_modifier(droid, "con")), *feats.parts("vitality"), *typed_vitality],
        "wounds": _wound_parts(droid),
        "base_attack": _from_classes(droid, "attack"),
        "melee": attack_parts(droid, "str"),
        "ranged": attack_parts(droid, "dex"),
        **{
            save: [*_from_classes(droid, save), _ability(droid, ability), *feats.parts(save)]
            for save, ability in SAVES.items()
        },
        "reputation": [*droid.career.parts("reputation"), *feats.parts("reputation")],
    }


def repair_modifier(droid: Droid) -> Sum:
    design, each = droid.document.design, droid.book.constants.maintenance_bonus
    band = [band for band in droid.book.ages.values() if band.from_years <= design.age][-1]
    bonus = design.easy_maintenance * each
    formula = (
        f"{design.age:,} years old ({band.name.lower()}) {signed(band.modifier)}, easy maintenance {signed(bonus)}"
    )
    return Sum(band.modifier + bonus, formula)


def ability_figures(droid: Droid) -> Iterator[Figure]:
    for slug, ability in droid.book.abilities.items():
        built, score = droid.document.design.abilities.score(slug), droid.score(slug)
        since = f"Built at {built}, raised to {score}. " if score != built else ""
        formula = f"{since}({score} − {droid.book.constants.average_score}) ÷ 2, rounded down"
        yield Figure(ability.name, f"{score} ({signed(ability_modifier(droid, slug))})", formula, "abilities")


def figures_by_total(droid: Droid, parts: dict[str, list[Part]]) -> dict[str, Figure]:
    """`parts` is `combat_parts(droid)`. Armor and a shield have a figure only where they are fitted."""

    def attacks(first: int) -> str:
        return "/".join(map(signed, full_attack(droid, first)))

    shown = {
        "initiative": ("Initiative", signed, "combat"),
        "defense": ("Defense", number, "combat"),
        **({"damage_reduction": ("DR", number, "armor")} if parts["damage_reduction"] else {}),
        **({"shield_dr": ("Shield DR", number, "armor")} if parts["shield_dr"] else {}),
        "vitality": ("Vitality", number, "vitality"),
        "wounds": ("Wounds", number, "vitality"),
        "base_attack": ("Base attack", signed, "classes"),
        "melee": ("Melee", attacks, "combat"),
        "ranged": ("Ranged", attacks, "combat"),
        **{save: (save.capitalize(), signed, "combat") for save in SAVES},
        "reputation": ("Reputation", signed, "classes"),
    }
    repair = repair_modifier(droid)
    return {
        **{
            name: Figure(label, show(added(parts[name])), written(parts[name]), rule, least_sure(parts[name]))
            for name, (label, show, rule) in shown.items()
        },
        "speed": Figure("Speed", f"{droid.speed:,} m", droid.book.movements[droid.movement].name, "speed"),
        "repair_modifier": Figure("To repair", signed(repair.value), repair.formula, "repair"),
    }


def combat_figures(droid: Droid) -> Iterator[Figure]:
    size = droid.book.sizes[droid.document.design.size]
    yield from figures_by_total(droid, combat_parts(droid)).values()
    strength = f"Add Str {signed(ability_modifier(droid, 'str'))}"
    yield Figure("Unarmed", size.unarmed_damage, f"A {size.name} droid's die. {strength}", "unarmed")


def skill_figures(droid: Droid) -> Iterator[Figure]:
    return (skill.figure for skill in usable_skills(droid, all_skills(droid)))


def _wound_parts(droid: Droid) -> list[Part]:
    con, factor = droid.score("con"), droid.book.sizes[droid.document.design.size].wound_factor
    return [Part(f"Con {con} × {factor} for its size gives", con * factor), *droid.feats.parts("wounds")]


def _defense_parts(droid: Droid) -> list[Part]:
    dex, armor = _ability(droid, "dex"), armor_of(droid)
    if armor and dex.value > armor.max_dex:
        dex = Part(f"{dex.name}, capped by its armor,", armor.max_dex, "unconfirmed")
    base = Part("Base", droid.book.constants.base_defense)
    return [base, *_from_classes(droid, "defense"), dex, *_size(droid), *droid.feats.parts("defense")]


def _from_classes(droid: Droid, figure: str) -> list[Part]:
    return [*droid.career.parts(figure), *if_any("typed", droid.class_bonus(figure), "typed")]


def _ability(droid: Droid, ability: str) -> Part:
    return Part(droid.book.abilities[ability].name, ability_modifier(droid, ability))


def _size(droid: Droid) -> list[Part]:
    return if_any("size", droid.book.sizes[droid.document.design.size].modifier)


def _sum(parts: list[Part]) -> Sum:
    return Sum(added(parts), written(parts))
