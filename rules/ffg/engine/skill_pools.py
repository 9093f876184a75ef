"""The dice that a finished droid rolls: for any skill, with any weapon, and as its group falls."""

from dataclasses import replace
from typing import NamedTuple

from rules.ffg.crafting.pools import Pool, skill_dice
from rules.ffg.engine.droid import Droid
from rules.ffg.engine.weapons import DEMANDS, WeaponProfile, listed_profile, weapon_profile
from rules.sums import add_up
from rules.wording import counted

NO_DICE = Pool()


class SkillPool(NamedTuple):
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


def pool_for(droid: Droid, characteristic: str, rank: int) -> SkillPool:
    """Return the dice for a characteristic and a rank. With no rank, flaws may add Setback dice and upgrades."""
    good = skill_dice(droid.stat(characteristic), rank)
    if rank:
        return SkillPool(Pool(*good))
    return SkillPool(Pool(*good, setback=droid.hindrances["untrained-setback"]), droid.hindrances["untrained-upgrades"])


def skill_pool(droid: Droid, skill: str, step: GroupStep | None = None, added: Pool = NO_DICE) -> SkillPool:
    """Return the dice for a skill, with those `added`, and with what its talents always give or remove."""
    rank, book = step.rank if step and skill in droid.skills else droid.rank(skill), droid.book
    pool, upgrades = pool_for(droid, book.skills[skill].characteristic, rank)
    boost, setback = added.boost, pool.setback + added.setback
    for slug, terms in droid.talents.items():
        talent = book.talents[slug]
        if (talent.boost or setback) and talent.applies == "always" and not talent.ranges:
            boost += talent.boost * add_up(terms) * covers(talent.skills, skill)
            if slug in book.knacks and covers(book.knacks[slug].skills, skill):
                setback = max(setback - add_up(terms), 0)
    return SkillPool(Pool(pool.proficiency, pool.ability, boost, 0, added.difficulty, setback), upgrades)


def covers(limited_to: tuple[str, ...], slug: str) -> bool:
    """Return whether a talent limited to these skills or ranges applies to this one. An empty list is no limit."""
    return not limited_to or slug in limited_to


def attack_pool(droid: Droid, weapon: WeaponProfile, step: GroupStep | None = None) -> SkillPool | None:
    return None if weapon.skill is None else skill_pool(droid, weapon.skill, step, quality_dice(droid, weapon))


def quality_dice(droid: Droid, weapon: WeaponProfile) -> Pool:
    """Return the dice that the weapon's qualities add to its skill's."""
    difficulty = sum(short_by(droid, weapon, quality) for quality in DEMANDS)
    return Pool(boost=weapon.rating("accurate"), difficulty=difficulty, setback=weapon.rating("inaccurate"))


def short_by(droid: Droid, weapon: WeaponProfile, quality: str) -> int:
    """Return how far the weapon's Cumbersome or Unwieldy rating is above the characteristic that it asks for."""
    return max(weapon.rating(quality) - droid.stat(DEMANDS[quality]), 0)


def weapon_profiles(droid: Droid) -> list[WeaponProfile]:
    """Return the weapons that it carries, and then any that is built in."""
    book = droid.book
    built_in = [listed_profile(book.weapons[implant.weapon], book) for implant in droid.implants if implant.weapon]
    return [
        *(weapon_profile(weapon, book) for weapon in droid.document.design.weapons),
        *(replace(weapon, name=f"Built-in {weapon.name.lower()}") for weapon in built_in),
    ]


def group_steps(droid: Droid) -> list[GroupStep]:
    """Return a step for each size of a minion group, largest first. All sizes at the top rank share one step."""
    if not droid.is_minion:
        return []
    size, each, steps = droid.document.design.group_size, droid.stat("wounds"), []
    full_rank = droid.book.constants.top_skill + 1
    for standing in range(min(size, full_rank), 0, -1):
        most = size if standing == full_rank else standing
        wounds = (size - most) * each + (most < size), (size - standing + 1) * each
        steps.append(GroupStep(most, standing, droid.group_rank(standing), *wounds))
    return steps
