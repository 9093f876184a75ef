"""Damage reduction: the best that always applies, and those that apply only to some hits."""

from typing import Any

from rules.drone.engine.saga.character import Character
from rules.drone.engine.saga.effects import STANDING, Granted
from rules.sums import Sum, Term


def damage_reduction(droid: Character) -> Sum:
    always = (each for each in droid.effects.holding("reduce") if not (each.effect.only or each.effect.excepted))
    terms = [Term("none", 0), *(Term(each.source, each.amount) for each in always)]
    total = Sum(max(terms, key=lambda term: term.value), *droid.bonuses("damage_reduction"))
    return Sum(*total.terms, Term("never below 0", max(-total.value, 0)))


def reductions(droid: Character) -> list[Granted]:
    """Return the reductions that depend on the hit. One that needs armor which it lacks is left out."""
    found = []
    for each in droid.effects.every("reduce"):
        when = set(each.effect.when)
        depends = each.effect.only or each.effect.excepted or when - STANDING
        if depends and each.amount > 0 and when & STANDING <= droid.effects.standing:
            found.append(each)
    return found


def hit_conditions(reduction: Granted) -> list[str]:
    """Return what an attack must be for this reduction to apply, such as "melee"."""
    return [
        reduction.group or each if each == "chosen" else each for each in reduction.effect.when if each not in STANDING
    ]


def as_effect(reduction: Granted) -> dict[str, Any]:
    """Return a damage reduction as JSON data, with the keys of an Effect."""
    lists = {"only": reduction.effect.only, "except": reduction.effect.excepted, "when": hit_conditions(reduction)}
    return {"kind": "reduce", "amount": reduction.amount} | {key: [*each] for key, each in lists.items() if each}
