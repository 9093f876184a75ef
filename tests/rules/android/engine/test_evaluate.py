from functools import partial

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support.designs import bill, document_of, fields_at_fault, figure, problems, result_of

android = partial(result_of, "android")

GUN = {"name": "Gun", "weapon": True}
SCOUT = {"name": "Scout", "cost": 9000, "weight": 60, "payload": 150.5, "damage": 6, "mounts": 2}
HOMEBREW = {
    "homebrew": {
        "bodies": [{"slug": "x-scout", **SCOUT}],
        "equipment": [{"slug": "x-lamp", "name": "Lamp", "cost": 40, "kg": 2}],
    }
}


def test_each_key_of_the_body_defaults_to_the_presets():
    body = document_of("android", body={"mounts": 2}).as_json()["design"]["body"]
    assert body == {"name": "Very Large", "cost": 35000, "weight": 200, "payload": 800, "damage": 16, "mounts": 2}


def test_the_preset_is_unconfirmed_and_any_change_to_it_is_typed():
    assert bill(android()) == [("Very Large body", "From the construction chart; unconfirmed", 35000)]
    assert android().ledger[0].origin == "unconfirmed"
    changed = android(body={"payload": 801})
    assert (changed.ledger[0].origin, figure(changed, "Damage").origin) == ("typed", "typed")


def test_typed_figures_are_told_from_those_that_the_rules_give():
    result = android(items=[GUN], head_hunt=1, speed=9, armour=1, damage_bonus=1, skill=3)
    assert [line.origin for line in result.ledger] == ["unconfirmed", "typed", "rules"]
    assert [each.origin for each in result.headline] == ["typed", "typed", "unconfirmed"]
    typed = [each.label for each in result.stat_block[0].figures if each.origin == "typed"]
    assert typed == ["Speed", "Armour", "Damage bonus", "Skill"]


def test_a_default_is_not_called_typed():
    defaults = [figure(android(), label) for label in ("Speed", "Armour", "Damage bonus", "Skill")]
    assert {each.origin for each in defaults} == {"assumed"}
    assert not any("Typed from" in each.formula or "as typed" in each.formula for each in defaults)


@pytest.mark.parametrize(
    ("name", "height", "passes"),
    [("Small", 125, True), (" medium", 180, True), ("Large", 200, False), ("Very Large", 250, False)],
)
def test_a_body_has_the_size_that_it_is_named_after(name, height, passes):
    result = android(body={"name": name})
    assert (result.totals["height_cm"], result.totals["passes_for_human"]) == (height, passes)
    assert result.sketch.height_cm == height


def test_any_other_body_has_no_stated_height():
    result = android(body=SCOUT)
    assert (result.totals["height_cm"], result.sketch.nominal) == (None, True)


def test_a_group_types_the_engines_criticals_once():
    rows = [
        {"slug": "x-b", "name": "Fire", "second_from": 4},
        {"slug": "x-a", "name": "Stall", "second_to": 3, "description": "No move."},
    ]
    result = android({"homebrew": {"criticals": rows}})
    (matrix,) = [block for block in result.stat_block if block.title == "Target matrix"]
    assert [(each.label, each.value, each.origin) for each in matrix.figures[-3:]] == [
        ("5, 1–3", "Engine: Stall. No move.", "house"),
        ("5, 4–6", "Engine: Fire.", "house"),
        ("6, any", "Brain: Not available. See the original article.", "rules"),
    ]


def test_homebrew_counts_as_such_only_while_its_figures_stand():
    items = [{"name": "Lamp", "cost": 40, "weight": 2}, {"name": "Lamp", "cost": 4, "weight": 2}]
    assert [line.origin for line in android(HOMEBREW, body=SCOUT, items=items).ledger] == ["house", "house", "typed"]
    assert android(HOMEBREW, body=SCOUT | {"cost": 1}).ledger[0].origin == "typed"


def test_head_hunt_takes_a_house_price_and_stops_at_six():
    assert android({"prices": {"head-hunt": 500}}, head_hunt=6).cost == 38000
    assert android(head_hunt=6).legal
    over = android(head_hunt=7)
    assert (over.cost, problems(over)) == (49000, [("error", "head_hunt")])


