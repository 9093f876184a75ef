"""Level up, the feat picker and "Incomplete". Every score is 10, so no modifier counts."""

import pytest

from rules.registry import SYSTEMS
from tests.support.designs import document_of
from tests.support.forms import Tab, text_of

D20 = SYSTEMS["d20"]


def soldier(client, levels):
    tab = Tab(client, "/build/d20/").load(document_of("d20", professional_levels=0, hero_levels=levels).as_json())
    return tab.press("Soldier")


def result(tab):
    return D20.evaluate(D20.parse(tab.state))


def test_a_level_is_logged_for_nothing_and_asks_for_what_it_brings(client):
    tab = soldier(client, 3)
    before = result(tab)
    tab.open("level-up:class").press("Soldier 4")
    after = result(tab)
    assert (after.cost, after.totals["classes"]) == (before.cost, {"soldier": 4})
    assert after.totals["skill_points_left"] == before.totals["skill_points_left"] + 4
    assert after.choices_left[0] == "1 ability increase"
    tab.press("Wis 10 → 11").send({"command": "add_rank repair"}).send({"command": "add_rank repair"})
    tab.open("level-up:feat").press("Iron Will")
    (level,) = tab.state["design"]["service_log"]
    assert (level["ability"], level["skills"], level["chosen_feats"][0]["feat"]) == ("wis", {"repair": 2}, "iron-will")
    assert "Raise an ability" not in tab.page.text


@pytest.mark.parametrize(("roll", "vitality"), [(None, 15), (1, 11), (10, 20), (50, 20)])
def test_a_vitality_roll_takes_the_place_of_the_average(client, roll, vitality):
    tab = (
        soldier(client, 1)
        .send({"command": "level_up soldier"})
        .type({"design.service_log.0.vitality_roll": roll or ""})
    )
    assert result(tab).totals["vitality"] == vitality
    assert ("so this counts as 10" in tab.page.text) == (roll == 50)


def test_quick_taps_stop_at_the_most_ranks(client):
    tab = soldier(client, 1)
    for _ in range(5):
        tab.send({"command": "add_rank repair"})
    assert tab.state["design"]["skills"] == {"repair": 4}
    assert "Repair has all the ranks" in tab.page.text


def test_a_picker_is_drawn_only_while_open_and_lists_apart_what_cannot_be_taken(client):
    tab = Tab(client, "/build/d20/")
    assert "Weapon Finesse" not in tab.page.text
    now, _, later = tab.open("feat-catalogue:feat").page.text.partition("that it cannot take now")
    assert ("Iron Will" in now, "Weapon Finesse" in now, "Needs base attack +1" in later) == (True, False, True)


def test_incomplete_shows_beside_each_price_only_with_choices_left(db, client):
    plain = Tab(client, "/build/d20/")
    sheet = client.get(f"/d/{plain.type({}).save()}/")
    assert "Incomplete" not in plain.page.text + text_of(sheet) + text_of(client.get("/droids/"))
    tab = soldier(client, 1)
    assert "Incomplete" in tab.page.text
    droid = tab.save()
    for address in (f"/d/{droid}/", "/droids/"):
        assert f'/d/{droid}/edit/#at-level-up">Incomplete' in client.get(address).content.decode()
    client.cookies.clear()
    page = client.get(f"/d/{droid}/").content.decode()
    assert ('href="#choices-left"' in page, 'id="choices-left"' in page, "#at-level-up" in page) == (True, True, False)
