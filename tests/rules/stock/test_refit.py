"""Refits, against a plain model and worked cases."""

from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.registry import SYSTEMS, parse
from rules.schema.row_ids import with_ids
from tests.support.strategies import documents

PRICES = {"Prod": 50, "Lamp": 7, "Winch": 900, "Gift": 0}
ROWS = st.lists(st.tuples(st.sampled_from(sorted(PRICES)), st.integers(1, 4)), max_size=6)
every_game = pytest.mark.parametrize("system", SYSTEMS.values(), ids=SYSTEMS)


def refit(slug, before, after):
    return SYSTEMS[slug].refit(*(parse({"system": slug, "design": design}) for design in (before, after)))


def figures(slug, before, after):
    found = refit(slug, before, after)
    assert sum(change.amount for change in found.changes) == found.cost
    return found.cost, found.removed_value


def armed(rows):
    return {"weapons": [{"name": name, "cost": PRICES[name], "quantity": quantity} for name, quantity in rows]}


@every_game
@given(ROWS, ROWS)
def test_a_refit_pays_for_what_is_added_and_counts_what_is_taken_out(system, old, new):
    had, has = (Counter(name for name, quantity in rows for _ in range(quantity)) for rows in (old, new))
    worth = tuple(sum(PRICES[name] for name in things.elements()) for things in (has - had, had - has))
    assert figures(system.slug, armed(old), armed(new)) == worth


@every_game
@given(st.data())
def test_any_refit_adds_up_and_a_stock_droid_is_billed_by_it(system, data):
    before, after = (with_ids(data.draw(documents(system))) for _ in range(2))
    found = system.refit(before, after)
    assert sum(change.amount for change in found.changes) == found.cost >= 0
    assert system.refit(after, after).as_json() == {"cost": 0, "removed_value": 0, "changes": []}
    rules = after.as_json()["house_rules"]
    for table, rows in before.as_json()["house_rules"]["homebrew"].items():
        rules["homebrew"][table] += [
            row for row in rows if all(row["slug"] != each["slug"] for each in rules["homebrew"][table])
        ]
    stock = {"price": 4500, "design": before.as_json()["design"]}
    bought = system.parse(after.as_json() | {"house_rules": rules, "stock": stock})
    result = system.evaluate(bought)
    bill = [line for line in result.ledger if line.adds_to == "cost"]
    assert (bill[0].label, bill[0].amount) == ("Stock price", 4500)
    assert sum(line.amount for line in bill) == result.cost == system.price(bought)
    assert len({line.key for line in result.ledger}) == len(result.ledger)
    if not system.play_log:
        assert result.cost == 4500 + found.cost


def test_a_row_that_keeps_its_id_pays_the_difference_and_one_without_is_bought_anew():
    def walker(speed, **row):
        return {"locomotion": [{"type": "walking", "speed": speed, **row}]}

    # Walking costs 10 × speed².
    assert figures("drone", walker(4, id="a"), walker(6, id="a")) == (360 - 160, 0)
    assert figures("drone", walker(6, id="a"), walker(4, id="a")) == (0, 0)
    assert figures("drone", walker(4), walker(6)) == (360, 160)


def test_another_item_in_the_same_row_is_a_swap():
    before, after = ({"locomotion": [{"id": "a", "type": kind, "speed": 4}]} for kind in ("walking", "wheeled"))
    assert figures("drone", before, after) == (5 * 16, 10 * 16)


def test_an_altered_row_may_also_lose_some_of_its_quantity():
    before = {"weapons": [{"id": "a", "name": "Prod", "cost": 50, "quantity": 3}]}
    after = {"weapons": [{"id": "a", "name": "Better prod", "cost": 80, "quantity": 2}]}
    assert figures("android", before, after) == (2 * 30, 50)


def test_what_is_spent_in_play_counts():
    purchase = {"service_log": [{"event": "purchase", "custom_item": {"name": "Lamp", "cost": 70}}]}
    assert figures("d20", {}, purchase) == (70, 0)
    assert figures("d20", purchase, {}) == (0, 70)


def test_the_route_gives_the_changes_and_names_the_side_at_fault(client):
    def post(before, after):
        return client.post("/api/v1/refit", {"before": before, "after": after}, "application/json")

    before, after = ({"system": "d20", "design": armed([(name, 1)])} for name in ("Lamp", "Prod"))
    changes = [{"label": "Removed: Lamp", "amount": 0}, {"label": "Prod", "amount": 50}]
    assert post(before, after).json() == {"cost": 50, "removed_value": 7, "changes": changes}
    for faulty, field in [(None, "after"), ({"system": "ffg"}, "after.system"), (after | {"name": 1}, "after.name")]:
        reply = post(before, faulty)
        assert (reply.status_code, reply.json()["errors"][0]["field"]) == (422, field)


