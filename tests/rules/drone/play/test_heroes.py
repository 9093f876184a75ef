"""Damage reduction, area attacks, modes and second wind. The worked cases are in `hero_cases.json`."""

import json
from pathlib import Path

import pytest

from rules.play.events import Event
from rules.registry import SYSTEMS
from rules.stored_results import result_for_play
from tests.support.table import Table, playable, totals

DRONE = SYSTEMS["drone"]
WORKED = json.loads(Path(__file__).with_name("hero_cases.json").read_text())
FRESH = [(case["droid"], step) for case in WORKED["cases"] for step in case.get("each_from_fresh", ())]
IN_ORDER = {case["id"]: case for case in WORKED["cases"] if "in_order" in case}


def table_of(name):
    return Table(playable(DRONE.parse(WORKED["documents"][name])))


def hero(*feats, weapon="blaster-rifle", levels=1, name="soldier", **saga):
    """A Medium droid with Str 14 and Dex 10. As a soldier 1 it has 30 hit points, and attacks at +1."""
    groups = [{"feat": "weapon-proficiency", "choice": group} for group in ("simple", "rifles", "heavy")]
    rows = [*groups, *({"feat": feat} if isinstance(feat, str) else feat for feat in feats)]
    saga |= {"degree": 3, "abilities": {"str": 16}, "classes": [{"class": name, "levels": levels}], "feats": rows}
    return Table.of("drone", saga=saga, weapons=[{"item": weapon}])


def damage_done(event):
    """What the log tells the target to take."""
    if len(event.rolls) == 1:
        return 0
    roll = event.rolls[1]
    changed = roll.outcome.startswith(("Half on a miss", "A critical"))
    return (
        next(int(word.strip(",")) for word in roll.outcome.split() if word[0].isdigit()) if changed else int(roll.total)
    )


@pytest.mark.parametrize(("droid", "step"), FRESH)
def test_a_worked_hit_or_attack(droid, step):
    table = table_of(droid)
    event = table.do(**step["action"])
    if step["action"]["action"] == "damage":
        found = {"hit_points_lost": table.state["damage"], "steps_down": table.trackers["Condition"]}
    else:
        roll = event.rolls[0]
        found = {"total": int(roll.total), "hit": "hits" in roll.outcome.lower(), "damage": damage_done(event)}
    assert found == step["expected"]


@pytest.mark.parametrize("case", IN_ORDER.values(), ids=IN_ORDER)
def test_a_worked_fight(case):
    table = table_of(case["droid"])
    for step in case["in_order"]:
        if step["expected"].get("refused"):
            assert table.refusal(**step["action"])
        else:
            table.do(**step["action"])
            assert step["expected"].items() <= (table.state | {"reflex": int(table.facts["Reflex"])}).items()
    assert table.unit.replay(table.log) == table.state


def test_the_worked_reprogramming():
    case = next(case for case in WORKED["cases"] if case["id"] == "reprogramming")
    found = table_of(case["droid"]).unit.totals
    work, own = found["modifying"], found["skills"]["use-computer"] + found["modifying"]["own_work"]
    assert case["expected"] == {
        "dc": work["reprogram_dc"],
        "hired_skill": work["hired"]["trained-skill"],
        "hired_feat": work["hired"]["feat-or-talent"],
        "own_check_skill": own + DRONE.book.reprogramming["trained-skill"].modifier,
        "own_check_feat": own + DRONE.book.reprogramming["feat-or-talent"].modifier,
    }


@pytest.mark.parametrize(("face", "damage"), [(20, 13), (14, 13), (13, 6), (9, 6), (8, 0), (1, 0)])
def test_a_grenade_never_doubles_and_does_half_on_a_miss(face, damage):
    event = hero(weapon="frag-grenade").do("attack", what="frag-grenade", defense=15, faces=[face, 3, 3, 3, 4])
    assert damage_done(event) == damage


def test_a_splash_gives_its_neighbours_half_of_a_hit_only():
    table = hero(weapon="blaster-cannon")
    assert "take 7" in table.do("attack", what="blaster-cannon", defense=15, faces="14 5 5 5").words[0]
    # A miss still does half to the target, so the type of damage is named, and nothing is said of its neighbours.
    assert table.do("attack", what="blaster-cannon", defense=15, faces="13 5 5 5").words == ("Its damage is energy.",)


