"""The figures in a Result's `totals`, which play, limits and programs read."""

from dataclasses import asdict
from typing import Any

from rules.android.design import Document
from rules.android.engine import turn
from rules.android.engine.body import size_of
from rules.android.engine.hacking import hack_odds, is_hackable
from rules.android.engine.items import fitted_weight, mounts_used, total_weight
from rules.android.engine.performance import overload_reason
from rules.android.engine.weapons import weapon_profiles
from rules.android.rulebook import Book
from rules.wording import plain_number


def android_totals(document: Document, book: Book) -> dict[str, Any]:
    design, size = document.design, size_of(document.design.body, book)
    odds = {band: float(chance) for band, chance in hack_odds(design, book).items()} if is_hackable(design) else None
    return {
        "weight": plain_number(total_weight(design)),
        "mounts_used": mounts_used(design),
        "move_actions": turn.move_actions(design, book),
        "actions": turn.actions(design),
        "move_and_shoot": turn.move_and_shoot(design, book),
        "skill": turn.skill(design),
        "hackable": is_hackable(design),
        "hack_odds": odds,
        "fitted_weight": plain_number(fitted_weight(design)),
        "payload": plain_number(design.body.payload),
        "mounts": design.body.mounts,
        "damage": design.body.damage,
        "armour": design.armour,
        "speed": design.speed,
        "can_move": design.speed > 0 and not overload_reason(document),
        "damage_bonus": design.damage_bonus,
        "height_cm": size.height_cm if size else None,
        "passes_for_human": size.passes_for_human if size else None,
        "weapons": [asdict(weapon) for weapon in weapon_profiles(document, book)],
    }
