"""What parts do for a whole droid, and the parts with rules of their own."""

from dataclasses import replace
from functools import partial

import pytest

from rules.drone import engine
from rules.registry import SYSTEMS
from tests.support.designs import bill, document_of, figure, result_of
from tests.support.saga import changes, droid, faults, totals

drone = partial(result_of, "drone", locomotion=[])
ARMOR = """plasteel-shell 2 5, quadanium-shell 3 4, durasteel-shell 4 4, quadanium-plating 5 3, durasteel-plating 6 3,
    quadanium-battle-armor 7 3, duranium-plating 8 2, durasteel-battle-armor 8 3, reinforced-shell 9 3,
    duranium-battle-armor 10 2, neutronium-plating 11 1"""


def test_each_part_moves_its_own_figures_and_no_other():
    # A Large droid with Dex 22, proficient in all armor.
    feats = [f"armor-proficiency:{each}" for each in ("light", "medium", "heavy")]
    fitted = partial(totals, feats=feats, size="large", abilities={"dex": 24})
    expected = {
        "improved-sensors": {"perception": 2},
        "remote-receiver": {"dex": -2, **dict.fromkeys(("reflex", "grapple", "initiative", "acrobatics"), -1)},
        **{f"shield-{rating}": {"shield_rating": rating} for rating in (5, 10, 15, 20)},
        **{f"hardened-{n}": {"hit_points": 10 * (n - 1), "threshold": 5 * (n - 1)} for n in (2, 3, 4, 5)},
    }
    for slug, bonus, max_dex in map(str.split, ARMOR.split(",")):
        expected[slug] = {"reflex": int(bonus) + int(max_dex) - 6, "flat_footed": int(bonus)}
    for slug in SYSTEMS["drone"].book.parts:
        moved = changes(fitted(), fitted(parts=[slug]))
        priced = ("cost", "list_cost", "weight_kg")
        assert {key: by for key, by in moved.items() if key not in priced} == expected.get(slug, {}), slug


def test_a_second_sensor_package_adds_nothing():
    assert totals(parts=[{"item": "improved-sensors", "quantity": 2}, "improved-sensors"])["perception"] == 2


def test_a_receivers_refund_never_takes_the_cost_below_0():
    parts = [{"item": "remote-receiver"}]
    assert [line.amount for line in result_of("drone", parts=parts).ledger] == [360, -500, 140]
    assert (drone(parts=parts).cost, drone(parts=parts).totals["list_cost"]) == (0, 0)
    armed = partial(result_of, "drone", parts=parts, weapons=[{"item": "blaster-carbine"}])
    assert armed().cost == armed({"free_parts": {"remote-receiver": 1}}).cost == 760


@pytest.mark.parametrize(
    ("size", "highest", "dice", "burst"),
    [
        ("tiny", 24, None, None),
        ("small", 24, "4d6", 2),
        ("medium", 36, "6d6", 2),
        ("large", 48, "8d6", 4),
        ("huge", 60, "10d6", 4),
        ("colossal", 120, "20d6", 10),
    ],
)
def test_a_self_destruct_goes_by_its_dice(size, highest, dice, burst):
    ours = totals(size=size, locomotion=[], parts=["self-destruct"])
    assert (ours["cost"], ours["weight_kg"]) == (20 * highest, highest / 10)
    assert ours["self_destruct"] == (dice and {"bonus": 5, "damage": dice, "burst_squares": burst})


def test_a_telescopic_appendage_doubles_price_and_weight_even_if_the_plain_one_is_free():
    result = drone({"free_parts": {"hand": 1}}, size="small", parts=[{"item": "hand", "telescopic": True}])
    assert bill(result) == [("Telescopic hand", "1 × 50 × 2 × 2", 200), ("Free: Hand", "1 × 50 × 2", -100)]
    assert result.totals["weight_kg"] == 20
    comlink = drone(parts=[{"item": "comlink", "telescopic": True}])
    assert (comlink.cost, faults(comlink)) == (250, [("warning", "telescopic:comlink")])


