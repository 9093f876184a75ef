"""The figures in a Result's `totals`, which play, exports and programs read."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from rules.ffg.crafting.attempts import Check, last_checks
from rules.ffg.design import STEPS
from rules.ffg.engine.cybernetics import cybernetics_used, fittings
from rules.ffg.engine.droid import STATS, Droid, own_total
from rules.ffg.engine.forecast import chance_of_plan, chance_to_pass
from rules.ffg.engine.skill_pools import attack_pool, group_steps, skill_pool, weapon_profiles
from rules.ffg.engine.weapons import WeaponProfile
from rules.sums import add_up


def droid_totals(droid: Droid, checks: list[Check]) -> dict[str, Any]:
    return {
        "type": droid.type,
        "characteristics": {slug: droid.stat(slug) for slug in droid.book.characteristics},
        **{slug: droid.stat(slug) for slug in STATS},
        "strain": droid.strain,
        "skills": {} if droid.is_minion else {slug: droid.rank(slug) for slug in sorted(droid.skills)},
        "group_skills": sorted(droid.skills) if droid.is_minion else [],
        "talents": {slug: add_up(terms) for slug, terms in sorted(droid.talents.items())},
        "copies": droid.copies,
        **dict(_odds_totals(checks)),
        "pools": {slug: skill_pool(droid, slug).as_json() for slug in droid.book.skills},
        "weapons": [_weapon_totals(droid, weapon) for weapon in weapon_profiles(droid)],
        "group_steps": [
            step._asdict() | {"pools": {slug: skill_pool(droid, slug, step).as_json() for slug in sorted(droid.skills)}}
            for step in group_steps(droid)
        ],
        "flaws": dict(Counter(option.slug for option, _ in droid.options_with_effect("flaw", "secret"))),
        "cybernetics_used": cybernetics_used(droid),
        "fittings": [fitting._asdict() for fitting in fittings(droid)],
    }


def play_details(droid: Droid) -> dict[str, Any]:
    """Return its implants, and what it loses in play while they are off besides their own figures."""
    if not droid.implants:
        return {}
    soak, brawn = (sum(row.raises.get(slug, 0) for row in droid.implants) for slug in ("soak", "brawn"))
    return {
        "implants": [row.slug for row in droid.implants],
        "implant_soak": soak + brawn * droid.book.constants.soak_a_brawn * droid.document.house_rules.brawn_raises_soak,
        "implant_skills": sorted(slug for slug, terms in droid.skills.items() if not own_total(terms)),
    }


def _weapon_totals(droid: Droid, weapon: WeaponProfile) -> dict[str, Any]:
    dice = attack_pool(droid, weapon)
    return vars(weapon) | {
        "qualities": [quality._asdict() for quality in weapon.qualities],
        "damage": weapon.damage(droid.stat("brawn")),
        "pool": dice.as_json() if dice else None,
        "automatic": weapon.automatic(droid.implants),
    }


def _odds_totals(checks: list[Check]) -> Iterator[tuple[str, float | None]]:
    """Yield each step's chance to pass, and its chance to pay for the plan as well, with their keys."""
    last = last_checks(checks)
    for step in STEPS:
        yield f"{step}_odds", float(chance_to_pass(last[step])) if step in last else None
        yield f"{step}_plan_odds", float(chance_of_plan(last[step])) if step in last else None
