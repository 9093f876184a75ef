"""How many trained skills, feats and talents a droid may have, and what its classes start with."""

from typing import NamedTuple

from rules.drone.engine.saga.character import Character, FeatKey, feat_name
from rules.drone.engine.saga.talent_slots import talents_from
from rules.drone.saga.design import FeatRow
from rules.drone.saga.rulebook import CharacterClass
from rules.fields import MAX_ROWS
from rules.schema.edits import Edit
from rules.sums import Sum, Term


class Slots(NamedTuple):
    """How many trained skills, feats or talents a droid has, and how many it may have."""

    key: str
    noun: str
    used: int
    allowed: Sum
    rule: str


def slots(droid: Character) -> tuple[Slots, Slots, Slots]:
    """Return its slots for trained skills, for feats and for talents, in that order."""
    saga = droid.saga
    talents = (
        Term(f"{each.name} {levels:,}", talents_from(each, levels)) for each, levels in droid.classes if each.heroic
    )
    return (
        Slots("trained_skills", "trained skill", len(droid.trained), _skill_slots(droid), "skills"),
        Slots("feats", "feat", len(saga.feats) + len(saga.other_feats), _feat_slots(droid), "feats"),
        Slots("talents", "talent", len(saga.picked_talents) + len(saga.talents), Sum(*talents), "talents"),
    )


def open_slots(droid: Character) -> dict[str, int]:
    """Return how many trained skills, feats and talents it has still to choose."""
    return {each.key: max(each.allowed.value - each.used, 0) for each in slots(droid)}


def starting_feats(first: CharacterClass) -> list[FeatKey]:
    return [
        *(("weapon-proficiency", group) for group in first.weapon_groups),
        *(("armor-proficiency", armor_class) for armor_class in first.armor_classes),
        *((slug, None) for slug in first.feats),
    ]


def granted_feats(droid: Character, first: CharacterClass) -> list[FeatKey]:
    """Return the starting feats that its scores allow: a noble has Linguist only if its Int is high enough."""
    return [
        key
        for key in starting_feats(first)
        if all(droid.abilities[slug].value >= score for slug, score in droid.book.feats[key[0]].scores_needed.items())
    ]


def lacked_starting_feats(droid: Character, first: CharacterClass) -> list[FeatKey]:
    """Return the starting feats that it has yet to take. Linguist changes no figure, so its typed name will do."""
    lacked = [key for key in granted_feats(droid, first) if not droid.has(*key)]
    return [key for key in lacked if key[0] != "linguist" or not droid.has_typed(feat_name(key, droid.book))]


def starting_feat_edits(droid: Character, first: CharacterClass) -> list[Edit]:
    """Return the edits that add the starting feats of `first` that it lacks, or none if its list is full."""
    rows = [FeatRow(feat=slug, choice=choice) for slug, choice in lacked_starting_feats(droid, first)]
    if len(droid.saga.feats) + len(rows) > MAX_ROWS:
        return []
    return [Edit("append", "design.saga.feats", row) for row in rows]


def ability_points(droid: Character) -> int | None:
    """Return what the typed scores would cost a player's droid, or None if one is off the table."""
    costs = {row.score: row.points for row in droid.book.score_costs.values()}
    scores = [score for _, score in droid.saga.abilities]
    return sum(costs[score] for score in scores) if costs.keys() >= set(scores) else None


def ability_increases(droid: Character) -> int:
    """Count the most points that its levels can add to its scores.

    A design says which class came first, but not the order of later levels, so any of those may raise scores.
    """
    raising_levels = droid.level // droid.book.saga_constants.levels_per_increase
    later_heroic_levels = droid.heroic_level - sum(first.heroic for first, _ in droid.classes[:1])
    # Each gives one point, and a heroic one gives a second.
    return raising_levels + min(raising_levels, later_heroic_levels)


def increases_at_a_level(taken: CharacterClass) -> int:
    """Count the abilities that rise at a level which raises any, taken in this class."""
    return 2 if taken.heroic else 1


def _skill_slots(droid: Character) -> Sum:
    by_class = [Term(first.name, first.trained_skills) for first, _ in droid.classes[:1]]
    own = Sum(*by_class, droid.modifier("int"))
    training = sum(row.feat == "skill-training" for row in droid.saga.feats)
    return Sum(*own.terms, Term("at least 1", max(1 - own.value, 0)), Term("Skill Training", training))


def _feat_slots(droid: Character) -> Sum:
    every = droid.book.saga_constants.levels_per_feat
    terms = []
    for first, _ in droid.classes[:1]:
        starting = len(granted_feats(droid, first)) + first.picked_feats
        terms.append(Term("starting feats", starting))
    terms += [Term("first level", 1), Term(f"level {droid.level:,} ÷ {every}", droid.level // every)]
    for place, (each, levels) in enumerate(droid.classes):
        if each.heroic and not each.prestige:
            terms.append(Term(f"{each.name} {levels:,} ÷ 2", levels // 2))
            terms.append(Term(f"a {each.name} starting feat", min(place, 1)))
    return Sum(*terms)