def test_extra_legs_are_one_more_doubling_and_carry_more():
    legs = [{"type": "walking", "extra_legs": True, "magnetic_feet": True}]
    costs = [drone(rules, locomotion=legs).cost for rules in ({}, {"doublings": "add"}, {"free_locomotion": True})]
    assert costs == [360 * 4, 360 * 3, 360 * 3]
    assert totals(locomotion=legs)["loads_kg"] == {"heavy": 37.5, "straining": 75, "limit": 150}
    for row in ({"type": "walking", "biped": True}, {"type": "wheeled"}):
        assert not drone(locomotion=[row | {"extra_legs": True}]).legal


@pytest.mark.parametrize(
    ("size", "most"), [("tiny", 0), ("small", 5), ("medium", 10), ("large", 20), ("huge", 50), ("gargantuan", 500)]
)
def test_compartments_are_limited_across_rows(size, most):
    rows = [{"item": "compartment", "quantity": most}] if most else []
    assert drone(size=size, parts=rows).legal
    assert faults(drone(size=size, parts=[*rows, {"item": "compartment"}])) == [("error", "compartments")]


@pytest.mark.parametrize(
    ("size", "parts", "expected"),
    [
        ("medium", ["remote-receiver", "heuristic-processor"], [("error", "one:processor")]),
        ("medium", ["hardened-2"], [("error", "size:hardened-2")]),
        ("large", ["hardened-2", "hardened-3"], [("error", "one:hardening")]),
        ("medium", ["backup-processor"], [("warning", "needs:backup-processor")]),
        ("medium", ["synchronized-fire-circuits"], [("warning", "needs:synchronized-fire-circuits")]),
        ("medium", ["remote-receiver", "backup-processor", "synchronized-fire-circuits"], []),
        ("huge", ["spring-loaded-mechanism"], [("warning", "size:spring-loaded-mechanism")]),
        ("large", ["spring-loaded-mechanism", "hardened-5"], []),
    ],
)
def test_parts_that_do_not_go_together(size, parts, expected):
    assert faults(droid(size=size, parts=parts)) == expected


def test_a_backup_processor_alone_is_no_problem_without_a_character():
    assert drone(parts=[{"item": "backup-processor"}]).problems == ()


@pytest.mark.parametrize(
    ("size", "kg"), [("fine", 0.8), ("diminutive", 1.6), ("tiny", 3.2), ("small", 8), ("medium", 8), ("huge", 40)]
)
def test_the_house_rule_divides_weights_below_medium(size, kg):
    assert drone({"small_weights": "divided"}, size=size, parts=[{"item": "durasteel-shell"}]).totals["weight_kg"] == kg


def test_the_weights_formula_shows_quantity_and_factor():
    design = {
        "size": "tiny",
        "locomotion": [{"type": "walking", "jump_servos": True}],
        "stabilizers": True,
        "parts": [{"item": "hand", "quantity": 2}, {"item": "comlink"}],
    }
    printed, divided = (
        figure(drone({"small_weights": rule}, **design), "Fittings weigh") for rule in ("printed", "divided")
    )
    assert printed.formula == "2 × 5 (Jump servos) + 4 × 5 (Gyroscopic stabilizers) + 2 × 5 × 5 (Hand) + 0.1 (Comlink)"
    assert (printed.value, printed.rule, divided.value) == ("80.1 kg", "weight", "6.5 kg")


def test_the_biped_factor_is_the_tables():
    book = SYSTEMS["drone"].book
    book = replace(book, add_ons={**book.add_ons, "biped": replace(book.add_ons["biped"], factor=3)})
    biped = [{"type": "walking", "biped": True}]
    document = document_of("drone", locomotion=biped)
    assert engine.cost(document, book) == engine.evaluate(document, book).cost == 360 * 3
    assert engine.cost(document_of("drone", {"biped_factor": 1}, locomotion=biped), book) == 360
