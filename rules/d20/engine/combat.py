"""The figures that a player reads at the table, each with its sum."""

from collections.abc import Iterator

from rules.d20.engine.adjustments import adjustment_terms, never_below_zero
from rules.d20.engine.droid import Droid
from rules.result import Figure
from rules.sums import Term, add_up, as_list, least_sure_origin, unless_zero
from rules.wording import counted, number, signed

SAVES = {"fortitude": "con", "reflex": "dex", "will": "wis"}
POOLS = ("damage_reduction", "shield_dr", "vitality", "wounds")


def base_attack(droid: Droid) -> int:
    return add_up(_base_attack_terms(droid))


def attack_terms(droid: Droid, ability: str, use: str) -> list[Term]:
    """Return the terms that add up to its melee or ranged attack bonus, whichever `use` names."""
    return [
        *_base_attack_terms(droid),
        _ability_term(droid, ability),
        *unless_zero("size", droid.size.modifier),
        *adjustment_terms(droid, use),
    ]


def full_attack(droid: Droid, first: int) -> list[int]:
    """Return the bonus of each attack in a full round, given that of the first."""
    step, most = droid.book.constants.extra_attack_step, droid.book.constants.most_attacks
    count = min(max(-(-base_attack(droid) // step), 1), most)
    return [first - step * index for index in range(count)]


def combat_terms(droid: Droid) -> dict[str, list[Term]]:
    """Return the terms that add up to each combat figure, such as Defense or a save, by its key in the totals."""
    feats, armor = droid.feats, droid.armor
    shields = [row.damage_reduction for row in droid.book.shields.values() if droid.has(row.slug)]
    remote = unless_zero("remote processor", droid.remote * droid.book.constants.remote_initiative)
    typed_vitality = unless_zero("typed", droid.typed_class_bonus("vitality"), "typed")
    con, factor = droid.score("con"), droid.size.wound_factor
    terms = {
        "initiative": [_ability_term(droid, "dex"), *feats.terms("initiative"), *remote],
        "defense": _defense_terms(droid),
        "damage_reduction": [Term(f"{armor.name} armor", armor.damage_reduction, "unconfirmed")] if armor else [],
        "shield_dr": [Term("While it is on", max(shields), "unconfirmed")] if shields else [],
        "vitality": [*droid.career.vitality(droid.modifier("con")), *feats.terms("vitality"), *typed_vitality],
        "wounds": [Term(f"Con {con} × {factor} for its size gives", con * factor), *feats.terms("wounds")],
        "base_attack": _base_attack_terms(droid),
        "melee": attack_terms(droid, "str", "melee"),
        "ranged": attack_terms(droid, "dex", "ranged"),
        **{
            save: [*_class_terms(droid, save), _ability_term(droid, ability), *feats.terms(save)]
            for save, ability in SAVES.items()
        },
        "reputation": [*droid.career.terms("reputation"), *feats.terms("reputation")],
    }
    if droid.design.adjustments:
        for name in ("initiative", "defense", *SAVES, "reputation"):
            terms[name] += adjustment_terms(droid, name)
        for name in POOLS:
            terms[name] = never_below_zero(terms[name], adjustment_terms(droid, name))
    return terms


def repair_modifier(droid: Droid) -> int:
    """Return what its age and easy maintenance add to a check to repair it."""
    return add_up(_repair_terms(droid))


def _repair_terms(droid: Droid) -> list[Term]:
    design, each = droid.design, droid.book.constants.maintenance_bonus
    band = [band for band in droid.book.ages.values() if band.from_years <= design.age][-1]
    age = Term(f"{counted(design.age, 'year')} old ({band.name.lower()})", band.modifier)
    return [age, Term("easy maintenance", design.easy_maintenance * each), *adjustment_terms(droid, "repair_modifier")]


def ability_figures(droid: Droid) -> Iterator[Figure]:
    for slug, ability in droid.book.abilities.items():
        built, score = droid.design.abilities.score(slug), droid.score(slug)
        since = f"Built at {built}, raised to {score}. " if score != built else ""
        formula = f"{since}({score} − {droid.book.constants.average_score}) ÷ 2, rounded down"
        yield Figure(ability.name, f"{score} ({signed(droid.modifier(slug))})", formula, "abilities")


def figures_by_total(droid: Droid, terms: dict[str, list[Term]]) -> dict[str, Figure]:
    """Return the stat block's figures for speed, repair and `combat_terms`, less any armor or shield it lacks."""

    def attacks(first: int) -> str:
        return "/".join(map(signed, full_attack(droid, first)))

    shown = {
        "initiative": ("Initiative", signed, "combat"),
        "defense": ("Defense", number, "combat"),
        **({"damage_reduction": ("DR", number, "armor")} if terms["damage_reduction"] else {}),
        **({"shield_dr": ("Shield DR", number, "armor")} if terms["shield_dr"] else {}),
        "vitality": ("Vitality", number, "vitality"),
        "wounds": ("Wounds", number, "vitality"),
        "base_attack": ("Base attack", signed, "classes"),
        "melee": ("Melee", attacks, "combat"),
        "ranged": ("Ranged", attacks, "combat"),
        **{save: (save.capitalize(), signed, "combat") for save in SAVES},
        "reputation": ("Reputation", signed, "classes"),
    }
    repair = _repair_terms(droid)
    return {
        **{
            name: Figure(label, show(add_up(terms[name])), as_list(terms[name]), rule, least_sure_origin(terms[name]))
            for name, (label, show, rule) in shown.items()
        },
        "speed": Figure("Speed", f"{droid.speed:,} m", droid.book.movements[droid.movement].name, "speed"),
        "repair_modifier": Figure(
            "To repair", signed(add_up(repair)), as_list(repair), "repair", least_sure_origin(repair)
        ),
    }


def other_speeds(droid: Droid) -> tuple[Figure, ...]:
    """Return a figure for each of its other speeds. With no locomotion it has none."""
    rows = droid.design.other_speeds if droid.speed else ()
    return tuple(Figure(f"Speed ({row.name})", f"{row.speed:,} m", "As typed", "speed", "typed") for row in rows)


def _base_attack_terms(droid: Droid) -> list[Term]:
    return [*_class_terms(droid, "attack"), *adjustment_terms(droid, "base_attack")]


def _defense_terms(droid: Droid) -> list[Term]:
    dex, armor = _ability_term(droid, "dex"), droid.armor
    if armor and dex.value > armor.max_dex:
        dex = Term(f"{dex.name}, capped by its armor,", armor.max_dex, "unconfirmed")
    base = Term("Base", droid.book.constants.base_defense)
    return [
        base,
        *_class_terms(droid, "defense"),
        dex,
        *unless_zero("size", droid.size.modifier),
        *droid.feats.terms("defense"),
    ]


def _class_terms(droid: Droid, figure: str) -> list[Term]:
    """Return what its classes and its typed class bonuses add to a figure."""
    return [*droid.career.terms(figure), *unless_zero("typed", droid.typed_class_bonus(figure), "typed")]


def _ability_term(droid: Droid, ability: str) -> Term:
    return Term(droid.book.abilities[ability].name, droid.modifier(ability))
