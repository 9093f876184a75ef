import re

import pytest

from tests.support.forms import Tab


@pytest.fixture
def tab(client):
    return Tab(client, "/build/drone/")


def flags(tab):
    return re.findall(r'type="checkbox"[^>]* name="design\.locomotion\.0\.(\w+)"', tab.html)


def test_only_add_ons_that_fit_are_offered_and_a_misfit_has_a_fix(tab):
    tab.type({"design.locomotion.0.climbing_claws": "on"})
    assert flags(tab) == [
        "biped",
        "climbing_claws",
        "jump_servos",
        "magnetic_feet",
        "extra_legs",
        "exclusive",
        "limited",
    ]
    tab.type({"design.locomotion.0.type": "hovering"})
    assert flags(tab) == ["climbing_claws", "exclusive", "limited"]
    tab.press("Take off climbing claws")
    assert (flags(tab), tab.cost) == (["exclusive", "limited"], 3600)


def test_an_empty_speed_follows_the_table_and_steps_from_it(tab):
    assert tab.type({"design.size": "large"}).cost == 10 * 2 * 8**2
    assert tab.press("Lower Speed").cost == 10 * 2 * 7**2
    assert tab.type({"design.locomotion.0.speed": " "}).state["design"]["locomotion"][0]["speed"] is None


def test_the_charts_give_the_price_at_each_speed_and_of_each_type(tab):
    tab.type({"design.size": "small", "design.locomotion.0.biped": "on"})
    assert 'aria-label="1: 80; 2: 320; 3: 720; 4: 1,280"' in tab.html
    assert "Hovering 6 squares (9 m) 100 × 2 × speed² 7,200 cr" in tab.page.text
    assert "Wheeled 6 squares (9 m) 5 × 2 × speed² 360 cr" in tab.page.text


def test_the_saga_preset_sets_house_rules_and_the_budget(tab):
    state = tab.press("Use the preset").state
    assert state["budget"] == 1000
    assert state["house_rules"]["free_parts"] == {"hand": 2, "heuristic-processor": 1}
    tab.type({"design.locomotion.0.biped": "on"}).press("Hand").press("Hand")
    assert (tab.cost, tab.state["design"]["parts"]) == (0, [{"item": "hand", "quantity": 2, "telescopic": False}])
    assert tab.press("Hand").cost == 50


def test_no_sixth_system_is_offered(tab):
    for kind in ("Wheeled", "Tracked", "Hovering"):
        tab.press(kind)
    assert "Add a system" in tab.page.text
    assert "Add a system" not in tab.press("Flying").page.text