@pytest.mark.parametrize(("area", "lost"), [("hit", 4), ("miss", 0), (None, 9)])
def test_evasion(area, lost):
    table = hero(name="scout", picked_talents=[{"talent": "evasion"}])
    table.do("damage", amount=9, area=area)
    assert table.state["damage"] == lost


def test_a_switch_changes_the_attacks_that_it_suits_and_modes_add_up():
    table = hero("rapid-shot", "point-blank-shot", {"feat": "double-attack", "choice": "rifles"}, levels=6)
    table.do("switch", what="mode:rapid-shot", on=True)
    # Base attack 6 and half its level, 3, to damage.
    assert table.view.offer("attack:blaster-rifle").detail == "+4 · 4d8+3"
    table.do("switch", what="point_blank", on=True)
    assert totals(table.do("attack", what="blaster-rifle", faces="10 1 1 1 1")) == ["15", "8"]
    assert totals(table.do("attack", what="blaster-rifle", distance=31, faces="10 1 1 1 1")) == ["12", "7"]
    both = table.do("attack", what="blaster-rifle", mode=["rapid-shot", "double-attack"], faces="10 1 1 1 1 1")
    assert totals(both) == ["10", "8", "1"]


def test_a_burst_takes_5_shots_autofire_10_and_neither_goes_with_the_wrong_mode():
    table = hero("rapid-shot", "burst-fire")
    table.do("attack", what="blaster-rifle", mode="burst-fire", faces=[1])
    table.do("attack", what="blaster-rifle", mode="autofire", faces=[1])
    assert table.trackers["Blaster rifle: shots on autofire"] == 15
    assert "cannot be used with" in table.refusal("attack", what="blaster-rifle", mode="burst-fire, rapid-shot")
    assert "no mode “spray”" in table.refusal("attack", what="blaster-rifle", mode="spray")
    assert "braced" in table.refusal("attack", what="blaster-rifle", mode="autofire", braced=True)
    table.do("switch", what="mode:burst-fire", on=True)
    assert table.refusal("switch", what="mode:rapid-shot", on=True) == "Switch off Burst Fire first."


def test_a_second_wind_comes_back_after_a_day_and_is_lost_with_the_hit_that_allowed_it():
    table = hero()
    first = table.do("damage", amount=10)
    table.do("damage", amount=10)
    table.do("second_wind")
    assert table.state["damage"] == 13
    table.do("end_encounter")
    table.do("damage", amount=2)
    assert "today" in table.refusal("second_wind")
    table.do("pass_hours", hours=24)
    assert table.trackers["Second winds"] == 1
    table.do("undo", event=first.id)
    assert table.state["damage"] == 12


def test_a_stored_hit_folds_as_it_did():
    table = hero()
    table.do("set", what="condition_step", value=5)
    stored = table.do("damage", amount=30).as_json()
    # Its threshold was then 15 − 10, and 30 is all its hit points. So was 5, with 25 gone.
    old = Event.from_json(stored | {"effects": [["put", ["damage", 25], {}], ["hit", [5, False], {}]]})
    assert table.unit.replay([table.log[0], old])["status"] == "destroyed"


def test_a_result_from_before_these_totals_can_be_played():
    document = WORKED["documents"]["elite-trooper"]
    stored = DRONE.evaluate(DRONE.parse(document)).as_json() | {"edition": 3}
    stored["totals"] = {"cost": 0}
    table = Table(DRONE.playable(document, result_for_play(stored, document, DRONE)))
    assert table.facts["Damage reduction"] == "1"


def test_its_talents_and_feats_are_shown_with_what_they_do():
    table = hero("toughness", picked_talents=[{"talent": "melee-smash"}], talents=["Own talent"])
    shown = {each.label: each.value for each in table.view.traits}
    assert shown["Melee Smash"] == DRONE.book.talents["melee-smash"].description
    assert {"Toughness", "Own talent"} <= shown.keys()


@pytest.mark.parametrize(("weapon", "kind"), [("ion-grenade", "ion"), ("stun-grenade", "stun")])
def test_an_area_attack_names_its_type_of_damage(weapon, kind):
    assert hero(weapon=weapon).do("attack", what=weapon, faces="15 1 1 1 1").words == (f"Its damage is {kind}.",)


def test_a_mode_with_the_longest_name_can_be_switched_on():
    table = hero(effects=[{"kind": "line", "mode": "m" * 100, "penalty": -3}, {"kind": "line", "mode": "--"}])
    (toggle,) = table.view.toggles
    table.do("switch", what=toggle.key, on=True)
    assert table.view.offer("attack:blaster-rifle").detail == "−2 · 3d8"
