"""An FFG droid's pools as they stand in play: with its flaws, its injuries, and what is left of its group."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from rules.ffg.crafting.pools import Pool, difficulty_dice, skill_dice
from rules.ffg.crafting.templates import with_talents
from rules.ffg.design import MINION
from rules.ffg.engine.cybernetics import cybernetic_of
from rules.ffg.play.rolls import InitiativeSlots
from rules.ffg.play.state import CYBERNETICS_OFF, ELSEWHERE, LOST_FOR_GOOD, FfgState
from rules.ffg.rulebook import Book, Implant
from rules.play.actions import UnitTurn, by_name
from rules.play.playable import Playable
from rules.wording import counted

FfgTurn = UnitTurn[FfgState]
Weapon = Mapping[str, Any]

BLIND_UPGRADES = 2
# Being blind upgrades these once more.
BY_SIGHT = ("perception", "vigilance")


@dataclass
class PlayCheck:
    """A pool being put together, with the reason for each change to it."""

    characteristic: int
    rank: int
    basis: str
    reasons: list[str]
    difficulty: int = 0
    upgrades: int = 0
    boost: int = 0
    setback: int = 0
    no_boost: bool = False
    # What it gains without rolling. Negative for threat.
    advantage: int = 0
    # What it costs, and the keys of the switches that it turns off.
    strain: int = 0
    uses_up: list[str] = field(default_factory=list)

    def change(self, reason: str, *, difficulty: int = 0, upgrades: int = 0, boost: int = 0, setback: int = 0) -> None:
        """Add dice or upgrades to the pool, and note the reason."""
        self.difficulty += difficulty
        self.upgrades += upgrades
        self.boost += boost
        self.setback += setback
        dice = (("Boost", boost), ("Difficulty", difficulty), ("Setback", setback))
        changes = [f"{count:+} {die}" for die, count in dice if count]
        changes += [counted(upgrades, "upgrade")] * bool(upgrades)
        if changes:
            self.reasons.append(f"{reason}: {', '.join(changes).replace('-', '−')}")

    def add_symbol(self, reason: str, symbol: str) -> None:
        self.advantage += 1 if symbol == "advantage" else -1
        self.reasons.append(f"{reason}: +1 {symbol}")

    @property
    def pool(self) -> Pool:
        good, bad = skill_dice(self.characteristic, self.rank), difficulty_dice(max(self.difficulty, 0), self.upgrades)
        return Pool(*good, 0 if self.no_boost else self.boost, *bad, max(self.setback, 0))

    @property
    def why(self) -> str:
        return "; ".join([self.basis, *self.reasons])


class FfgUnit(Playable[Book, FfgState]):
    state_type = FfgState
    turn_order = InitiativeSlots
    edition = 4

    @cached_property
    def figures(self) -> dict[str, int]:
        steps = self.totals["group_steps"]
        return {
            "wounds": self.totals["wounds"],
            "soak": self.totals["soak"],
            "strain": self.totals["strain"] or 0,
            "members": (self.members or steps[0]["most"]) if self.forms_groups else 0,
            "volatile": self.flaws("volatile-power-core"),
            **({"implant_soak": self.result["details"]["implant_soak"]} if self.implants else {}),
        }

    @cached_property
    def book_with_talents(self) -> Book:
        """Return the rulebook with any homebrew talents that it has."""
        listed = self.totals["talents"].keys() <= self.book.talents.keys()
        return self.book if listed else with_talents(self.book, self.document.house_rules)

    @cached_property
    def implants(self) -> list[Implant]:
        return [
            self.book.implants.get(slug) or cybernetic_of(slug, self.document.house_rules, self.book)
            for slug in self.result["details"].get("implants", ())
        ]

    def idle_implants(self, state: FfgState) -> list[Implant]:
        """Return the implants that give it nothing now: all while they are off, and any that works only elsewhere."""
        return [row for row in self.implants if state.having(CYBERNETICS_OFF) or state.count(ELSEWHERE + row.slug)]

    def working_implants(self, state: FfgState) -> list[Implant]:
        idle = self.idle_implants(state)
        return [row for row in self.implants if row not in idle]

    def is_built_in(self, key: str) -> bool:
        """Tell whether a weapon is an implant's. Those are the last in its totals."""
        carried = len(self.totals["weapons"]) - sum(bool(row.weapon) for row in self.implants)
        return key in list(self.weapons)[carried:-1]

    def cannot_choose_strain(self, state: FfgState) -> str:
        who = "A minion" if self.forms_groups else "A Winded droid" if state.has_active_injury("winded") else ""
        return who and f"{who} cannot take strain by choice."

    @property
    def forms_groups(self) -> bool:
        return bool(self.totals["type"] == MINION)

    @cached_property
    def weapons(self) -> dict[str, Weapon]:
        """Return its weapons by key, and last its bare hands."""
        fists = {"name": "Unarmed", "skill": "brawl", "base_damage": 0, "adds_brawn": True, "critical": None}
        unarmed = {**fists, "range": "Engaged", "qualities": [], "quantity": 1}
        return by_name((row["name"], row) for row in (*self.totals["weapons"], unarmed))

    def cannot_act(self, state: FfgState) -> str:
        if state.status == "disabled" and not state.ruled:
            if self.figures["members"] > 1 and not state.standing:
                return "Nobody in the group is standing."
            return f"It is {state.status_text().lower()}, and cannot act."
        staggered = state.having("staggered") or any(map(state.has_active_injury, ("stunned", "knocked-senseless")))
        return super().cannot_act(state) or ("It is staggered, and cannot act." if staggered else "")

    def flaws(self, slug: str) -> int:
        """Return how many times it has this flaw."""
        return int(self.totals["flaws"].get(slug, 0))

    def characteristic(self, state: FfgState, slug: str) -> int:
        """Return a characteristic as it is now, less idle implants and injuries."""
        whole: int = self.totals["characteristics"][slug]
        whole -= sum(row.raises.get(slug, 0) for row in self.idle_implants(state))
        lasting = max(whole - len(state.having(LOST_FOR_GOOD, slug)), min(whole, 1))
        return max(lasting - len(state.having("horrific-injury", slug)), 0)

    def rank(self, state: FfgState, skill: str) -> int:
        """Return its rank in a skill. A minion's comes from how many of its group are standing."""
        lost = sum(row.skills.get(skill, 0) for row in self.idle_implants(state))
        only_implanted = lost and skill in self.result["details"]["implant_skills"]
        if only_implanted and not any(skill in row.skills for row in self.working_implants(state)):
            return 0
        if skill in self.totals["group_skills"]:
            return min(max(state.standing - 1, 0), self.book.constants.top_skill)
        return int(self.totals["skills"].get(skill, 0)) - lost

    def check(self, state: FfgState, skill: str, difficulty: int = 0, boost: int = 0, setback: int = 0) -> PlayCheck:
        """Return the pool for a skill check with its flaws and injuries, before `add_upgrades` applies talents."""
        slug = self.book.skills[skill].characteristic
        score, rank = self.characteristic(state, slug), self.rank(state, skill)
        basis = f"{self.book.characteristics[slug].name} {score} and {f'rank {rank}' if rank else 'no rank'}"
        if skill in self.totals["group_skills"]:
            basis += f", with {state.standing:,} standing"
        check = PlayCheck(score, rank, basis, [], difficulty, 0, boost, setback)
        if not rank:
            self._add_flaws(check)
        self._add_injuries(check, state, skill)
        return check

    def _add_flaws(self, check: PlayCheck) -> None:
        for slug, count in sorted(self.totals["flaws"].items()):
            flaw = self.book.options[slug]
            if flaw.target == "untrained-setback":
                check.change(flaw.name, setback=count * flaw.amount)
            elif flaw.target == "untrained-upgrades":
                check.change(flaw.name, upgrades=count * flaw.amount)

    def _add_injuries(self, check: PlayCheck, state: FfgState, skill: str) -> None:
        characteristic = self.book.skills[skill].characteristic
        for injury in state.active_injuries:
            check.change(injury.name, difficulty=characteristic in injury.harder, setback=injury.setback)
        if state.having("disoriented") and not state.has_active_injury("slightly-dazed"):
            check.change("Disoriented", setback=1)
        if state.has_active_injury("blinded"):
            check.change("Blinded", upgrades=BLIND_UPGRADES + (skill in BY_SIGHT))
        if state.has_active_injury("scattered-senses"):
            check.no_boost = True
            check.reasons.append("Scattered Senses: no Boost dice")


def rating(weapon: Weapon, quality: str) -> int | None:
    """Return the weapon's rating in a quality: None if it lacks the quality, and 0 if that has no rating."""
    return next((each["rating"] or 0 for each in weapon["qualities"] if each["slug"] == quality), None)
