"""The dice that a finished droid rolls: for any skill, with any weapon, and as its group falls."""

from dataclasses import replace
from typing import NamedTuple

from rules.ffg.arms import Arm, arm_of, listed_arm
from rules.ffg.droid import Droid
from rules.ffg.pools import Pool, skill_dice
from rules.wording import counted


class Dice(NamedTuple):
    """The droid's side of a check. The task's difficulty is added later, and upgraded `upgrades` times."""

    pool: Pool
    upgrades: int = 0

    @property
    def words(self) -> str:
        return self.pool.words + (f", difficulty upgraded {counted(self.upgrades, 'time')}" if self.upgrades else "")

    def as_json(self) -> dict[str, int]:
        return self.pool.dice | ({"upgrades": self.upgrades} if self.upgrades else {})


class GroupStep(NamedTuple):
    """A minion group while from `most` down to `standing` of it are up."""

    most: int
    standing: int
    rank: int
    least_wounds: int
    most_wounds: int


def dice_for(droid: Droid, characteristic: str, rank: int) -> Dice:
    """The dice for a skill. With no rank, its flaws may add Setback dice and upgrade the difficulty."""
    good = skill_dice(droid.stat(characteristic), rank)
    if rank:
        return Dice(Pool(*good))
    return Dice(Pool(*good, setback=droid.hindrances["untrained-setback"]), droid.hindrances["untrained-upgrades"])


def skill_check(droid: Droid, skill: str, step: GroupStep | None = None) -> Dice:
    rank = step.rank if step and skill in droid.skills else droid.rank(skill)
    return dice_for(droid, droid.book.skills[skill].characteristic, rank)


def attack(droid: Droid, arm: Arm, step: GroupStep | None = None) -> Dice | None:
    """None for a weapon with no skill."""
    if arm.skill is None:
        return None
    pool, upgrades = skill_check(droid, arm.skill, step)
    return Dice(pool._replace(difficulty=too_heavy_by(droid, arm)), upgrades)


def too_heavy_by(droid: Droid, arm: Arm) -> int:
    return max(arm.rating("cumbersome") - droid.stat("brawn"), 0)


def arms_of(droid: Droid) -> list[Arm]:
    """Those that it carries, and then any that is built in."""
    book = droid.book
    built_in = [listed_arm(book.weapons[implant.weapon], book) for implant in droid.implants if implant.weapon]
    return [
        *(arm_of(weapon, book) for weapon in droid.document.design.weapons),
        *(replace(arm, name=f"Built-in {arm.name.lower()}") for arm in built_in),
    ]


def group_steps(droid: Droid) -> list[GroupStep]:
    """Each size of a minion group while its rank changes. Above that, one step stands for them all."""
    if not droid.is_minion:
        return []
    size, each, steps = droid.document.design.group_size, droid.stat("wounds"), []
    full_rank = droid.book.constants.top_skill + 1
    for standing in range(min(size, full_rank), 0, -1):
        most = size if standing == full_rank else standing
        wounds = (size - most) * each + (most < size), (size - standing + 1) * each
        steps.append(GroupStep(most, standing, droid.group_rank(standing), *wounds))
    return steps
