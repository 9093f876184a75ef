"""An android holds its body's and items' figures, where other designs name a slug."""

import pytest

from tests.support.campaigns import Table, newest
from tests.support.forms import text_of

BODY = {"name": "Crab", "cost": 5000, "weight": 100, "payload": 900, "damage": 10, "mounts": 2}


def homebrew(body_cost, claw_cost):
    claw = {"slug": "x-claw", "name": "Claw", "cost": claw_cost, "kg": 2.5}
    return {"homebrew": {"bodies": [BODY | {"slug": "x-crab", "cost": body_cost}], "equipment": [claw]}}


@pytest.fixture
def table(gm):
    table = Table(gm, systems=["android"])
    table.set_rules("android", house_rules=homebrew(5000, 30))
    return table


@pytest.fixture
def droid(table, player):
    return table.build(player, "android", body=BODY, items=[{"name": "Claw", "cost": 30, "weight": 2.5}])


def test_submitting_takes_the_gms_new_prices(table, player, droid):
    table.set_rules("android", house_rules=homebrew(9000, 70))
    table.submit(player, droid)
    assert newest(player, droid)["result"]["totals"]["cost"] == 9070


def test_what_the_campaign_lacks_is_kept_and_flagged(table, player, droid):
    table.set_rules("android", house_rules={})
    text = text_of(table.gm.get(table.submit(player, droid)))
    assert all(f"{name} is homebrew that this campaign does not have" in text for name in ("Crab", "Claw"))


def test_the_gm_sees_that_an_approved_one_would_differ(table, droid, review):
    table.decide(review)
    table.set_rules("android", house_rules=homebrew(9000, 30))
    assert table.gm.get(table.url).context["party"][0].would_differ
