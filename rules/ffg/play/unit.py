"""An FFG droid's pools as they stand in play: with its flaws, its injuries, and what is left of its group."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from rules.ffg.design import MINION
from rules.ffg.play.rolls import Slots
from rules.ffg.play.state import LOST_FOR_GOOD, FfgState
from rules.ffg.pools import Pool, skill_dice, upgraded
from rules.ffg.rulebook import Book
from rules.units.actions import by_name
from rules.units.playable import Playable
from rules.wording import counted

Weapon = Mapping[str, Any]

BLIND_UPGRADES = 2
# Being blind upgrades these once more.
BY_SIGHT = ("perception", "vigilance")


@dataclass
class Check:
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

    def change(self, reason: str, *, difficulty: int = 0, upgrades: int = 0, setback: int = 0) -> None:
        self.difficulty += difficulty
        self.upgrades += upgrades
        self.setback += setback
        changes = [f"{count:+} {die}" for die, count in (("Difficulty", difficulty), ("Setback", setback)) if count]
        changes += [counted(upgrades, "upgrade")] * bool(upgrades)
        if changes:
            self.reasons.append(f"{reason}: {', '.join(changes).replace('-', '−')}")

    @property
    def pool(self) -> Pool:
        good, bad = skill_dice(self.characteristic, self.rank), upgraded(max(self.difficulty, 0), self.upgrades)
        return Pool(*good, 0 if self.no_boost else self.boost, *bad, max(self.setback, 0))

    @property
    def why(self) -> str:
        return "; ".join([self.basis, *self.reasons])


class FfgUnit(Playable[Book, FfgState]):
    state_type = FfgState
    turn_order = Slots
    edition = 2

    @cached_property
    def figures(self) -> dict[str, int]:
        steps = self.totals["group_steps"]
        return {
            "wounds": self.totals["wounds"],
            "soak": self.totals["soak"],
            "strain": self.totals["strain"] or 0,
            "members": (self.members or steps[0]["most"]) if self.forms_groups else 0,
            "volatile": self.flaws("volatile-power-core"),
        }

    @property
    def forms_groups(self) -> bool:
        return bool(self.totals["type"] == MINION)

    @cached_property
    def weapons(self) -> dict[str, Weapon]:
        fists = {"name": "Unarmed", "skill": "brawl", "base_damage": 0, "adds_brawn": True, "critical": None}
        unarmed = {**fists, "range": "Engaged", "qualities": [], "quantity": 1}
        return by_name((row["name"], row) for row in (*self.totals["weapons"], unarmed))

    def flaws(self, slug: str) -> int:
        return int(self.totals["flaws"].get(slug, 0))

    def characteristic(self, state: FfgState, slug: str) -> int:
        whole: int = self.totals["characteristics"][slug]
        lasting = max(whole - len(state.having(LOST_FOR_GOOD, slug)), min(whole, 1))
        return max(lasting - len(state.having("horrific-injury", slug)), 0)

    def rank(self, state: FfgState, skill: str) -> int:
        if skill in self.totals["group_skills"]:
            return min(max(state.standing - 1, 0), self.book.constants.top_skill)
        return int(self.totals["skills"].get(skill, 0))

    def check(self, state: FfgState, skill: str, difficulty: int = 0, boost: int = 0, setback: int = 0) -> Check:
        slug = self.book.skills[skill].characteristic
        score, rank = self.characteristic(state, slug), self.rank(state, skill)
        basis = f"{self.book.characteristics[slug].name} {score} and {f'rank {rank}' if rank else 'no rank'}"
        if skill in self.totals["group_skills"]:
            basis += f", with {state.standing:,} standing"
        check = Check(score, rank, basis, [], difficulty, 0, boost, setback)
        if not rank:
            self._add_flaws(check)
        self._add_injuries(check, state, skill)
        for knack in self.book.knacks.values():
            if skill in knack.skills:
                check.change(knack.name, setback=-min(self.totals["talents"].get(knack.slug, 0), check.setback))
        return check

    def _add_flaws(self, check: Check) -> None:
        for slug, count in sorted(self.totals["flaws"].items()):
            flaw = self.book.options[slug]
            if flaw.target == "untrained-setback":
                check.change(flaw.name, setback=count * flaw.amount)
            elif flaw.target == "untrained-upgrades":
                check.change(flaw.name, upgrades=count * flaw.amount)

    def _add_injuries(self, check: Check, state: FfgState, skill: str) -> None:
        characteristic = self.book.skills[skill].characteristic
        for injury in state.felt:
            check.change(injury.name, difficulty=characteristic in injury.harder, setback=injury.setback)
        if state.having("disoriented") and not state.feels("slightly-dazed"):
            check.change("Disoriented", setback=1)
        if state.feels("blinded"):
            check.change("Blinded", upgrades=BLIND_UPGRADES + (skill in BY_SIGHT))
        if state.feels("scattered-senses"):
            check.no_boost = True
            check.reasons.append("Scattered Senses: no Boost dice")


def rating(weapon: Weapon, quality: str) -> int | None:
    """None if the weapon lacks the quality, and 0 if the quality has no rating."""
    return next((each["rating"] or 0 for each in weapon["qualities"] if each["slug"] == quality), None)