def test_homebrew_that_went_with_its_part_is_still_priced():
    homebrew = {"homebrew": {"parts": [{"slug": "x-horn", "name": "Horn", "cost": 30}]}}
    before = parse({"system": "drone", "house_rules": homebrew, "design": {"parts": [{"item": "x-horn"}]}})
    assert SYSTEMS["drone"].refit(before, parse({"system": "drone"})).removed_value == 30


def work(slug, before, after):
    return [(change.label, change.work.check, change.work.time) for change in refit(slug, before, after).changes]


@pytest.mark.parametrize(
    ("by", "check"), [("shop", None), ("crafter", "Hard (3) Mechanics"), ("itself", "Formidable (5) Mechanics")]
)
def test_fitting_a_cybernetic_has_its_check_and_time(by, check):
    implant = next(row for row in SYSTEMS["ffg"].book.cybernetics.values())
    assert work("ffg", {}, {"cybernetics": [{"item": implant.slug, "by": by}]}) == [(implant.name, check, "6 hours")]


@pytest.mark.parametrize(
    ("design", "dc", "time"),
    [
        ({"locomotion": [{"type": "walking"}, {"type": "wheeled"}]}, 25, "A day"),
        ({"parts": [{"item": "heuristic-processor"}]}, 20, "A day"),
        ({"parts": [{"item": "hand"}]}, 20, "An hour"),
        ({"parts": [{"item": "darkvision"}]}, 15, "An hour"),
        ({"weapons": [{"item": "blaster-pistol"}]}, 15, "10 minutes"),
    ],
)
def test_installing_or_removing_a_saga_part_has_its_check_and_time(design, dc, time):
    for sides in (({}, design), (design, {})):
        [(check, takes)] = [(check, takes) for _, check, takes in work("drone", *sides) if check]
        assert (check.partition(".")[0], takes) == (f"Mechanics DC {dc}", time)


def test_swapping_a_skill_or_feat_is_reprogramming_and_filling_a_slot_is_not():
    def droid(skills, feats):
        return {"saga": {"trained_skills": skills, "other_feats": feats}}

    # A nonheroic droid of the 2nd degree with Wis 10 has Will 10.
    skill, feat = work("drone", droid(["pilot"], ["Hum"]), droid(["mechanics"], ["Buzz"]))
    assert (skill[0], skill[2], feat[2]) == ("Reprogrammed: Mechanics, in place of Pilot", "10 minutes", "30 minutes")
    assert skill[1].startswith("Use Computer DC 10.") and "for 100 cr" in skill[1] and "charges 1,000 cr" in skill[1]
    assert feat[1].startswith("Use Computer DC 10, at −5.") and "charges 10,000 cr" in feat[1]
    assert work("drone", droid([], []), droid(["pilot"], ["Hum"])) == []


@every_game
def test_a_weapon_with_no_price_is_listed_once_and_can_be_sold(system):
    fitted, removed = refit(system.slug, {}, armed([("Gift", 1)])), refit(system.slug, armed([("Gift", 1)]), {})
    assert ([each[:2] for each in fitted.changes], fitted.takes_out) == ([("Gift", 0)], False)
    assert ([each[:2] for each in removed.changes], removed.takes_out) == ([("Removed: Gift", 0)], True)
    before, after = ({"weapons": [{"id": "a", "name": name}]} for name in ("Gift", "Old Faithful"))
    assert not refit(system.slug, before, after).takes_out


def test_a_stock_droids_parts_sell_for_their_share_of_its_price():
    system, remote = SYSTEMS["d20"], {"equipment": [{"item": "remote-processor-5000-km"}]}
    bare, built = (parse({"system": "d20", "design": design}) for design in ({}, remote))
    assert system.resale_value(built, bare) == 1_000_000
    bought = parse(
        {"system": "d20", "design": remote | armed([("Winch", 1)]), "stock": {"price": 5000, "design": remote}}
    )
    # The winch was added later, and keeps its whole worth.
    assert system.resale_value(bought, bare) == 5000 * 1_000_000 // (1_000_000 + system.price(bare)) + 900


@pytest.mark.parametrize(
    ("design", "named"),
    [
        ({"heuristic_processor": True}, "Heuristic processor"),
        ({"easy_maintenance": 1, "heuristic_processor": True}, "Heuristic processor; Easy maintenance"),
        ({"custom_programming": [{"name": name, "points": 1} for name in "ABCDEF"]}, "A; B; C; 3 more"),
    ],
)
def test_a_change_in_d20_points_names_what_they_bought(design, named):
    assert [change.label for change in refit("d20", {}, design).changes] == [f"Characteristics ({named})"]
    stock = SYSTEMS["d20"].evaluate(parse({"system": "d20", "design": design, "stock": {"price": 900, "design": {}}}))
    assert [line.label for line in stock.ledger if line.adds_to == "cost"][1:] == [f"Characteristics ({named})"]
