"""A quick start for a campaign's player has scores that a player may have."""

import pytest

from droidforge.generator.randomness import first_droid
from rules.generator.order import Order
from rules.registry import SYSTEMS
from rules.terms.checks import Terms, review_problems

DRONE = SYSTEMS["drone"]


@pytest.mark.slow
@pytest.mark.parametrize("role", DRONE.roles)
def test_every_role_has_a_quick_start_within_a_players_scores(db, role):
    droid = first_droid(Order(DRONE, 1, (role,)), Terms(for_player=True), DRONE.blank())
    assert review_problems(droid.document) == []
