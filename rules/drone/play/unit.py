"""A drone's bonuses and systems as they stand in play."""

from collections.abc import Mapping
from functools import cached_property
from typing import Any

from rules.drone.design import Locomotion
from rules.drone.fitted import slugs_fitted
from rules.drone.play.state import CHECKS, ENGAGED, HOURS, POWER_CHECKS, DroneState
from rules.drone.rulebook import Book
from rules.units.actions import by_name
from rules.units.playable import Playable
from rules.units.rolls import DiceCode, Term


class DroneUnit(Playable[Book, DroneState]):
    """A drone with no Saga character, as is any that release 1.0.0 stored, has no figures and no weapons here."""

    state_type = DroneState

    @property
    def is_saga(self) -> bool:
        return "hit_points" in self.totals

    @cached_property
    def figures(self) -> dict[str, int]:
        return {name: self.totals[name] for name in ("hit_points", "threshold", "shield_rating") if self.is_saga}

    @cached_property
    def weapons(self) -> dict[str, Mapping[str, Any]]:
        return by_name((row["name"], row) for row in self.totals.get("attacks", ()))

    @cached_property
    def restricted(self) -> dict[str, Locomotion]:
        systems = by_name((row.type, row) for row in self.document.design.locomotion)
        return {key: row for key, row in systems.items() if row.restricted}

    @cached_property
    def blast(self) -> DiceCode | None:
        """The dice of its burrower drive, and of its self-destruct."""
        return DiceCode.read(self.book.sizes[self.document.design.size].burrower_damage)

    @property
    def burrows(self) -> bool:
        return "burrow" in self.totals["speeds"]

    @property
    def charge_hours(self) -> int:
        spare = "secondary-battery" in slugs_fitted(self.document.design)
        return self.book.play.battery_hours if spare else self.book.play.charge_hours

    def system_name(self, key: str) -> str:
        number = key.partition("_")[2]
        return f"{self.book.locomotion[self.restricted[key].type].name} system {number}".strip()

    def terms(self, state: DroneState, name: str, bonus: int, other: int = 0) -> list[Term]:
        return [Term(name, bonus), Term("condition", state.step.penalty), Term("other", other)]

    def endurance(self, state: DroneState, other: int = 0) -> list[Term]:
        return self.terms(state, "Endurance", self.totals.get("endurance", 0), other)

    def initiative_terms(self, state: DroneState) -> list[Term]:
        return self.terms(state, "Initiative", self.totals.get("initiative", 0))

    def drill_terms(self, state: DroneState, other: int = 0) -> list[Term]:
        strength = (self.totals["abilities"]["str"] - 10) // 2
        return self.terms(state, "attack", self.totals["base_attack"] + strength, other)

    def limited_dc(self, state: DroneState, key: str) -> int:
        return self.book.play.limited_dc + state.count(CHECKS + key)

    def power_checks_owed(self, state: DroneState) -> int:
        return max(state.count(HOURS) - self.charge_hours - state.count(POWER_CHECKS), 0)

    def cannot_attack(self, state: DroneState) -> str:
        for key, system in self.restricted.items():
            if system.exclusive and state.count(ENGAGED + key):
                return f"It can only move or run while its {self.system_name(key).lower()} is engaged."
        return ""
