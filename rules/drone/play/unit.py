"""A drone's bonuses and systems as they stand in play."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any

from rules.dice.codes import DiceCode, dice_in
from rules.drone.design import Locomotion
from rules.drone.engine.parts import slugs_fitted
from rules.drone.play.state import CHECKS, ENGAGED, DroneState
from rules.drone.rulebook import Book
from rules.play.actions import by_name
from rules.play.playable import Playable
from rules.sums import Term


class DroneUnit(Playable[Book, DroneState]):
    """A drone at the table. One with no Saga character has no figures and no weapons here."""

    state_type = DroneState
    edition = 4

    @property
    def is_saga(self) -> bool:
        return "hit_points" in self.totals

    @cached_property
    def figures(self) -> dict[str, int]:
        return {name: self.totals[name] for name in ("hit_points", "threshold", "shield_rating") if self.is_saga}

    @cached_property
    def weapons(self) -> dict[str, Mapping[str, Any]]:
        """Return each attack in the Result by key. A weapon has one for each of its modes."""
        return by_name((row["name"], row) for row in self.totals.get("attacks", ()))

    @cached_property
    def _lines_by_weapon(self) -> dict[int | None, dict[str, Mapping[str, Any]]]:
        found: dict[int | None, dict[str, Mapping[str, Any]]] = {}
        for key, line in self.weapons.items():
            found.setdefault(line["weapon"], {})[key] = line
        return found

    def lines_of(self, line: Mapping[str, Any]) -> list[Mapping[str, Any]]:
        """Return all the lines of this line's weapon. The first is its usual attack."""
        return [*self._lines_by_weapon[line["weapon"]].values()]

    def weapon_key(self, line: Mapping[str, Any]) -> str:
        """Return the key of the first line of this line's weapon."""
        return next(iter(self._lines_by_weapon[line["weapon"]]))

    def mode_name(self, mode: str) -> str:
        return self.book.modes[mode].name if mode in self.book.modes else mode.replace("-", " ").title()

    @property
    def second_winds(self) -> int:
        return max(self.totals.get("second_winds") or 0, 0)

    @property
    def reductions(self) -> Sequence[Mapping[str, Any]]:
        """Return each damage reduction that applies only sometimes."""
        rows: Sequence[Mapping[str, Any]] = self.totals.get("reductions", ())
        return rows

    @property
    def reduces_by_type(self) -> bool:
        """Return whether its damage reduction depends on a type of damage other than ion, which is always stated."""
        return any({*row.get("only", ()), *row.get("except", ())} - {"ion"} for row in self.reductions)

    @cached_property
    def has_point_blank_shot(self) -> bool:
        saga = self.document.design.saga
        return saga is not None and any(row.feat == "point-blank-shot" for row in saga.feats)

    @cached_property
    def restricted(self) -> dict[str, Locomotion]:
        """Return its exclusive and limited locomotion systems, by key."""
        systems = by_name((row.type, row) for row in self.document.design.locomotion)
        return {key: row for key, row in systems.items() if row.restricted}

    @cached_property
    def blast(self) -> DiceCode | None:
        """Return the damage dice of its burrower drive, which are also those of its self-destruct."""
        return dice_in(self.book.sizes[self.document.design.size].burrower_damage)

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
        """Return the terms of a roll: its bonus, the condition track's penalty and any other modifier."""
        return [Term(name, bonus), Term("condition", state.step.penalty), Term("other", other)]

    def endurance(self, state: DroneState, other: int = 0) -> list[Term]:
        """Return the terms of an Endurance check."""
        return self.terms(state, "Endurance", self.totals.get("endurance", 0), other)

    def initiative_terms(self, state: DroneState) -> list[Term]:
        return self.terms(state, "Initiative", self.totals.get("initiative", 0))

    def drill_terms(self, state: DroneState, other: int = 0) -> list[Term]:
        strength = (self.totals["abilities"]["str"] - 10) // 2
        return self.terms(state, "attack", self.totals["base_attack"] + strength, other)

    def limited_dc(self, state: DroneState, key: str) -> int:
        return self.book.play.limited_dc + state.count(CHECKS + key)

    def cannot_attack(self, state: DroneState) -> str:
        """Return why an engaged exclusive system stops it attacking, or "" if none does."""
        for key, system in self.restricted.items():
            if system.exclusive and state.count(ENGAGED + key):
                return f"It can only move or run while its {self.system_name(key).lower()} is engaged."
        return ""
