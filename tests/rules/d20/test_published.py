"""Stat blocks that the core book prints."""

import json
from pathlib import Path

import pytest

from rules.registry import SYSTEMS, evaluate, parse
from tests.support.d20 import classed, feats, items

PUBLISHED = json.loads((Path(__file__).parents[2] / "cases" / "published-d20.json").read_bytes())
FIGURES = "initiative defense damage_reduction vitality wounds melee ranged fortitude reflex will reputation"
# The design, its six scores, and the printed FIGURES. A dash stands where the print departs from the book's own
# tables or equipment lists, or gives the figure only with a feat added in.
DROIDS = {
    "R2": (classed(expert=4) | {"size": "small"}, "14 14 14 18 12 11", "2 14 0 0 14 - - 3 3 5 1"),
    "B1": (classed(thug=1) | {"remote_processor": True}, "12 8 8 6 8 6", "-3 - 0 0 8 2 0 1 -1 -1 0"),
    "B2": (classed(soldier=1) | {"equipment": items("light-armor")}, "12 10 10 8 8 6", "0 - 3 10 10 2 - 2 0 -1 0"),
    "J9": (classed(expert=1), "10 12 12 16 10 9", "1 11 0 0 12 0 1 1 1 2 0"),
    "Droideka": (
        classed(thug=12) | {"equipment": items("light-armor", "shield-dr-9", "remote-processor-500-km")},
        "13 13 15 6 8 6",
        "-1 15 3 0 15 13 13 10 5 3 3",
    ),
    "Viper": (classed(scout=2), "10 10 14 10 14 10", "0 - - 16 14 1 1 4 2 4 0"),
    "E522": (
        classed(scout=2, soldier=4) | {"equipment": items("heavy-armor")},
        "18 13 19 11 11 12",
        "1 - 7 - 19 9 6 10 4 3 -",
    ),
}


@pytest.mark.parametrize("case", PUBLISHED, ids=lambda case: case["about"])
def test_a_published_block(case):
    totals = evaluate(parse(case["document"])).totals
    assert {name: totals[name] for name in case["totals"]} == case["totals"]


@pytest.mark.parametrize("name", DROIDS)
def test_a_printed_droid(build, name):
    design, scores, figures = DROIDS[name]
    abilities = dict(zip(("str", "dex", "con", "int", "wis", "cha"), map(int, scores.split()), strict=True))
    printed = {key: int(text) for key, text in zip(FIGURES.split(), figures.split(), strict=True) if text != "-"}
    totals = build(**design, abilities=abilities).totals
    assert {key: totals[key] for key in printed} == printed


def test_the_droidekas_attacks(build):
    design = classed(thug=12) | {"abilities": {"dex": 13}, "chosen_feats": feats("group:heavy")}
    (attack,) = build(**design, weapons=[{"item": "heavy-repeating-blaster", "quantity": 2}]).totals["attacks"]
    assert (attack["full_attack"], attack["damage"], attack["threat"]) == ([13, 8, 3], "4d8", 19)


def test_the_b2s_rifle_takes_its_focus(build):
    chosen = feats("group:blaster-rifles", "armor-proficiency:light", "weapon-focus:blaster-rifle")
    design = classed(soldier=1) | {"chosen_feats": chosen, "equipment": items("light-armor")}
    assert build(**design, weapons=items("blaster-rifle")).totals["attacks"][0]["bonus"] == 2


def test_the_asps_unspent_points_count_as_spent(build):
    totals = build(**classed(expert=1), abilities={"int": 6}, unspent_skill_points=15).totals
    assert (totals["skill_points"], totals["skill_points_left"]) == (16, 1)


def test_every_example_is_a_finished_character():
    for example in SYSTEMS["d20"].examples.values():
        assert [problem.message for problem in example.result.problems] == []
        assert (example.result.totals["skill_points_left"], example.result.totals["feat_slots_left"]) == (0, 0)
