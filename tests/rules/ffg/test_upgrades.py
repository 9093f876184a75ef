"""The droid here is a nemesis with Brawn 2, Agility 3, Intellect 2, soak 4, 20 wounds and 20 strain.

It has Ranged (Heavy) 1 and Computers 1. Its gun does 7 damage, with critical 5, out to Extreme range.
"""

import json

import pytest

from rules.schema.edits import edited
from rules.terms.checks import Terms, check, review_problems
from tests.support.ffg import FFG, block, document, errors, lucky
from tests.support.table import Table, playable

POOL = {"proficiency": 1, "ability": 2}


def droid(notes="", talents=None, cybernetics=(), frame=None, homebrew=None, **design):
    scores = {"brawn": 2, "agility": 3, "intellect": 2}
    chassis = {"slug": "x-frame", "name": "Frame", "cost": 0, "type": "nemesis", "soak": 4, "wounds": 20}
    orders = {"slug": "x-orders", "name": "Orders", "skills": {"ranged-heavy": 1, "computers": 1}}
    tables = {
        "chassis": [chassis | {"characteristics": scores} | (frame or {})],
        "directives": [orders | {"talents": talents or {}}],
    }
    gun = {"name": "Gun", "attack": "Ranged (Heavy)", "damage": "7", "critical": "5", "range": "Extreme"}
    design = {"weapons": [gun | {"notes": notes}], "cybernetics": [{"item": item} for item in cybernetics]} | design
    return document({"homebrew": tables | (homebrew or {})}, chassis="x-frame", directive="x-orders", **design)


def totals(*args, **options):
    return FFG.evaluate(droid(*args, **options)).totals


def table(*args, **options):
    return Table(playable(droid(*args, **options)))


def shoot(at, **fields):
    return at.do("attack", what="gun", **{"success": 1} | fields)


def offers(event):
    return [tuple(row[key] for key in ("quality", "cost", "times", "damage")) for row in event.offers]


def pool(event):
    return event.rolls[0].formula.partition(" (")[0]


# For 2 successes and 7 advantage: what changes on the sheet, the offers, and a part of the attack's words.
SWEEP = {
    "Accurate 2": ({"pool": POOL | {"boost": 2}}, [], ""),
    "Inaccurate 2": ({"pool": POOL | {"setback": 2}}, [], ""),
    "Cumbersome 4": ({"pool": POOL | {"difficulty": 2}}, [], ""),
    "Unwieldy 4": ({"pool": POOL | {"difficulty": 1}}, [], ""),
    "Superior": ({"damage": 8, "automatic": {"advantage": 1}}, [], "10 damage"),
    "Inferior": ({"damage": 6, "automatic": {"threat": 1}}, [], "8 damage"),
    "Defensive 2": ({"melee_defense": 2}, [], ""),
    "Deflection 2": ({"ranged_defense": 2}, [], ""),
    "Limited Ammo 3": ({}, [], "2 shots left"),
    "Slow-Firing 2": ({}, [], "sits out 2 rounds"),
    "Prepare 2": ({}, [], "2 maneuvers"),
    "Stun Setting": ({}, [], "9 damage"),
    "Stun Damage": ({}, [], "9 strain"),
    "Ion": ({}, [], "9 strain"),
    "Pierce 2": ({}, [], "Pierce 2"),
    "Breach 2": ({}, [], "Breach 2"),
    "Vicious 2": ({}, [], "at +20"),
    "Cortosis": ({}, [], ""),
    "Tractor 2": ({}, [], "difficulty 2"),
    "Auto-fire": ({}, [], ""),
    "Linked 2": ({}, [("linked", 2, 2, 9)], "up to 2 times"),
    "Blast 4": ({}, [("blast", 2, 1, 6)], "doing 6"),
    "Burn 2": ({}, [("burn", 2, 1, 7)], "Burn 2"),
    "Concussive 2": ({}, [("concussive", 2, 1, None)], "Concussive 2"),
    "Disorient 2": ({}, [("disorient", 2, 1, None)], "Disorient 2"),
    "Ensnare 2": ({}, [("ensnare", 2, 1, None)], "Ensnare 2"),
    "Knockdown": ({}, [("knockdown", 2, 1, None)], "prone"),
    "Stun 3": ({}, [("stun", 2, 1, 3)], "Stun 3"),
    "Sunder": ({}, [("sunder", 1, 7, None)], "up to 7 times"),
    "Guided 2": ({}, [], ""),
}


