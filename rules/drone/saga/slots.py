"""How many trained skills, feats and talents a droid may have, and what its classes start with."""

from typing import NamedTuple

from rules.drone.saga.character import Character, FeatKey
from rules.drone.saga.design import FeatRow
from rules.drone.saga.rulebook import CharacterClass
from rules.drone.saga.sums import Sum, Term, summed
from rules.edits import Edit
from rules.fields import MAX_ROWS


class Slots(NamedTuple):
    key: str
    noun: str
    used: int
    allowed: Sum
    rule: str


def slots(droid: Character) -> tuple[Slots, Slots, Slots]:
    saga = droid.saga
    return (
        Slots("trained_skills", "trained skill", len(droid.trained), _skill_slots(droid), "skills"),
        Slots("feats", "feat", len(saga.feats) + len(saga.other_feats), _feat_slots(droid), "feats"),
        Slots("talents", "talent", len(saga.talents), _talent_slots(droid), "feats"),
    )


def starting_feats(first: CharacterClass) -> list[FeatKey]:
    """The first class's starting feats, leaving out any that the feat table lacks."""
    return [
        *(("weapon-proficiency", group) for group in first.weapon_groups),
        *(("armor-proficiency", armor_class) for armor_class in first.armor_classes),
        *((slug, None) for slug in first.feats),
    ]


def typed_starting_feats(droid: Character, first: CharacterClass) -> list[str]:
    """A noble's Linguist, which changes no figure and needs a high enough Int."""
    is_granted = first.other_feat and droid.abilities["int"].value >= (first.other_feat_intelligence or 0)
    return [first.other_feat] if is_granted else []


def starting_feat_edits(droid: Character, first: CharacterClass) -> list[Edit]:
    """What gives the droid the starting feats of `first` that it lacks, as far as its lists have room."""
    saga = droid.saga
    typed = {name.strip().casefold() for name in saga.other_feats}
    rows = [FeatRow(feat=slug, choice=choice) for slug, choice in starting_feats(first) if not droid.has(slug, choice)]
    names = [name for name in typed_starting_feats(droid, first) if name.casefold() not in typed]
    if len(saga.feats) + len(rows) > MAX_ROWS or len(saga.other_feats) + len(names) > MAX_ROWS:
        return []
    return [
        *(Edit("append", "design.saga.feats", row) for row in rows),
        *(Edit("append", "design.saga.other_feats", name) for name in names),
    ]


def ability_points(droid: Character) -> int | None:
    """What the typed scores would cost a player's droid. None if one is off the table."""
    costs = {row.score: row.points for row in droid.book.score_costs.values()}
    scores = [score for _, score in droid.saga.abilities]
    return sum(costs[score] for score in scores) if costs.keys() >= set(scores) else None


def ability_increases(droid: Character) -> int:
    """The points that its levels add to its scores, taking its classes in the order of their rows."""
    every, level, points = droid.book.saga_constants.levels_per_increase, 0, 0
    for each, levels in droid.classes:
        points += ((level + levels) // every - level // every) * (2 if each.heroic else 1)
        level += levels
    return points


def _skill_slots(droid: Character) -> Sum:
    by_class = [(first.trained_skills, first.name) for first, _ in droid.classes[:1]]
    own = summed(*by_class, droid.modifier("int"))
    training = sum(row.feat == "skill-training" for row in droid.saga.feats)
    return summed(*own.terms, (max(1 - own.value, 0), "at least 1"), (training, "Skill Training"))


def _feat_slots(droid: Character) -> Sum:
    every = droid.book.saga_constants.levels_per_feat
    terms: list[Term] = [
        (len(starting_feats(first)) + len(typed_starting_feats(droid, first)) + first.picked_feats, "starting feats")
        for first, _ in droid.classes[:1]
    ]
    terms += [(1, "first level"), (droid.level // every, f"level {droid.level:,} ÷ {every}")]
    for place, (each, levels) in enumerate(droid.classes):
        if each.heroic:
            terms += [(levels // 2, f"{each.name} {levels:,} ÷ 2"), (min(place, 1), f"a {each.name} starting feat")]
    return summed(*terms)


def _talent_slots(droid: Character) -> Sum:
    return summed(*(((levels + 1) // 2, f"{each.name} {levels:,}") for each, levels in droid.classes if each.heroic))
