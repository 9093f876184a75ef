"""Weapons, armor and homebrew, and the pools that a finished droid rolls."""

import csv
from pathlib import Path

import pytest
from django.utils.text import slugify

from rules.result import Track
from rules.schema.validation import MalformedError
from rules.terms.checks import Terms, check
from rules.terms.homebrew import with_house_rules
from tests.support.ffg import FFG, block, document, errors, group_table, lucky, plan, result, rolled, totals

# The weapon table as the rules print it.
WEAPONS = list(csv.DictReader((Path(__file__).parent / "weapons.txt").read_text().splitlines(), delimiter="|"))
COAT = {"slug": "x-coat", "name": "Lined coat", "cost": 1000, "soak": 1, "defense": 1}
SPY = {
    "talents": [
        {"slug": "x-mimic", "name": "Mimic", "description": "Copies voices."},
        {"slug": "x-mute", "name": "Mute", "ranked": False},
    ],
    "directives": [{"slug": "x-spy", "name": "Spy", "talents": {"x-mimic": 2, "x-mute": 3}}],
}


def test_the_table_holds_no_other_weapon():
    assert list(FFG.book.weapons) == [slugify(row["name"]) for row in WEAPONS]


@pytest.mark.parametrize("row", WEAPONS, ids=lambda row: row["name"])
def test_each_weapon_on_an_untrained_labor_droid(row):
    """It costs 3,500, and has Brawn 3 and Agility 1."""
    design = document(chassis="labor", weapons=[{"item": slugify(row["name"]), "quantity": 2}])
    made, listed = FFG.evaluate(design), FFG.book.weapons[slugify(row["name"])]
    assert made.cost == FFG.cost(design, FFG.book) == 3500 + 2 * int(row["price"].strip(" R").replace(",", ""))
    assert (listed.encumbrance, listed.rarity) == (int(row["encumbrance"]), int(row["rarity"]))
    assert listed.restricted is row["price"].endswith("R")
    close = row["damage"].startswith("+")
    too_heavy = {"Light repeating blaster": 1, "Heavy repeating blaster": 2}.get(row["name"])
    (figure,) = block(made, "Weapons").values()
    assert [cell.text for cell in figure.cells] == [
        row["skill"],
        "3 Ability" if close else f"1 Ability, {too_heavy} Difficulty" if too_heavy else "1 Ability",
        str(int(row["damage"]) + 3 * close),
        row["critical"].replace("none", "–"),
        row["range"],
        row["qualities"] or "–",
    ]
    assert (made.totals["melee_defense"], made.totals["ranged_defense"]) == ("Defensive 1" in row["qualities"], 0)


def test_a_weapon_is_data_in_the_totals():
    made = totals(chassis="advanced-combat", directive="elimination", weapons=[{"item": "vibroknife", "name": "Fang"}])
    assert made["weapons"] == [
        {
            "item": "vibroknife",
            "name": "Fang",
            "quantity": 1,
            "skill": "melee",
            "pool": {"proficiency": 4},
            "automatic": {},
            "damage": 5,
            "base_damage": 1,
            "adds_brawn": True,
            "critical": 2,
            "range": "Engaged",
            "qualities": [
                {"slug": "pierce", "name": "Pierce", "rating": 2},
                {"slug": "vicious", "name": "Vicious", "rating": 1},
            ],
            "notes": "",
        }
    ]


@pytest.mark.parametrize(
    ("typed", "damage"),
    [("7", 7), (" 7 ", 7), ("+2", 5), ("Brawn + 2", 5), ("br+2", 5), ("2 + Brawn", 5), ("Brawn", 3), ("2d6", None)],
)
def test_typed_damage(typed, damage):
    assert totals(chassis="labor", weapons=[{"name": "A", "damage": typed}])["weapons"][0]["damage"] == damage


def test_a_typed_weapon_is_read_as_far_as_it_can_be_and_its_qualities_count():
    typed = {"attack": "ranged: heavy", "range": "far", "notes": "cumbersome 3; Defensive 2, smells of ozone"}
    made = result(weapons=[{"name": "Junk gun", "cost": 40, **typed}])
    assert (made.cost, made.totals["melee_defense"]) == (640, 2)
    assert block(made, "Weapons")["Junk gun"].value == (
        "Ranged (Heavy); pool 1 Ability, 2 Difficulty; Cumbersome 3, Defensive 2, range far, smells of ozone"
    )


def test_the_weapon_implant_is_a_free_light_blaster_pistol():
    made = totals(construction=[plan("modular-hardware:weapon-implant")])
    assert (made["cost"], [(each["item"], each["damage"]) for each in made["weapons"]]) == (
        600,
        [("light-blaster-pistol", 5)],
    )


