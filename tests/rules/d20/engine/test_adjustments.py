"""The default droid is Medium, with 10 in every ability and no class: Defense 10, 10 wounds, and a 1d6 blow."""

import pytest

from rules.d20.design import ADJUSTABLE
from rules.registry import SYSTEMS, parse
from tests.support.table import Table

D20 = SYSTEMS["d20"]
TOTALS = [name for name in ADJUSTABLE if name not in ("skill", "attack", "damage", "threat")]
RIFLE = {
    "weapons": [{"item": "blaster-rifle"}],
    "chosen_feats": [{"feat": "weapon-group-proficiency", "choice": "blaster-rifles"}],
}


def row(figure, amount, **keys):
    return {"figure": figure, "amount": amount, "reason": "As printed", **keys}


def shown(result, label):
    return next(figure for block in result.stat_block for figure in block.figures if figure.label == label)


@pytest.mark.parametrize("name", TOTALS)
def test_an_adjustment_moves_its_total_for_free_and_is_named_in_the_formula(build, name):
    plain, result = build(), build(adjustments=[row(name, 2)])
    assert (result.totals[name], result.cost) == (plain.totals[name] + 2, plain.cost)
    figure = shown(result, ADJUSTABLE[name])
    assert figure.origin == "typed"
    assert "As printed +2" in figure.formula


def test_an_adjusted_figure_still_follows_the_design(build):
    assert build(adjustments=[row("defense", -1)], abilities={"dex": 16}).totals["defense"] == 12


def test_attacks_follow_base_attack_then_ranged_then_their_own(build):
    rows = [row("base_attack", 6), row("ranged", 1), row("attack", 2, of="blaster RIFLE")]
    totals = build(adjustments=rows, **RIFLE).totals
    assert (totals["attacks"][0]["full_attack"], totals["unarmed_attack"]["full_attack"]) == ([9, 4], [6, 1])


def test_damage_takes_other_dice_and_keeps_str(build):
    rows = [row("damage", 1, of="Unarmed", dice="1d4"), row("threat", 1, of="Unarmed")]
    blow = build(adjustments=rows, abilities={"str": 14}).totals["unarmed_attack"]
    assert (blow["damage"], blow["threat"]) == ("1d4+3", 19)


def test_a_speciality_is_adjusted_apart_from_its_fellows(build):
    specialities = [{"skill": "knowledge", "name": name, "ranks": 2} for name in ("law", "art")]
    totals = build(specialities=specialities, adjustments=[row("skill", 3, of="Knowledge (art)")]).totals
    assert [each["bonus"] for each in totals["specialities"]] == [2, 5]


def test_an_adjustment_that_names_nothing_says_so(build):
    problems = build(adjustments=[row("attack", 1, of="Bowcaster")]).problems
    assert [each.field for each in problems if each.key.startswith("adjustment")] == ["adjustments.0.of"]


def test_removing_armor_leaves_no_negative_dr(build):
    assert build(adjustments=[row("damage_reduction", -1)]).totals["damage_reduction"] == 0


def test_a_wipe_ends_an_adjustment_to_vitality(build):
    design = {"hero_levels": 1, "adjustments": [row("vitality", 4)]}
    assert build(**design).totals["vitality"] == 4
    assert build(**design, service_log=[{"event": "wipe"}]).totals["vitality"] == 0


def test_a_typed_weapon_with_a_use_takes_the_droids_bonus(build):
    weapons = [{"name": "Saw", "use": "melee"}, {"name": "Dart", "use": "ranged"}]
    attacks = build(weapons=weapons, abilities={"str": 14, "dex": 8}).totals["attacks"]
    assert [each["bonus"] for each in attacks] == [2, -1]


def test_a_review_lists_each_adjustment():
    document = parse({"system": "d20", "design": {"adjustments": [row("will", 1), row("skill", -2, of="Spot")]}})
    assert [each.message for each in D20.review_problems(document, D20.book)] == [
        "Typed by hand: Will +1: As printed.",
        "Typed by hand: Skill (Spot) −2: As printed.",
    ]


def test_play_offers_adjusted_and_typed_damage_as_on_the_sheet():
    table = Table.of(
        "d20",
        abilities={"str": 14},
        weapons=[{"name": "Welder", "use": "melee", "damage": "2d6"}],
        adjustments=[row("damage", 3, of="Unarmed", dice="1d4")],
        other_speeds=[{"name": "Wheel mode", "speed": 18}],
    )
    assert [offer.detail for offer in table.view.offers() if offer.action == "attack"] == ["+2 · 2d6", "+2 · 1d4+5"]
    assert table.facts["Speed (Wheel mode)"] == "18 m"