def test_the_sweep_has_every_quality():
    assert {words.rstrip(" 0123456789") for words in SWEEP} == {row.name for row in FFG.book.qualities.values()}


@pytest.mark.parametrize("notes", SWEEP)
@pytest.mark.parametrize("picked", [False, True])
def test_a_quality(notes, picked):
    changes, offered, words = SWEEP[notes]
    # The slugthrower rifle has the gun's figures, and a Cumbersome 2 that stands against any other.
    design = {"weapons": [{"item": "slugthrower-rifle", "name": "Gun", "notes": notes}]} if picked else {}
    changes = {} if picked and "Cumbersome" in notes else changes
    expected = {"pool": POOL, "damage": 7, "automatic": {}, "melee_defense": 0, "ranged_defense": 0} | changes
    figures = totals(notes, **design)
    assert {key: (figures | figures["weapons"][0])[key] for key in expected} == expected

    event = shoot(table(notes, **design), success=2, advantage=7)
    assert offers(event) == offered
    assert words in " ".join(event.words)
    dice = expected["pool"] | {"difficulty": 1 + expected["pool"].get("difficulty", 0)}
    assert set(pool(event).split(", ")) == {f"{count} {die.capitalize()}" for die, count in dice.items()}
    advantage = 7 + expected["automatic"].get("advantage", 0) - expected["automatic"].get("threat", 0)
    assert event.rolls[0].total == f"2 successes, {advantage} advantage"

    on_a_miss = {"Blast 4": [("blast", 3, 1, 4)], "Guided 2": [("guided", 3, 1, None)]}.get(notes, [])
    assert offers(shoot(table(notes, **design), success=0, advantage=7)) == on_a_miss


def test_a_triumph_pays_for_any_one_trigger_and_only_an_attack_has_offers():
    at = table("Auto-fire, Knockdown, Superior")
    event = shoot(at, advantage=1, triumph=1, auto_fire=True, silhouette=5)
    assert offers(event) == [("auto-fire", 2, 2, 10), ("knockdown", 6, 1, None)]
    assert "offers" not in at.do("next_round").public()


@pytest.mark.parametrize(
    "notes",
    ["accurate; PIERCE2", "Accurate (1), Pierce: 2.", "Accurate 1 and Pierce 2", "Accurate 1 Pierce 2\nAccurate 1"],
)
def test_qualities_are_read_as_people_type_them(notes):
    row = totals(notes)["weapons"][0]
    assert ([(each["slug"], each["rating"]) for each in row["qualities"]], row["notes"]) == (
        [("accurate", 1), ("pierce", 2)],
        "",
    )


@pytest.mark.parametrize(
    ("notes", "mended"),
    [
        ("Old, Acurate 2, loud", "Old, Accurate 2, loud"),
        ("knockdwon", "Knockdown"),
        ("Limted ammo 3", "Limited Ammo 3"),
        ("A blaster, blaster, not very accurate, Mark 2, Autofire, sunburned", None),
    ],
)
def test_a_near_miss_gets_a_suggestion(notes, mended):
    typed = droid(notes)
    fixes = [problem.fix for problem in FFG.evaluate(typed).problems if problem.key.startswith("quality:")]
    assert [edited(typed, fix.edits).design.weapons[0].notes for fix in fixes] == ([mended] if mended else [])


