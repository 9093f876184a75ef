"""A d20 droid's bonuses as they stand in play."""

from collections.abc import Mapping
from functools import cached_property
from typing import Any, NamedTuple

from rules.d20.characteristics import modifier
from rules.d20.combat import SAVES
from rules.d20.play.state import D20State
from rules.d20.rulebook import Book
from rules.d20.service import Droid, droid_now
from rules.units.actions import by_name
from rules.units.playable import Playable
from rules.units.rolls import DiceCode, Term

TIRED_ABILITIES = ("str", "dex")


class Bonus(NamedTuple):
    name: str
    value: int
    ability: str


class D20Unit(Playable[Book, D20State]):
    state_type = D20State
    edition = 2

    @cached_property
    def figures(self) -> dict[str, int]:
        names = ("wounds", "vitality", "damage_reduction", "shield_dr", "hero_levels")
        level = self.totals["hero_levels"] + self.totals["professional_levels"]
        return {**{name: self.totals[name] for name in names}, "level": level}

    @cached_property
    def droid(self) -> Droid:
        return droid_now(self.document, self.book)

    @cached_property
    def weapons(self) -> dict[str, Mapping[str, Any]]:
        return by_name((row["name"], row) for row in (*self.totals["attacks"], self.totals["unarmed_attack"]))

    @cached_property
    def saves(self) -> dict[str, Bonus]:
        return {save: Bonus(save.capitalize(), self.totals[save], ability) for save, ability in SAVES.items()}

    @cached_property
    def skills(self) -> dict[str, Bonus]:
        table, usable = self.book.skills, self.totals["skills"]
        rows = [Bonus(row.name, usable[slug], row.ability) for slug, row in table.items() if slug in usable]
        for row in self.totals["specialities"]:
            skill = table[row["skill"]]
            rows.append(Bonus(f"{skill.name} ({row['name']})", row["bonus"], skill.ability))
        return by_name((row.name, row) for row in sorted(rows))

    def ability_modifier(self, state: D20State, ability: str) -> int:
        tired = state.fatigued and ability in TIRED_ABILITIES
        return modifier(self.totals["abilities"][ability] + tired * self.book.play.fatigue, self.book)

    def fatigue(self, state: D20State, ability: str) -> Term:
        rested = modifier(self.totals["abilities"][ability], self.book)
        return Term("fatigued", self.ability_modifier(state, ability) - rested)

    def terms(self, state: D20State, bonus: Bonus) -> list[Term]:
        return [Term(bonus.name, bonus.value), self.fatigue(state, bonus.ability)]

    def initiative_terms(self, state: D20State) -> list[Term]:
        return self.terms(state, Bonus("initiative", self.totals["initiative"], "dex"))

    def strength_to_damage(self, state: D20State, weapon: Mapping[str, Any], off_hand: bool = False) -> Term:
        """How far fatigue and an off hand move a blow's damage from the sheet's."""
        code, listed = DiceCode.read(weapon["damage"]), self.book.weapons.get(weapon["item"] or "")
        if code is None or weapon["use"] != "melee" or weapon["item"] in self.book.gear_attacks:
            return Term("", 0)
        bare = DiceCode.read(listed.damage if listed else self.totals["unarmed_damage"])
        on_sheet = code.plus - (bare.plus if bare else 0)
        now = self.ability_modifier(state, "str")
        two_handed = on_sheet > modifier(self.totals["abilities"]["str"], self.book)
        if now > 0 and (off_hand or two_handed):
            now = now // 2 if off_hand else now * self.book.constants.two_handed_percent // 100
        reason = ", ".join(word for word, applies in (("fatigued", state.fatigued), ("off hand", off_hand)) if applies)
        return Term(reason, now - on_sheet)

    def defense_lost(self, state: D20State) -> int:
        """The Defense lost with Dex, which is less where armor already caps the Dex bonus."""
        worn = [row for row in self.book.armor.values() if row.damage_reduction == self.totals["damage_reduction"]]
        rested, now = modifier(self.totals["abilities"]["dex"], self.book), self.ability_modifier(state, "dex")
        cap = worn[0].max_dex if worn else rested
        return min(rested, cap) - min(now, cap)
