"""A droid that was bought ready-made, from its bill to its review."""

import json

import pytest

from droidforge.builder.merging import merge
from droidforge.sheets.diff import diff
from rules.registry import SYSTEMS, evaluate, parse
from rules.schema.row_ids import with_ids
from rules.schema.validation import MalformedError
from rules.solver.answers import solve
from rules.solver.space import Wishes
from rules.terms.checks import Terms, check, review_problems
from rules.terms.homebrew import with_house_rules
from tests.support.forms import Tab

PROD, LAMP = {"name": "Prod", "cost": 50}, {"name": "Lamp", "cost": 7}


def bought(slug, design, now=None, price=4500, **more):
    stock = {"model": "R-9", "price": price, "design": design}
    return parse({"system": slug, "design": design if now is None else now, "stock": stock, **more})


def bill(document):
    return [(line.label, line.amount) for line in evaluate(document).ledger if line.adds_to == "cost"]


@pytest.mark.parametrize("slug", SYSTEMS)
def test_the_bill_is_the_stock_price_and_then_the_changes(slug):
    assert bill(bought(slug, {"weapons": [LAMP]})) == [("Stock price", 4500)]
    refitted = bought(slug, {"weapons": [LAMP]}, {"weapons": [PROD]})
    assert bill(refitted) == [("Stock price", 4500), ("Prod", 50), ("Removed: Lamp", 0)]
    assert evaluate(refitted).cost == 4550


def test_with_no_price_it_costs_its_parts_and_says_so():
    result = evaluate(bought("drone", {}, price=None))
    assert result.cost == 360
    assert "It has no stock price, so it costs its parts." in [problem.message for problem in result.problems]


def test_spending_in_play_is_not_counted_twice():
    totals = evaluate(bought("d20", {}, {"service_log": [{"event": "purchase", "custom_item": LAMP}]})).totals
    assert (totals["cost"], totals["spent_in_play"]) == (4500, 7)


def test_giving_rows_their_ids_changes_no_price():
    document = bought("android", {"weapons": [LAMP]}, {"weapons": [PROD]})
    assert evaluate(with_ids(document)).cost == evaluate(document).cost == 4550


def test_a_rule_that_it_broke_as_bought_is_a_note_and_one_broken_since_is_not():
    def loaded(kg):
        return {"custom_items": [{"name": "Anvil", "cost": 1, "kg": kg}]}

    def worst(document):
        return min((each.severity for each in evaluate(document).problems), key=["error", "warning", "note"].index)

    assert worst(parse({"system": "d20", "design": loaded(900)})) == "error"
    assert worst(bought("d20", loaded(900))) == "note"
    assert worst(bought("d20", loaded(900), loaded(950))) == "warning"
    assert worst(bought("d20", loaded(1), loaded(900))) == "error"
    assert "stock:problems" in [problem.key for problem in review_problems(bought("d20", loaded(900)))]


def test_bans_bind_the_present_design_alone():
    def banned(document):
        return bool(check(document, evaluate(document), Terms(bans=["locomotion:flying"])))

    flyer = {"locomotion": [{"type": "flying"}]}
    assert banned(bought("drone", flyer))
    assert not banned(bought("drone", flyer, {}))


def test_homebrew_that_only_the_design_as_bought_uses_is_kept_and_not_flagged():
    homebrew = {"homebrew": {"parts": [{"slug": "x-horn", "name": "Horn", "cost": 30}]}}
    document = with_house_rules(bought("drone", {"parts": [{"item": "x-horn"}]}, {}, house_rules=homebrew), {})
    assert bill(document) == [("Stock price", 4500), ("Removed: Horn", 0)]
    assert not check(document, evaluate(document), Terms(house_rules={}))


def test_the_design_as_bought_is_held_to_the_same_limits():
    with pytest.raises(MalformedError, match=r"stock\.design\.size must be one of"):
        bought("d20", {"size": "vast"}, {})
    with pytest.raises(MalformedError, match=r"^stock\..*30"):
        bought("ffg", {"crafter": {"intellect": 900}}, {})


def test_a_note_taken_off_a_weapon_is_not_kept_in_the_design_as_bought():
    document = bought("d20", {"weapons": [PROD | {"notes": "secret"}]}, {"weapons": [PROD]})
    assert "secret" not in json.dumps(document.as_json())
    assert evaluate(document).cost == 4500


def test_a_diff_shows_the_price_and_a_change_to_the_design_as_bought():
    def changes(*documents):
        return [(each.label, each.after) for each in diff(*((one, evaluate(one)) for one in documents)).choices]

    plain, marked = parse({"system": "d20"}), bought("d20", {})
    assert changes(plain, marked) == [("Bought ready-made", "Yes"), ("Model", "R-9"), ("Stock price", "4,500")]
    assert changes(marked, bought("d20", {"hands": 2}, {})) == [("Design as bought: Hands", "2")]


def test_two_tabs_merge_a_price_with_a_part_and_never_pool_what_was_bought():
    base = bought("d20", {})
    merged = merge(base, bought("d20", {}, price=900), bought("d20", {}, {"weapons": [PROD]})).document
    assert evaluate(merged).cost == 950
    merged = merge(parse({"system": "d20"}), bought("d20", {"weapons": [LAMP]}), bought("d20", {"weapons": [PROD]}))
    assert evaluate(merged.document).cost == 4550


def test_the_solver_answers_with_droids_to_build_and_says_so():
    answer = solve(bought("drone", {}), Wishes(budget=500, maximise="speeds.walking"))
    assert answer.designs
    assert all(each.document.stock is None and each.result.cost <= 500 for each in answer.designs)
    assert "stock price does not apply" in answer.space


@pytest.mark.django_db
@pytest.mark.parametrize("slug", SYSTEMS)
def test_any_droid_can_be_marked_as_bought_changed_and_unmarked(client, slug):
    example = [*SYSTEMS[slug].examples.values()][-1]
    tab = Tab(client, f"/build/{slug}/?example={example.slug}").press("Mark as bought")
    assert tab.cost == example.result.cost
    assert tab.type({"stock.price": "4,500", "stock.model": "R-9"}).cost == 4500
    assert tab.send({"do": json.dumps([["append", "design.weapons", PROD]])}).cost == 4550
    assert tab.press("It was bought as it is now").cost == 4500
    assert "Stock price" in client.get(f"/d/{tab.save()}/").text
    assert tab.press("It was built").cost == example.result.cost + 50
    assert "stock" not in tab.state
