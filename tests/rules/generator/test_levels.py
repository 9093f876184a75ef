"""Droids of a level that was asked for."""

import pytest

from droidforge.generator.randomness import generate, order_from
from rules.generator.order import UnmetError
from rules.registry import SYSTEMS
from rules.schema.validation import MalformedError
from rules.terms.checks import Terms


def batch(system, terms=None, **order):
    return generate(order_from({"system": system, "seed": 1, **order}), terms)


def d20_level(droid):
    design = droid.document.design
    assert sum(row.levels for row in design.class_levels) == design.professional_levels + design.hero_levels
    return design.professional_levels + design.hero_levels


def challenge_level(droid):
    """A heroic level counts in full, and three nonheroic ones count as one."""
    (row,) = droid.document.as_json()["design"]["saga"]["classes"]
    return row["levels"] // 3 if row["class"] == "nonheroic" else row["levels"]


def check(system, level, count):
    droids = batch(system, level=level, count=count)
    assert list(map({"d20": d20_level, "drone": challenge_level}[system], droids)) == [level] * count
    for droid in droids:
        left = [each.message for each in droid.result.problems if not each.message.startswith("No weight is known")]
        # Up to 4 Professional and 2 Hero levels suit a new player. A laborer has only the first kind.
        is_high = system == "d20" and level > (4 if droid.role.slug == "labor" else 6)
        assert [each for each in left if not (is_high and "a lot for a new player" in each)] == []
        assert droid.result.totals.get("challenge_level", level) == level


@pytest.mark.parametrize(
    ("system", "level"), [("d20", 1), ("d20", 5), ("d20", 9), ("drone", 0), ("drone", 4), ("drone", 20)]
)
def test_droids_have_the_level_and_are_legal_and_complete(system, level):
    check(system, level, 3)


@pytest.mark.exhaustive
@pytest.mark.parametrize("system", ["d20", "drone"])
def test_so_does_every_role_across_the_levels(system):
    for level in SYSTEMS[system].level_span[:: 1 if system == "d20" else 3]:
        check(system, level, 10)


def test_high_levels_raise_the_two_best_scores():
    # Level 3 raises nothing, and level 20 has raised two scores five times.
    low, high = (batch("drone", role="soldier", level=level, count=6) for level in (0, 20))
    assert max(score for droid in low for _, score in droid.document.design.saga.abilities) <= 18
    for droid in high:
        first, second, *_ = sorted((score for _, score in droid.document.design.saga.abilities), reverse=True)
        assert first >= 14 + 5 and second >= 10 + 5


@pytest.mark.parametrize(
    ("system", "level", "message"),
    [
        ("d20", 10, "from 1 to 9"),
        ("d20", 0, "from 1 to 9"),
        ("d20", True, "from 1 to 9"),
        ("drone", "3", "from 0 to 20"),
        ("ffg", 1, "have no levels"),
    ],
)
def test_a_level_that_the_game_lacks_is_refused(system, level, message):
    with pytest.raises(MalformedError, match=message):
        batch(system, level=level)


def test_a_role_that_cannot_reach_the_level_says_how_far_it_goes():
    with pytest.raises(UnmetError, match="runs from 1 to 6"):
        batch("d20", role="labor", level=7)


def test_a_cost_and_a_campaigns_limits_still_bind():
    with pytest.raises(UnmetError, match="no guard of level 6 that costs 500 cr or less"):
        batch("d20", role="guard", level=6, max_cost=500)
    with pytest.raises(UnmetError, match="No guard of challenge level 9 can be made under these rules"):
        batch("drone", Terms(limits={"level": 5}), role="guard", level=9)
