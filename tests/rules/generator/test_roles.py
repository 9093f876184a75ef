"""What the generator makes, judged by each game's engine."""

import json
from dataclasses import replace

import pytest

from droidforge.generator.randomness import generate, order_from
from rules.generator.order import UnmetError
from rules.generator.rerolls import Reroll
from rules.generator.roles import QUIRKS
from rules.registry import SYSTEMS, evaluate, parse
from rules.terms.checks import Terms, check

ROLES = [(slug, role) for slug, system in SYSTEMS.items() for role in system.roles]
STAR_WARS = ("d20", "ffg", "drone")
# Notes that leave nothing to choose: an unknown weight, and symbols that bought nothing.
HARMLESS = ("No weight is known", "The crafter has", "The GM has")


def batch(system, terms=None, rerolls=(), **order):
    return generate(order_from({"system": system, "seed": 1, **order}), terms, rerolls)


def documents(droids):
    return [droid.document for droid in droids]


def assert_ready(droid):
    reread = parse(json.loads(json.dumps(droid.document.as_json())))
    result = evaluate(reread)
    assert (reread, result.totals) == (droid.document, droid.result.totals)
    assert [each.message for each in result.problems if not each.message.startswith(HARMLESS)] == []
    assert all(each.severity == "note" for each in result.problems)


@pytest.mark.parametrize(("system", "role"), ROLES)
def test_every_role_gives_legal_droids_with_nothing_left_to_choose(system, role):
    for droid in batch(system, role=role, count=4):
        assert_ready(droid)


@pytest.mark.exhaustive
@pytest.mark.parametrize(("system", "role"), ROLES)
def test_so_do_fifty_of_each(system, role):
    droids = batch(system, role=role, count=50, seed=2)
    for droid in droids:
        assert_ready(droid)
    assert len({droid.document.name for droid in droids}) == 50


@pytest.mark.parametrize("system", STAR_WARS)
def test_eight_droids_have_eight_roles_names_and_quirks(system):
    droids = batch(system, count=8)
    quirks = {droid.document.notes.partition(". ")[2] for droid in droids}
    assert len({droid.role.slug for droid in droids}) == len({droid.document.name for droid in droids}) == 8
    assert len(quirks) == 8 and quirks <= {quirk.text for quirk in QUIRKS}


# The least that a first-level droid can have. d20: 4 ranks, +2 and Skill Emphasis. Saga: trained, Skill Focus and +2.
@pytest.mark.parametrize(
    ("role", "d20", "drone", "ffg"),
    [
        ("medic", "treat-injury", "treat-injury", "medicine"),
        ("mechanic", "repair", "mechanics", "mechanics"),
        ("slicer", "computer-use", "use-computer", "computers"),
        ("pilot", "pilot", "pilot", "piloting-space"),
        ("protocol", "diplomacy", "persuasion", "charm"),
    ],
)
def test_a_droid_is_good_at_its_trade(role, d20, drone, ffg):
    assert min(each.result.totals["skills"][d20] for each in batch("d20", role=role, count=5, max_cost=2500)) >= 9
    assert min(each.result.totals["skills"][drone] for each in batch("drone", role=role, count=5)) >= 12
    assert min(each.result.totals["pools"][ffg]["proficiency"] for each in batch("ffg", role=role, count=5)) >= 2


@pytest.mark.parametrize(
    ("system", "size", "least"),
    [
        # 4 ranks and +2 for Intelligence; trained and +2 for Intelligence; ranks.
        ("d20", "Small", {"astrogate": 6, "repair": 6}),
        ("drone", "Small", {"use-computer": 7, "mechanics": 7}),
        ("ffg", "Silhouette 0", {"astrogation": 2, "mechanics": 2}),
    ],
)
def test_an_astromech_is_a_small_domed_cylinder_on_wheels_that_navigates_and_repairs(system, size, least):
    for droid in batch(system, role="astromech", count=3):
        sketch, looks = droid.result.sketch, droid.document.appearance
        assert (sketch.size, sketch.movers, looks.body, looks.head) == (size, ("wheels",), "cylinder", "dome")
        assert all(droid.result.totals["skills"][skill] >= bonus for skill, bonus in least.items())
        assert any("tool" in line.label.lower() for line in droid.result.ledger)


