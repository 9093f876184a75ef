import json
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from droidforge.builder.advice import advise
from droidforge.builder.form.offers import Prices, button_value
from droidforge.builder.games import builder_of
from rules.registry import SYSTEMS
from rules.schema.edits import Edit, edited
from rules.terms.checks import Terms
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


def test_over_budget_the_least_cut_that_is_enough_comes_first():
    # 600 for two levels, 500 for the size, 1,000 for the gun. Fine and Diminutive save more, but need a higher Dex.
    document = document_of("d20", professional_levels=2, custom_items=[{"name": "Gun", "cost": 1000}])
    assert listed(advice_for(document, 1700).priced) == [
        ("One Professional level fewer", -400, True),
        ("Remove Gun", -1000, True),
        ("Make it Tiny", -300, False),
    ]


def test_a_drone_is_slowed_no_more_than_the_budget_needs():
    document = document_of("drone", locomotion=[{"type": "hovering"}])
    assert listed(advice_for(document, 1700).priced) == [
        ("Slow hovering to 4 squares", -2000, True),
        ("Make the hovering system exclusive", -3240, True),
        ("Make the hovering system limited", -3240, True),
        ("Swap hovering for tracked", -2880, True),
    ]


@pytest.mark.parametrize("budget", [100, 3000, 28_000])
def test_a_flyer_is_offered_limited_and_is_told_last_to_stop_flying(budget):
    labels = [each.label for each in advice_for(document_of("drone", locomotion=[{"type": "flying"}]), budget).priced]
    assert "Make the flying system limited" in labels[:3]
    assert not any(label.startswith("Swap") for label in labels[:3])


@pytest.mark.parametrize(
    ("budget", "offered"),
    # The walker costs 360, and a second system 500 more. Flight is 200 × speed², or a tenth of that if limited.
    [
        (30_000, ("A flying system", 29_300)),
        (4100, ("A limited flying system", 3380)),
        (1700, ("A limited flying system, speed 6", 1220)),
        (1600, ("A limited flying system, speed 6", 1220)),
    ],
)
def test_a_walker_is_offered_the_flight_that_it_can_afford(budget, offered):
    assert offered in [(each.label, each.change) for each in advice_for(document_of("drone"), budget).priced]


@pytest.mark.parametrize("bans", [[], ["option:limited"]])
def test_no_flight_is_offered_where_a_faster_one_costs_no_more(bans):
    # By the rules: 200 × speed², a tenth of that if limited, and 500 for a second system.
    flights = [
        (speed, 500 + 200 * speed**2 // share) for speed in range(2, 13, 2) for share in (1, 10)[: 2 - len(bans)]
    ]
    for left in sorted({price + more for _, price in flights for more in (0, 50)}):
        offered = advice_for(document_of("drone"), 360 + left, bans=bans).priced
        (flight,) = (each for each in offered if "flying" in each.label)
        assert (flight.edits[0].value.speed or 12) == max(speed for speed, price in flights if price <= left)


@pytest.mark.parametrize("slug", ADVISED)
def test_whatever_the_prices_no_shield_is_offered_where_a_stronger_one_costs_no_more(slug):
    shields, shown = SYSTEMS[slug].book.shields, 0
    strength = {key: row.rating if slug == "drone" else row.damage_reduction for key, row in shields.items()}
    for seed in range(10):
        prices = {key: Random(f"{seed} {key}").randrange(10**6, 2 * 10**6, 1000) for key in shields}
        document = document_of(slug, {"prices": prices}, size="colossal")
        for each in advice_for(document, 10**9).priced:
            if (key := getattr(each.edits[0].value, "item", None)) in shields:
                shown += 1
                assert strength[key] == max(strength[other] for other in shields if prices[other] <= prices[key])
    assert shown


def test_a_little_over_budget_a_small_part_goes_before_any_large_one():
    items = [{"name": f"Engine {number}", "cost": 10_000} for number in range(8)]
    document = document_of("drone", locomotion=[], custom_items=items, parts=[{"item": "comlink"}])
    assert listed(advice_for(document, 80_250 - 86).priced)[0] == ("Remove Comlink", -250, True)


def test_a_cut_says_what_problem_it_leaves(client):
    document = document_of("d20", professional_levels=2, skills={"repair": 5})
    (cut,) = (each for each in advice_for(document, 800).priced if "level" in each.label)
    assert cut.warnings == ("Repair has 5 ranks; level 1 allows 4.",)
    tab = Tab(client, "/build/d20/").type({"design.professional_levels": "4", "budget": "3,500"})
    assert "Over 4 Professional levels is a lot" in tab.page.text


def test_advice_keeps_to_a_campaigns_bans_and_limits():
    document = document_of("drone", size="huge", locomotion=[{"type": "hovering"}])
    terms = {"bans": ["locomotion:wheeled", "option:exclusive"], "limits": {"smallest": "large"}}
    labels = [each.label for each in advice_for(document, 1, **terms).priced]
    assert labels[0] == "Make the hovering system limited"
    assert "Swap hovering for walking" in labels
    assert not any("exclusive" in label or "wheeled" in label for label in labels)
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
    tab.type({"budget": "1,000"}).press("Make it Tiny")
    assert tab.cost == 800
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
        edits = [Edit(*edit) for edit in json.loads(button_value(each.edits))]
        after = system.evaluate(system.parse(edited(document.as_json(), edits)))
        assert after.cost - before.cost == each.change
        assert (after.cost <= budget) == (each.enough or not advice.over)
        assert after.legal or not before.legal
        were = {problem.message for problem in before.problems}
        if builder_of(system).follows(document, edited(document, each.edits), system.book) is None:
            assert {p.message for p in after.problems if p.severity != "note"} - were == set(each.warnings)