@pytest.mark.parametrize(("own", "total"), [(0, 3), (2, 4), (5, 5)])
def test_only_the_best_defensive_rating_counts_up_to_4(own, total):
    weapons = [{"item": "vibrosword"}, {"name": "Shield", "notes": "Defensive 3"}]
    assert totals(weapons=weapons, frame={"melee_defense": own})["melee_defense"] == total


def test_a_slow_firing_weapon_sits_out_its_rounds():
    at = table("Slow-Firing 2")
    shoot(at)
    for _ in range(3):
        assert "not ready" in at.refusal("attack", what="gun", success=1)
        at.do("next_round")
    assert shoot(at).rolls[0].outcome == "Hit"


def test_the_price_of_every_cybernetic():
    prices = {
        10_000: "arm-mod-v arm-mod-vi legs-mod-ii legs-mod-iii brain-implant",
        8_000: "avionics-interface",
        7_500: "cybernetic-eyes implant-armor",
        5_000: "immune-implant",
        4_000: "weapon-implant scanner-limb",
        3_750: "cyberjack",
        2_500: "retinal-tracker",
        1_250: "slicing-uplink",
        1_000: "escape-circuit surge-override",
        650: "multi-tool-hand",
    }
    expected = {slug: price for price, slugs in prices.items() for slug in slugs.split()}
    assert {slug: totals(cybernetics=[slug])["cost"] for slug in FFG.book.cybernetics} == expected
    assert totals(cybernetics=["cyberjack"])["hours"] == totals()["hours"] + 6


def test_the_free_implant_counts_and_an_item_twice_works_once():
    free = {"construction": [lucky("modular-hardware:arm-mod-v")]}
    twice = FFG.evaluate(droid(cybernetics=["arm-mod-v"], **free))
    assert (errors(twice), twice.totals["characteristics"]["brawn"]) == (["cybernetics:twice:arm-mod-v"], 3)
    six = list(FFG.book.cybernetics)[1:7]
    assert errors(FFG.evaluate(droid(cybernetics=six))) == []
    assert errors(FFG.evaluate(droid(cybernetics=six, **free))) == ["cybernetics:cap"]


@pytest.mark.parametrize(("brawn", "expected"), [(5, []), (6, ["cybernetics:limit:brawn"])])
def test_cybernetics_take_a_characteristic_to_7(brawn, expected):
    strong = droid(cybernetics=["arm-mod-v", "legs-mod-ii"], frame={"characteristics": {"brawn": brawn}})
    assert errors(FFG.evaluate(strong)) == expected


@pytest.mark.parametrize(("flaws", "expected"), [(0, [None, 3, 5]), (1, [None, 4, 5]), (3, [None, 5, 5])])
def test_the_difficulty_of_a_fitting(flaws, expected):
    rows = [
        {"item": item, "by": by} for item, by in zip(FFG.book.cybernetics, ("shop", "crafter", "itself"), strict=False)
    ]
    built = [lucky(*["difficult-to-customize"] * flaws)]
    fitted = document(chassis="specialist", cybernetics=rows, construction=built)
    assert [row["difficulty"] for row in FFG.evaluate(fitted).totals["fittings"]] == expected
    assert [problem.field for problem in review_problems(fitted)] == ["cybernetics.1", "cybernetics.2"]


@pytest.mark.parametrize(
    ("cure", "fields"), [("end_encounter", {}), ("repair", {"amount": 1}), ("restart", {"success": 1})]
)
def test_an_ion_hit_stops_cybernetics(cure, fields):
    items = ["arm-mod-v", "implant-armor", "cybernetic-eyes", "weapon-implant", "surge-override"]
    at, pistol = table(cybernetics=items), "built-in-light-blaster-pistol"

    def figures():
        pools = [
            pool(at.do("skill", what=skill, difficulty="simple", success=0)) for skill in ("athletics", "vigilance")
        ]
        return at.facts["Soak"], *pools

    assert figures() == ("6", "3 Ability", "1 Proficiency")
    at.do("damage", amount=8, ion=True)
    assert figures() == ("4", "2 Ability", "1 Ability")
    assert "cybernetics are off" in at.refusal("attack", what=pistol, success=1)
    assert shoot(at).rolls[0].outcome == "Hit"
    at.do("damage", amount=8)
    assert (at.trackers["Wounds"], at.trackers["Strain"]) == (4, 2)
    at.do(cure, **fields)
    assert figures() == ("6", "3 Ability", "1 Proficiency")
    assert at.trackers["Strain"] == (2 + 4 * 2 if cure == "restart" else 2)
    assert at.unit.replay(at.log) == at.state


