"""An android's weapons and penalties as they stand in play."""

from collections.abc import Mapping
from functools import cached_property
from typing import Any

from rules.android.play.state import FIRED, NO_POWER, SHOTS, AndroidState
from rules.android.rulebook import Book
from rules.dice.source import Source
from rules.play.actions import UnitTurn, by_name
from rules.play.forms import Rolling, validate_form
from rules.play.initiative import Initiative, TurnOrder
from rules.play.playable import Playable
from rules.play.rolls import Cup
from rules.sums import Term

AndroidTurn = UnitTurn[AndroidState]

ARMS = ("left-arm", "right-arm")
DAMAGED, JAMMED, CUT_OFF, DESTROYED = "weapon-damaged", "weapon-jammed", "weapon-cut-off", "weapon-destroyed"


class RollOff(TurnOrder):
    """The order of turns: each rolls a d6, and the highest acts first."""

    explanation = "Each rolls a d6, and the highest acts first. Set it by hand to follow your rulebook’s own order."
    sides = 6
    form = Rolling

    def roll(self, data: Mapping[str, Any], source: Source) -> Initiative:
        return self.rolled(Cup(source, validate_form(Rolling, data, self.book).faces), [])


class AndroidUnit(Playable[Book, AndroidState]):
    """An android in play: works out its to-hit modifiers, and whether it can act and fire."""

    state_type = AndroidState
    turn_order = RollOff
    edition = 2

    @cached_property
    def figures(self) -> dict[str, int]:
        return {name: self.totals[name] for name in ("damage", "armour")}

    @cached_property
    def weapons(self) -> dict[str, Mapping[str, Any]]:
        return by_name((row["name"], row) for row in self.totals["weapons"])

    @property
    def die(self) -> int:
        """Return how many sides the game's die has."""
        return self.book.constants.die_sides

    def weapon_name(self, key: str) -> str:
        """Return the weapon's name, with a number if an earlier weapon has the same name."""
        number = key.partition("_")[2]
        return f"{self.weapons[key]['name']} {number}".strip()

    def penalty(self, state: AndroidState) -> Term:
        """Return what damaged sensors take off its rolls."""
        table = self.book.conditions
        return Term("sensors", sum(table[each.slug].penalty for each in state.conditions if each.slug in table))

    def to_hit(self, state: AndroidState, key: str) -> list[Term]:
        """Return the modifiers of a roll to hit with this weapon."""
        damaged = self.book.weapon_criticals[DAMAGED].accuracy if state.having(DAMAGED, key) else 0
        return [Term("accuracy", self.weapons[key]["accuracy"] or 0), Term("damaged", damaged), self.penalty(state)]

    def cannot_act(self, state: AndroidState) -> str:
        if state.status == "disabled" and state.having(NO_POWER):
            return "It has no power, and cannot act."
        return super().cannot_act(state) or ("It has no actions this turn." if state.having("no-actions") else "")

    def cannot_fire(self, state: AndroidState, key: str) -> str:
        """Return why this weapon cannot fire, or "" if it can."""
        weapon = self.weapons[key]
        arms_out = [arm for arm in ARMS if state.having("arm-out", arm) or state.having("arm-lost", arm)]
        for slug in (DESTROYED, CUT_OFF, JAMMED):
            if state.having(slug, key):
                return f"The weapon is {self.book.weapon_criticals[slug].name.lower()}."
        if weapon["location"] in arms_out or (weapon["location"] == "carried" and len(arms_out) == len(ARMS)):
            return "The arm that holds it is out of action."
        if weapon["shots"] is not None and state.count(SHOTS + key) >= weapon["shots"]:
            return "It has no shots left."
        return "It fires once a turn, and has fired." if state.count(FIRED + key) else ""