def test_a_load_of_exactly_the_payload_is_legal():
    items = [{"name": "A", "weight": 90.3}, {"name": "B", "weight": 0.2}]
    assert android(body=SCOUT, items=items).legal
    assert problems(android(body=SCOUT, items=[*items, {"name": "C", "weight": 0.1}])) == [("error", "items")]


def test_only_mounted_weapons_take_mounts():
    items = [GUN, GUN, GUN | {"location": "carried"}, {"name": "Lamp"}]
    result = android(body=SCOUT, items=items, uses_human_equipment=True)
    assert (result.totals["mounts_used"], result.legal) == (2, True)
    assert problems(android(body=SCOUT, items=[GUN] * 3)) == [("error", "items")]


@pytest.mark.parametrize(
    ("hands", "programmed", "weapon", "severities"),
    [
        (0, True, False, ["error"]),
        (0, False, True, ["error", "error"]),
        (1, False, True, ["error"]),
        (1, False, False, ["note"]),
        (1, True, True, []),
    ],
)
def test_carrying(hands, programmed, weapon, severities):
    item = {"name": "Thing", "location": "carried", "weapon": weapon}
    result = android(hands=hands, uses_human_equipment=programmed, items=[item])
    assert [problem.severity for problem in result.problems] == severities


@pytest.mark.parametrize(
    ("speed", "brain", "totals", "second_phase"),
    [
        (8, False, (1, 1, False), "Nothing."),
        (8, True, (1, 2, False), "One combat action, with no move."),
        (9, False, (2, 1, False), "Move up to 1 cm more."),
        (20, True, (2, 2, True), "Move up to 12 cm more, take a combat action, or move and shoot."),
    ],
)
def test_the_turn(speed, brain, totals, second_phase):
    result = android(speed=speed, independent_brain=brain)
    assert tuple(result.totals[name] for name in ("move_actions", "actions", "move_and_shoot")) == totals
    assert "8 cm" in figure(result, "First pedestrian phase").value
    assert figure(result, "Second pedestrian phase").value == second_phase


@given(st.integers(0, 6), st.integers(0, 6), st.integers(0, 8), st.sampled_from(["communicator", "remote_link"]))
def test_hacking_odds_count_the_faces_in_each_band(skill, attack, head_hunt, link):
    rolls = [face + skill + attack - head_hunt for face in range(1, 7)]
    bands = {"backfire": (-99, 0), "neutralised": (1, 4), "partial": (5, 8), "full": (9, 99)}
    result = android(hacker={"skill": skill, "hack_attack": attack}, head_hunt=head_hunt, **{link: True})
    assert result.totals["hack_odds"] == {
        band: sum(low <= roll <= high for roll in rolls) / 6 for band, (low, high) in bands.items()
    }


def test_a_hacker_gains_only_through_the_links_that_are_fitted():
    (gains,) = [block for block in android(remote_link=True).stat_block if block.title == "What a hacker gains"]
    assert [each.label for each in gains.figures] == ["5–8, by remote link", "9 or more, by remote link"]


def test_the_record_sheet():
    details = android(body=SCOUT, items=[GUN, GUN | {"name": "Smoke", "facing": "rear"}, {"name": "Lamp"}]).details
    assert details["arcs"] == {"front": ["Gun"], "rear": ["Smoke"]}
    assert details["damage_boxes"] == [1, 2, 3, 4, 5, 6]
    assert {row["location"]: [hit["roll"] for hit in row["hits"]] for row in details["target_matrix"]} == {
        "Bodywork": list("123456"),
        "Arms": ["1–2", "3–4", "5–6"],
        "Legs": ["1–2", "3–4", "5–6"],
        "Weapons": [""],
        "Engine": [""],
        "Brain": [""],
    }


def test_a_campaigns_limits():
    limits = {"listed_bodies": True, "weight": 60, "speed": 8, "armour": 0, "skill": 2}
    assert fields_at_fault(document_of("android", HOMEBREW, body=SCOUT), limits=limits) == []
    beyond = document_of("android", body=SCOUT | {"weight": 61}, speed=9, armour=1, skill=3)
    assert fields_at_fault(beyond, limits=limits) == ["body", "items", "speed", "armour", "skill"]