def test_no_d20_droid_is_trained_to_handle_or_ride_animals():
    trained = {skill for droid in batch("d20", count=30) for skill in droid.document.design.skills}
    assert "repair" in trained and trained.isdisjoint({"handle-animal", "ride"})


@pytest.mark.parametrize("role", ["guard", "soldier", "assassin"])
def test_a_fighter_can_use_its_first_weapon(role):
    for droid in batch("d20", role=role, count=6):
        assert droid.result.totals["attacks"][0]["bonus"] >= droid.result.totals["ranged"] > 0
    for droid in batch("ffg", role=role, count=6):
        assert droid.result.totals["weapons"][0]["pool"]["proficiency"] >= 1


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_seed_gives_one_batch_and_a_reroll_changes_one_droid(system):
    first = documents(batch(system, count=3))
    assert documents(batch(system, count=3, seed="1")) == first != documents(batch(system, count=3, seed=2))
    again = documents(batch(system, count=3, rerolls=[Reroll(), Reroll(1)]))
    assert [old == new for old, new in zip(first, again, strict=True)] == [True, False, True]


@pytest.mark.parametrize(
    ("system", "low", "high"),
    [("d20", 3000, 3300), ("ffg", 900, 4000), ("drone", 2000, 2200), ("android", 50000, 52000)],
)
def test_every_cost_is_in_the_range(system, low, high):
    costs = [droid.result.cost for droid in batch(system, count=10, min_cost=low, max_cost=high)]
    assert len(costs) == 10 and low <= min(costs) and max(costs) <= high


@pytest.mark.parametrize("system", SYSTEMS)
@pytest.mark.parametrize(("bound", "value"), [("max_cost", 10), ("min_cost", 10**8)])
def test_the_nearest_cost_can_be_had_with_any_seed(system, bound, value):
    with pytest.raises(UnmetError) as refused:
        batch(system, role="guard", **{bound: value})
    nearest = refused.value.nearest
    assert f"{nearest:,}" in str(refused.value)
    assert [each.result.cost for each in batch(system, role="guard", count=2, seed=9, **{bound: nearest})] == [
        nearest
    ] * 2


def test_the_cheapest_android_is_its_body_and_one_machine_gun():
    with pytest.raises(UnmetError) as refused:
        batch("android", max_cost=40_000)
    assert refused.value.nearest == 35_000 + 6_000


@pytest.mark.parametrize(
    ("system", "terms"),
    [
        ("d20", Terms(4000, {"largest": "medium"}, ["equipment:comlink", "feats:toughness", "weapons:blaster-pistol"])),
        ("drone", Terms(3000, {"smallest": "medium"}, ["locomotion:wheeled", "feats:skill-training"])),
        ("ffg", Terms(6000, {"no_restricted": True}, ["options:reinforced-chassis"])),
        ("android", Terms(60_000, bans=["weapons:lightweight-combat-laser"])),
    ],
)
def test_a_campaigns_terms_are_kept(system, terms):
    droids = batch(system, terms, count=12)
    assert [check(droid.document, droid.result, terms) for droid in droids] == [()] * 12
    assert any(check(droid.document, droid.result, terms) for droid in batch(system, count=12))


def test_a_campaigns_prices_count():
    terms = Terms(house_rules={"prices": {"specialist": 100}})
    assert batch("ffg", terms, role="medic", max_cost=100)[0].result.cost == 100
    with pytest.raises(UnmetError, match=r"No medic can be made under these rules\. Specialist is banned"):
        batch("ffg", replace(terms, bans=["chassis:specialist"]), role="medic")


def test_an_ffg_droid_is_online_and_a_review_flags_its_dice():
    for droid in batch("ffg", count=4):
        flags = SYSTEMS["ffg"].dice.problems(droid.document, {})
        assert droid.result.totals["status"] == "online"
        assert [(flag.severity, "generated dice" in flag.message) for flag in flags] == [("warning", True)] * 2
