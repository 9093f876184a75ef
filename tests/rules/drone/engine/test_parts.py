from functools import partial

import pytest

from rules.registry import SYSTEMS, evaluate
from rules.schema.edits import edited
from tests.support.designs import bill, document_of, fields_at_fault, figure, problems, result_of

drone = partial(result_of, "drone", locomotion=[])

BY_SIZE = """probe 2 0.5, instrument 5 1, tool 10 2, claw 20 5, hand 50 5, shield-5 2500 10, shield-10 5000 20,
    shield-15 7500 30, shield-20 10000 40, plasteel-shell 400 2, quadanium-shell 900 3, durasteel-shell 1600 8,
    quadanium-plating 2500 10, durasteel-plating 3600 12, quadanium-battle-armor 4900 7, duranium-plating 6400 16,
    durasteel-battle-armor 9600 8, reinforced-shell 8100 9, duranium-battle-armor 10000 10,
    neutronium-plating 12100 20, stabilized-tool 50 10, hardened-2 1000 100, hardened-3 2500 250, hardened-4 4000 400,
    hardened-5 6250 650"""
FLAT = """heuristic-processor 2000 5, backup-processor 100 0, vocabulator 50 0.5, comlink 250 0.1,
    improved-sensors 200 2.5, darkvision 150 1.5, sensor-booster 200 5, diagnostics 250 4, locked-access 50 0,
    secondary-battery 400 4, scomp-link 100 1, searchlight 100 2, translator-20 200 1, translator-15 500 2,
    translator-10 1000 4, translator-5 2000 8, remote-receiver -500 1, synchronized-fire-circuits 150 1,
    remote-processor-5 1000 0, remote-processor-50 10000 0, remote-processor-500 100000 0,
    remote-processor-5000 1000000 0, restraining-bolt 5 0, droid-caller 10 0.2, compartment 50 0,
    spring-loaded-mechanism 150 3, self-destruct 1200 6"""


def test_every_part_on_a_huge_drone():
    expected = {
        slug: (int(cost) * factor, float(kg) * factor)
        for table, factor in ((BY_SIZE, 5), (FLAT, 1))
        for slug, cost, kg in map(str.split, table.split(","))
    }
    results = {slug: drone(size="huge", parts=[{"item": slug}]) for slug in SYSTEMS["drone"].book.parts}
    assert {slug: (each.ledger[0].amount, each.totals["weight_kg"]) for slug, each in results.items()} == expected
    assert all(each.cost == max(expected[slug][0], 0) for slug, each in results.items())


def test_a_house_price_comes_before_the_cost_factor():
    result = drone({"prices": {"hand": 30}}, size="tiny", parts=[{"item": "hand", "quantity": 2}])
    assert bill(result) == [("Hand × 2", "2 × 30 × 5", 300)]
    assert result.ledger[0].origin == "house"


def test_free_parts_are_counted_across_rows_and_only_if_fitted():
    parts = [{"item": "hand"}, {"item": "hand", "quantity": 3}]
    result = drone({"free_parts": {"hand": 2, "comlink": 1}}, size="small", parts=parts)
    assert [line.amount for line in result.ledger] == [100, 300, -100, -100]
    assert (result.cost, result.totals["list_cost"], result.totals["weight_kg"]) == (200, 400, 40)


def test_homebrew_and_typed_parts_are_told_apart():
    homebrew = [
        {"slug": "x-winch", "name": "Winch", "cost": 70, "kg": 1.5, "by_size": True},
        {"slug": "x-horn", "name": "Horn", "cost": 9},
    ]
    result = drone(
        {"homebrew": {"parts": homebrew}},
        size="large",
        parts=[{"item": "x-winch"}, {"item": "x-horn"}],
        custom_items=[{"name": "Rope", "cost": 5, "kg": 0.1, "quantity": 3}],
    )
    assert [(line.amount, line.origin) for line in result.ledger] == [(140, "house"), (9, "house"), (15, "typed")]
    assert result.totals["weight_kg"] == 3.3


@pytest.mark.parametrize(
    ("shield", "smallest", "too_small"),
    [("shield-10", "small", "tiny"), ("shield-15", "medium", "small"), ("shield-20", "large", "medium")],
)
def test_a_shield_needs_a_large_enough_drone(shield, smallest, too_small):
    assert drone(size=smallest, parts=[{"item": shield}]).legal
    assert problems(drone(size=too_small, parts=[{"item": shield}])) == [("error", "parts.0")]


def test_one_armor_and_one_shield():
    assert drone(parts=[{"item": "plasteel-shell"}, {"item": "shield-5"}]).legal
    assert not drone(parts=[{"item": "shield-5", "quantity": 2}]).legal


def test_the_fix_for_several_armors_keeps_the_newest():
    slugs = ["plasteel-shell", "hand", "durasteel-shell", "duranium-plating"]
    document = document_of("drone", parts=[{"item": slug} for slug in slugs])
    (problem,) = evaluate(document).problems
    mended = edited(document, problem.fix.edits)
    assert [row.item for row in mended.design.parts] == ["hand", "duranium-plating"]
    labels = ("Armor to Reflex", "Max Dex", "Check penalty")
    assert [figure(evaluate(mended), label).value for label in labels] == ["+8", "+2", "−5"]


def test_a_campaigns_limits_and_bans():
    rows = [{"type": "walking", "biped": True}, {"type": "flying"}]
    document = document_of("drone", size="large", locomotion=rows, parts=[{"item": "hand"}])
    limits = {"largest": "medium", "systems": 1, "speed": 8}
    assert fields_at_fault(document, limits=limits) == ["size", "locomotion", "locomotion.1.speed"]
    assert fields_at_fault(document, limits={"largest": "large", "systems": 2, "speed": 12}) == []
    bans = ["locomotion:flying", "option:biped", "parts:hand", "parts:claw"]
    assert fields_at_fault(document, bans=bans) == ["locomotion.0.biped", "locomotion.1.type", "parts.0.item"]