def test_a_surge_override_has_one_try_an_encounter():
    at = table(cybernetics=["surge-override"])
    at.do("damage", amount=1, ion=True)
    assert pool(at.do("restart", failure=1)) == "1 Ability, 2 Difficulty"
    assert "this encounter" in at.refusal("restart", success=1)


def test_cybernetics_that_change_a_roll():
    items = ["cyberjack", "retinal-tracker", "avionics-interface"]
    assert totals(cybernetics=items)["weapons"][0]["automatic"] == {"advantage": 1}
    at = table(cybernetics=items)
    assert shoot(at).rolls[0].total == "1 success, 1 advantage"
    at.do("switch", what="implant_on:cyberjack", on=True)
    slices = [pool(at.do("skill", what="computers", success=0)) for _ in range(2)]
    assert slices == [f"1 Proficiency, 1 Ability, {dice} Difficulty" for dice in (1, 2)]
    assert at.trackers["Strain"] == 2
    assert pool(at.do("skill", what="piloting-planetary", success=0)).startswith("1 Proficiency, 2 Ability")
    at.do("switch", what="elsewhere:avionics-interface", on=True)
    assert pool(at.do("skill", what="piloting-planetary", success=0)).startswith("3 Ability")


@pytest.mark.parametrize(
    ("reach", "damage"), [("engaged", 10), ("short", 10), ("medium", 8), ("long", 11), ("extreme", 11)]
)
def test_point_blank_and_barrage_add_to_one_hit(reach, damage):
    event = shoot(table("Linked 1", {"point-blank": 2, "barrage": 3}), range=reach, advantage=2)
    assert event.words[0].startswith(f"{damage} damage")
    assert offers(event) == [("linked", 2, 1, 8)]


@pytest.mark.parametrize(
    ("talent", "first", "second", "strain"),
    [
        ("hunter", "2 Boost, 1 Difficulty, 4 Setback", "2 Boost, 1 Difficulty, 4 Setback", 0),
        ("precise-aim", "1 Difficulty, 2 Setback", "1 Difficulty, 4 Setback", 2),
        ("brace", "1 Difficulty, 3 Setback", "1 Difficulty, 4 Setback", 0),
    ],
)
def test_a_talent_is_switched_on(talent, first, second, strain):
    at = table(talents={talent: 2})

    def dice():
        return pool(shoot(at, defense=3, setback=1)).removeprefix("1 Proficiency, 2 Ability, ")

    assert (dice(), at.facts[FFG.book.talents[talent].name]) == ("1 Difficulty, 4 Setback", "2")
    at.do("switch", what=f"talent_on:{talent}", on=True)
    assert (dice(), dice(), at.trackers["Strain"]) == (first, second, strain)
    assert ("at +20" in shoot(at, triumph=1).words[1]) == (talent == "hunter")


def test_plausible_deniability_removes_setback_from_its_skills():
    at = table(talents={"plausible-deniability": 2})
    pools = [pool(at.do("skill", what=skill, setback=3, success=0)) for skill in ("coercion", "deception", "charm")]
    assert [each[-9:] for each in pools] == ["1 Setback", "1 Setback", "3 Setback"]


