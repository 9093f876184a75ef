import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from droidforge.builder.advice import advise
from droidforge.builder.games import builder_of
from droidforge.builder.offers import Prices
from rules.edits import Edit, edited
from rules.registry import SYSTEMS
from rules.terms import Terms
from tests.support.designs import document_of
from tests.support.forms import Tab
from tests.support.strategies import documents

ADVISED = {slug: system for slug, system in SYSTEMS.items() if builder_of(system).advisor}


def advice_for(document, budget, **terms):
    system = SYSTEMS[document.system]
    result = system.evaluate(document)
    return advise(builder_of(system).advisor, Prices(system, document, result.cost), result, Terms(budget, **terms))


def listed(suggestions):
    return [(each.label, each.change, each.enough) for each in suggestions]


def test_over_budget_the_greatest_legal_savings_come_first():
    # 600 for two levels, 500 for the size, 1,000 for the gun. Fine and Diminutive save more, but need a higher Dex.
    document = document_of("d20", professional_levels=2, custom_items=[{"name": "Gun", "cost": 1000}])
    assert listed(advice_for(document, 1700).priced) == [
        ("Remove Gun", -1000, True),
        ("One Professional level fewer", -400, True),
        ("Make it Tiny", -300, False),
    ]


def test_a_drone_is_slowed_no_more_than_the_budget_needs():
    document = document_of("drone", locomotion=[{"type": "hovering"}])
    assert listed(advice_for(document, 1700).priced) == [
        ("Swap hovering for wheeled", -3280, True),
        ("Make the hovering system exclusive", -3240, True),
        ("Slow hovering to 4 squares", -2000, True),
    ]


def test_advice_keeps_to_a_campaigns_bans_and_limits():
    document = document_of("drone", size="huge", locomotion=[{"type": "hovering"}])
    terms = {"bans": ["locomotion:wheeled", "option:exclusive"], "limits": {"smallest": "large"}}
    labels = [each.label for each in advice_for(document, 1, **terms).priced]
    assert labels[:2] == ["Make the hovering system limited", "Swap hovering for walking"]
    assert "Make it Large" in labels


def test_the_dearest_row_is_found_however_long_the_list():
    items = [{"name": f"Item {cost}", "cost": cost} for cost in range(200)]
    advice = advice_for(document_of("drone", locomotion=[], custom_items=items), 0)
    assert [each.change for each in advice.priced] == [-199, -198, -197, -196, -195]


def test_an_even_score_goes_up_free_unless_it_is_at_the_top_of_its_range():
    abilities = {"str": 18, "dex": 11, "con": 12, "int": 11, "wis": 11, "cha": 11}
    advice = advice_for(document_of("d20", abilities=abilities), 2700)
    assert (listed(advice.free), advice.priced, advice.spare) == ([("Con to 13", 0, False)], (), "")


def test_room_below_zero_points_is_free():
    advice = advice_for(document_of("d20", speed=8), 700)
    assert "1 point below zero" in advice.spare
    assert "Speed to 10 m" in [each.label for each in advice.free]
    assert "Heuristic processor" not in [each.label for each in advice.free]


def test_parts_that_a_house_rule_gives_are_listed_as_free_until_taken():
    house_rules = {"free_parts": {"hand": 2, "comlink": 1}}
    advice = advice_for(document_of("drone", house_rules, parts=[{"item": "hand"}, {"item": "comlink"}]), 360)
    assert listed(advice.free) == [("Hand", 0, False)]


def test_nothing_is_suggested_past_a_documents_limits():
    document = document_of("drone", parts=[{"item": "probe", "quantity": 1000}] * 200)
    labels = {each.label for each in advice_for(document, 10**6).priced}
    assert labels
    assert not labels & {part.name for part in SYSTEMS["drone"].book.parts.values()}


def test_a_click_applies_a_suggestion_and_no_budget_means_no_advice(client):
    tab = Tab(client, "/build/drone/").type({"design.size": "huge"})
    assert "Ways to save" not in tab.page.text
    tab.type({"budget": "1,000"}).press("Make it Small")
    assert tab.cost == 320
    assert "What the rest would buy" in tab.page.text


@pytest.mark.parametrize("system", ADVISED.values(), ids=ADVISED)
@given(st.data())
def test_every_suggestion_does_what_it_says(system, data):
    document = data.draw(documents(system) | st.sampled_from([each.document for each in system.examples.values()]))
    before = system.evaluate(document)
    budget = max(before.cost + data.draw(st.integers(-5000, 5000)), 0)
    advice = advice_for(document, budget)
    assert advice.over == (before.cost > budget)
    for each in (*advice.priced, *advice.free):
        edits = [Edit(*edit) for edit in json.loads(each.button)]
        after = system.evaluate(system.parse(edited(document.as_json(), edits)))
        assert after.cost - before.cost == each.change
        assert (after.cost <= budget) == (each.enough or not advice.over)
        assert after.legal or not before.legal
