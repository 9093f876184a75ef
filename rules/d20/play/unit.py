"""A d20 droid's bonuses as they stand in play."""

from collections.abc import Mapping
from functools import cached_property
from typing import Any, NamedTuple

from rules.d20.engine.adjustments import damage_added
from rules.d20.engine.characteristics import modifier
from rules.d20.engine.combat import SAVES
from rules.d20.engine.droid import Droid
from rules.d20.engine.service_log import droid_now
from rules.d20.engine.training.skills import all_skills, usable_skills
from rules.d20.play.state import SHUT_DOWN, D20State
from rules.d20.rulebook import Book
from rules.dice.codes import dice_in
from rules.play.actions import by_name
from rules.play.playable import Playable
from rules.sums import Term

TIRED_ABILITIES = ("str", "dex")
HELPLESS = ("knocked-out", "stunned", SHUT_DOWN)


class Bonus(NamedTuple):
    """A save or a skill: its bonus on the sheet, and the ability that it uses."""

    name: str
    value: int
    ability: str


class D20Unit(Playable[Book, D20State]):
    """A d20 droid in play: works out its attacks, saves and skills, and what fatigue takes from them."""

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

    @cached_property
    def improved_skills(self) -> set[str]:
        """Return the keys of the `skills` that its sheet does not fold away as untrained."""
        plain = {each.of.title for each in usable_skills(self.droid, all_skills(self.droid)) if not each.is_improved}
        return {key for key, bonus in self.skills.items() if bonus.name not in plain}

    def cannot_act(self, state: D20State) -> str:
        out = [self.book.conditions[slug].name.lower() for slug in HELPLESS if state.having(slug)]
        return super().cannot_act(state) or (f"It is {out[0]}, and cannot act." if out else "")

    def ability_modifier(self, state: D20State, ability: str) -> int:
        tired = state.fatigued and ability in TIRED_ABILITIES
        return modifier(self.totals["abilities"][ability] + tired * self.book.play.fatigue, self.book)

    def fatigue(self, state: D20State, ability: str) -> Term:
        """Return what fatigue takes from a roll that uses this ability."""
        rested = modifier(self.totals["abilities"][ability], self.book)
        return Term("fatigued", self.ability_modifier(state, ability) - rested)

    def terms(self, state: D20State, bonus: Bonus) -> list[Term]:
        """Return the modifiers of a save or a skill check: its bonus, and any fatigue."""
        return [Term(bonus.name, bonus.value), self.fatigue(state, bonus.ability)]

    def initiative_terms(self, state: D20State) -> list[Term]:
        return self.terms(state, Bonus("initiative", self.totals["initiative"], "dex"))

    def strength_to_damage(self, state: D20State, weapon: Mapping[str, Any], off_hand: bool = False) -> Term:
        """Return how far fatigue and an off hand change a blow's damage from the sheet's."""
        code, listed = dice_in(weapon["damage"]), self.book.weapons.get(weapon["item"] or "")
        if code is None or weapon["use"] != "melee" or not (listed or weapon == self.totals["unarmed_attack"]):
            return Term("", 0)
        bare = dice_in(listed.damage if listed else self.totals["unarmed_damage"])
        on_sheet = code.plus - (bare.plus if bare else 0) - damage_added(self.droid, weapon["name"])
        now = self.ability_modifier(state, "str")
        two_handed = on_sheet > modifier(self.totals["abilities"]["str"], self.book)
        if now > 0 and (off_hand or two_handed):
            now = now // 2 if off_hand else now * self.book.constants.two_handed_percent // 100
        reason = ", ".join(word for word, applies in (("fatigued", state.fatigued), ("off hand", off_hand)) if applies)
        return Term(reason, now - on_sheet)

    def defense_lost(self, state: D20State) -> int:
        """Return the Defense that fatigue takes, which is less where armor already caps the Dex bonus."""
        worn = self.droid.armor
        rested, now = modifier(self.totals["abilities"]["dex"], self.book), self.ability_modifier(state, "dex")
        cap = worn.max_dex if worn else rested
        return min(rested, cap) - min(now, cap)
