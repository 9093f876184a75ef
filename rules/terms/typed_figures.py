"""Notes for a review about what a player typed, where the Result does not show that they did."""

from collections.abc import Iterator, Mapping

from rules.document import Weapon
from rules.result import Problem
from rules.weapons import Priced, typed_profile, weapon_name
from rules.wording import times


def typed_note(key: str, field: str, words: str) -> Problem:
    return Problem(key, "note", field, f"Typed by hand: {words.rstrip('.')}.")


def weapon_note(field: str, weapon: Weapon, table: Mapping[str, Priced]) -> Problem:
    name, profile = times(weapon_name(weapon, table), weapon.quantity), typed_profile(weapon)
    return typed_note(f"typed-weapon:{weapon.item or weapon.name}", field, f"{name} ({profile})" if profile else name)


def altered_weapon_notes(weapons: tuple[Weapon, ...], table: Mapping[str, Priced]) -> Iterator[Problem]:
    """Yield a note for each listed weapon that has typed figures or qualities beside the table's."""
    for index, weapon in enumerate(weapons):
        if weapon.item and typed_profile(weapon):
            yield weapon_note(f"weapons.{index}", weapon, table)
