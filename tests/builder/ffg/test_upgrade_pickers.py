import pytest

from tests.support.forms import Tab

pytestmark = pytest.mark.django_db


def test_a_cybernetic_is_picked_from_a_list_that_is_drawn_only_while_open(client):
    tab = Tab(client, "/build/ffg/")
    assert "Cyberjack</span>" not in tab.html.partition('id="region-cybernetics"')[2].partition('id="region-gear"')[0]
    assert "3,750 cr, rarity 6" not in tab.html
    assert "3,750 cr, rarity 6" in tab.open("cybernetics:buy").html
    tab.press("Cyberjack")
    tab.type({"design.cybernetics.0.by": "crafter"})
    assert (tab.cost, tab.state["design"]["cybernetics"]) == (600 + 3750, [{"item": "cyberjack", "by": "crafter"}])
    assert "Hard Mechanics, 6 hours" in tab.html


def test_a_picked_quality_joins_the_notes_as_they_now_stand(client):
    tab = Tab(client, "/build/ffg/")
    tab.load(tab.state | {"design": {"weapons": [{"name": "Gun", "notes": "Old,"}]}})
    tab.open(f"weapons:{tab.named('design.weapons.0')}")
    tab.press("Accurate")
    tab.press("Knockdown")
    assert tab.state["design"]["weapons"][0]["notes"] == "Old, Accurate 1, Knockdown"


def test_a_talent_is_picked_by_what_it_does(client):
    tab = Tab(client, "/build/ffg/")
    tab.load(tab.state | {"design": {"profile": {}}})
    assert "10 lower a rank" not in tab.html
    assert "10 lower a rank" in tab.open("profile:design.profile.talents").html
    tab.press("Durable")
    assert tab.state["design"]["profile"]["talents"] == {"durable": 1}
