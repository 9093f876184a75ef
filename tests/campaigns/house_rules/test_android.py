"""Listed weapons and a group's chart, under a campaign's rules."""

import pytest

from tests.support.campaigns import Table, edit, newest
from tests.support.forms import text_of


def chart(speed):
    return {"homebrew": {"performance": [{"slug": "x-any", "name": "Any load", "up_to": 800, "speed": speed}]}}


@pytest.fixture
def table(gm):
    return Table(gm, systems=["android"])


def test_a_review_flags_a_ban_and_a_figure_typed_over_the_list(table, player):
    table.set_rules("android", bans={"weapons": ["weapons:chain-gun"]})
    droid = table.build(player, "android", items=[{"item": "chain-gun"}, {"item": "combat-laser", "damage": 9}])
    text = text_of(table.gm.get(table.submit(player, droid)))
    assert "Chain gun is banned" in text
    assert "Typed by hand, under Weapons: Combat laser: range 20, accuracy +2, damage +9" in text


def test_history_names_a_swapped_weapon_and_a_typed_one(table, player):
    droid = table.build(player, "android", items=[{"item": "chain-gun"}])
    edit(player, droid, {"items": [{"item": "combat-laser", "facing": "rear"}, {"name": "Lamp", "cost": 40}]})
    text = text_of(player.get(f"/d/{droid}/history/"))
    assert all(words in text for words in ("Chain gun", "Combat laser (weapon, facing Rear)", "Lamp (price $40)"))


def test_the_campaigns_chart_sets_the_speed_and_an_approved_android_keeps_its_own(table, player):
    table.set_rules("android", house_rules=chart(12))
    droid = table.build(player, "android", speed=30)
    table.decide(table.submit(player, droid))
    table.set_rules("android", house_rules=chart(4))
    edit(player, droid, name="Porter")
    assert newest(player, droid)["result"]["totals"]["speed"] == 12