def test_a_critical_always_fells_a_minion_and_each_soaks_a_blast():
    at = table(talents={"durable": 2, "precise-aim": 1}, frame={"type": "minion", "wounds": 5}, group_size=5)
    assert "A minion cannot" in at.refusal("switch", what="talent_on:precise-aim", on=True)
    for wounds, standing in ((6, "4 of 5"), (11, "3 of 5")):
        at.do("critical")
        assert (at.state["damage"], at.facts["Standing"]) == (wounds, standing)
    at.do("damage", amount=6, caught=9)
    assert at.state["damage"] == 11 + 3 * 2
    assert "Only a minion group" in table().refusal("damage", amount=6, caught=2)


def test_homebrew_has_the_same_effects():
    claw = {"slug": "x-claw", "name": "Claw", "cost": 900, "characteristics": {"agility": 1}, "soak": 2}
    claw |= {"skills": {"ranged-heavy": 1}, "weapon": "vibroknife", "advantage_on": ["ranged-heavy"]}
    knack = {"slug": "x-eye", "name": "Eye", "skills": ["ranged-heavy"], "boost": 1, "damage": 2}
    knack |= {"removes_setback": True, "critical_dealt": 5, "critical_taken": 5}
    made = droid("Inaccurate 3", {"x-eye": 2}, ["x-claw"], homebrew={"cybernetics": [claw], "talents": [knack]})
    result = FFG.evaluate(made)
    gun, knife = result.totals["weapons"]
    assert (result.cost, result.totals["soak"], knife["name"]) == (900, 6, "Built-in vibroknife")
    assert gun["pool"] == {"proficiency": 2, "ability": 2, "boost": 2, "setback": 1}
    assert block(result, "Gear")["Claw"].origin == "house"
    at = Table(playable(made))
    event = shoot(at, advantage=4)
    assert pool(event) == "2 Proficiency, 2 Ability, 2 Boost, 1 Difficulty, 1 Setback"
    assert (event.words[0][:9], event.words[1][-7:]) == ("12 damage", "at +10.")
    assert at.do("critical", faces="50").rolls[0].total == "40"


def test_bans_and_limits_reach_talents_and_every_implant():
    made = droid("", {"durable": 1}, ["slicing-uplink"], construction=[lucky("modular-hardware:cyberjack")])
    bans = ["talents:durable", "talents:hunter", "cybernetics:cyberjack", "cybernetics:slicing-uplink"]
    problems = check(made, FFG.evaluate(made), Terms(bans=bans, limits={"no_restricted_cybernetics": True}))
    assert {problem.key.partition("#")[0]: problem.field for problem in problems} == {
        "limit:cybernetic:slicing-uplink": "cybernetics.0",
        "ban:cybernetics:slicing-uplink": "cybernetics.0.item",
        "ban:cybernetics:cyberjack": "construction.0.spends.0",
        "ban:talents:durable": "directive",
    }


def test_both_tools_get_cybernetics_talents_and_qualities():
    made = droid("Superior, slow firing", {"nobodys-fool": 2}, ["implant-armor"])
    files = {each.slug: json.loads(each.write(made, FFG.evaluate(made), FFG.book)) for each in FFG.exports}
    (site,), items = files["adversaries"], {item["name"]: item["system"] for item in files["foundry"]["items"]}
    assert (site["gear"], site["talents"], site["derived"]["soak"]) == ("Implant armor", ["Nobody's Fool 2"], 5)
    assert site["weapons"][0]["qualities"] == ["Superior", "Slow-Firing 1"]
    assert (items["Implant armor"]["price"], items["Nobody's Fool"]["ranks"]["current"]) == ({"value": 7500}, 2)
    modifiers = items["Gun"]["itemmodifier"][0]["system"]["attributes"].values()
    assert [(each["mod"], each["value"]) for each in modifiers] == [("Add Advantage", "1"), ("damage", "1")]


@pytest.mark.parametrize("cybernetics", [(), ("implant-armor",)])
def test_a_hit_has_one_box_for_ion_whatever_is_fitted(cybernetics):
    """A GM's form for several units takes its fields from just one of them."""
    fields = table(cybernetics=cybernetics).view.hit.fields
    assert [field.name for field in fields if "ion" in field.label.lower()] == ["ion"]