def test_gear_is_priced_once_and_apart_from_the_materials():
    design = document(
        house_rules={"prices": {"truncheon": 20, "x-coat": 700}, "homebrew": {"equipment": [COAT]}},
        crafter={"talents": {"deft-maker": 1}},
        construction=[rolled(failure=1)],
        weapons=[{"item": "truncheon"}],
        equipment=[{"item": "x-coat"}, {"item": "emergency-repair-patch", "quantity": 4}],
        custom_items=[{"name": "Rope", "cost": 5, "quantity": 3}],
        earlier_work=[{"name": "A wreck", "cost": 9, "hours": 2}],
    )
    made = FFG.evaluate(design)
    assert [line.amount for line in made.ledger if line.adds_to == "cost"] == [9, 300, 300, 20, 700, 100, 15]
    assert (FFG.cost(design, FFG.book), made.totals["hours"], made.totals["soak"]) == (1444, 50, 3)


@pytest.mark.parametrize(
    ("armor", "weapons", "expected"),
    [
        ([], [], (7, 0, 1)),
        ([(1, 1)], [], (8, 1, 1)),
        ([(2, 0), (1, 2)], [], (9, 2, 2)),
        ([(0, 1)], ["vibrosword", "gaffi-stick"], (7, 2, 1)),
    ],
)
def test_only_the_best_soak_and_the_best_defense_count(armor, weapons, expected):
    items = [{"name": "Armor", "cost": 0, "quantity": 2, "soak": soak, "defense": defense} for soak, defense in armor]
    made = totals(chassis="advanced-combat", custom_items=items, weapons=[{"item": slug} for slug in weapons])
    assert (made["soak"], made["melee_defense"], made["ranged_defense"]) == expected


def test_typed_armor_is_marked_and_leaves_the_limit_on_options_alone():
    armor = [{"name": "Shield", "cost": 0, "defense": 3}]
    made = result(custom_items=armor, construction=[plan("narrow-profile", "narrow-profile")])
    assert (made.legal, made.totals["ranged_defense"]) == (True, 3)
    assert [figure.origin for figure in made.headline] == ["rules", "rules", "typed"]


def test_two_flaws_act_on_every_untrained_pool():
    made = result(
        chassis="specialist",
        directive="repair",
        weapons=[{"item": "truncheon"}],
        construction=[lucky("specialized-hardware", "specialized-hardware")],
        programming=[lucky("limited-programming")],
    )
    assert made.totals["pools"]["mechanics"] == {"proficiency": 2}
    assert made.totals["pools"]["medicine"] == {"ability": 2, "setback": 2, "upgrades": 1}
    assert made.totals["weapons"][0]["pool"] == {"ability": 1, "setback": 2, "upgrades": 1}
    assert made.totals["flaws"] == {"specialized-hardware": 2, "limited-programming": 1}
    assert block(made, "Untrained checks")["Cunning"].value == "2 Ability, 2 Setback, difficulty upgraded 1 time"


def test_the_last_minion_standing_is_untrained_and_a_heavy_weapon_has_its_own_row():
    made = result(
        chassis="combat",
        directive="combat",
        group_size=2,
        weapons=[{"item": "missile-tube"}],
        construction=[lucky("specialized-hardware")],
    )
    assert [step["pools"]["gunnery"] for step in made.totals["group_steps"]] == [
        {"proficiency": 1, "ability": 1},
        {"ability": 2, "setback": 1},
    ]
    assert group_table(made)["Missile tube"] == [
        "1 Proficiency, 1 Ability, 1 Difficulty",
        "2 Ability, 1 Difficulty, 1 Setback",
    ]


def test_a_nemesis_has_a_strain_track():
    assert result(chassis="advanced-combat").tracks == (Track("Wounds", 19), Track("Strain", 10))


def test_a_homebrew_talent_can_be_raised_only_if_it_is_ranked():
    def optimized(talent):
        hope = [plan(f"behavioral-optimization:{talent}")]
        return result(house_rules={"homebrew": SPY}, directive="x-spy", programming=hope)

    assert list(block(optimized("x-mimic"), "Talents")) == ["Mimic 3", "Mute"]
    assert "Behavioral Optimization (Mimic)" in block(optimized("x-mimic"), "Build log")["Programming attempt 1"].value
    assert errors(optimized("x-mute")) == ["unranked:behavioral-optimization"]
    assert optimized("x-mute").totals["talents"] == {"x-mimic": 2, "x-mute": 1}


def test_a_homebrew_directive_takes_its_talents_into_a_campaign():
    design = document(house_rules={"homebrew": SPY}, directive="x-spy")
    assert with_house_rules(design, {}) == design


def test_a_price_cannot_name_two_homebrew_rows():
    with pytest.raises(MalformedError, match="used twice"):
        document(
            house_rules={"homebrew": {"equipment": [COAT], "chassis": [{"slug": "x-coat", "name": "A", "cost": 1}]}}
        )


def test_a_campaign_can_ban_a_weapon_or_all_that_are_restricted():
    design = document(weapons=[{"item": "truncheon"}, {"item": "bowcaster"}, {"item": "missile-tube"}])
    terms = Terms(limits={"no_restricted_weapons": True}, bans=["weapons:bowcaster"])
    assert [(problem.key, problem.fix.edits[0].path) for problem in check(design, FFG.evaluate(design), terms)] == [
        ("limit:weapon:missile-tube#1", "design.weapons.2"),
        ("ban:weapons:bowcaster#1", "design.weapons.1"),
    ]
