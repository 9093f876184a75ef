"""The figures that a player reads at the table, each with its sum."""

from collections.abc import Iterator
from typing import NamedTuple

from rules.d20.characteristics import modifier
from rules.d20.service import Droid
from rules.result import Figure, Origin
from rules.wording import number, signed


class Sum(NamedTuple):
    value: int
    formula: str


def ability_modifier(droid: Droid, ability: str) -> int:
    return modifier(droid.score(ability), droid.book)


def wounds(droid: Droid) -> Sum:
    con, factor = droid.score("con"), droid.book.sizes[droid.document.design.size].wound_factor
    return Sum(con * factor, f"Con {con} × {factor} for its size")


def defense(droid: Droid) -> Sum:
    check = _check(droid, "dex", "defense", sized=True)
    base = droid.book.constants.base_defense
    return Sum(base + check.value, f"{base}, {check.formula}")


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


def combat_figures(droid: Droid) -> Iterator[Figure]:
    size = droid.book.sizes[droid.document.design.size]
    armor, health, repair = defense(droid), wounds(droid), repair_modifier(droid)
    yield Figure("Defense", number(armor.value), armor.formula, "combat", _origin(droid, "defense"))
    yield Figure("Wounds", number(health.value), health.formula, "sizes")
    vitality = number(droid.class_bonus("vitality"))
    yield Figure("Vitality", vitality, "From its classes", "combat", _origin(droid, "vitality"))
    yield Figure("Speed", f"{droid.speed:,} m", droid.book.movements[droid.movement].name, "speed")
    initiative = signed(ability_modifier(droid, "dex"))
    yield Figure("Initiative", initiative, f"Dex {initiative}", "combat")
    for label, ability, bonus in (
        ("Melee", "str", "attack"),
        ("Ranged", "dex", "attack"),
        ("Fortitude", "con", "fortitude"),
        ("Reflex", "dex", "reflex"),
        ("Will", "wis", "will"),
    ):
        check = _check(droid, ability, bonus, sized=bonus == "attack")
        yield Figure(label, signed(check.value), check.formula, "combat", _origin(droid, bonus))
    strength = f"Add Str {signed(ability_modifier(droid, 'str'))}"
    yield Figure("Unarmed", size.unarmed_damage, f"A {size.name} droid's die. {strength}", "unarmed")
    yield Figure("To repair", signed(repair.value), repair.formula, "repair")


def skill_figures(droid: Droid) -> Iterator[Figure]:
    design = droid.document.design
    for slug, skill in droid.book.skills.items():
        ranks = droid.ranks(slug)
        if ranks or skill.instinctive or (design.heuristic_processor and not skill.needs_training):
            ability = ability_modifier(droid, skill.ability)
            size = droid.book.sizes[design.size].hide if slug == "hide" else 0
            formula = f"{ranks} ranks, {droid.book.abilities[skill.ability].name} {signed(ability)}"
            formula += f", size {signed(size)}" if size else ""
            yield Figure(skill.name, signed(ranks + ability + size), formula, "skills", "typed" if ranks else "rules")


def _check(droid: Droid, ability: str, bonus: str, *, sized: bool) -> Sum:
    parts = {"class": droid.class_bonus(bonus), droid.book.abilities[ability].name: ability_modifier(droid, ability)}
    if sized:
        parts["size"] = droid.book.sizes[droid.document.design.size].modifier
    return Sum(sum(parts.values()), ", ".join(f"{name} {signed(value)}" for name, value in parts.items()))


def _origin(droid: Droid, bonus: str) -> Origin:
    return "typed" if droid.class_bonus(bonus) else "rules"
