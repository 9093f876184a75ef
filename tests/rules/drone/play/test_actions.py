"""A second-degree Medium soldier 1, with 10 typed for every score: 30 hit points, and a threshold of 10 + 1 + 2."""

import pytest

from tests.support.table import Table, totals

PISTOLS = [{"feat": "weapon-proficiency", "choice": "pistols"}]


def soldier(*parts, **design):
    saga = {"classes": [{"class": "soldier", "levels": 1}], "feats": PISTOLS, "trained_skills": ["mechanics"]}
    rows = [{"item": item} for item in parts]
    return Table.of("drone", saga=saga, parts=rows, weapons=[{"item": "blaster-pistol"}], **design)


def track(table):
    return table.trackers["Hit points"], table.trackers["Condition"], table.state["status"]


def test_a_hit_at_the_threshold_is_a_step_down_which_lowers_the_threshold():
    table = soldier()
    table.do("damage", amount=13)
    assert (track(table), table.facts["Threshold"]) == ((17, 1, "active"), "12")
    table.do("damage", amount=12)
    table.do("damage", amount=1)
    assert track(table) == (4, 2, "active")


@pytest.mark.parametrize(("step", "penalty", "squares"), [(1, 1, 6), (2, 2, 6), (3, 5, 6), (4, 10, 3)])
def test_the_track_lowers_defenses_attacks_and_checks(step, penalty, squares):
    table = soldier()
    table.do("set", what="condition_step", value=step)
    assert totals(table.do("attack", what="blaster-pistol", faces="15 1 2 3")) == [str(16 - penalty), "6"]
    assert totals(table.do("skill", what="perception", faces="15")) == [str(15 - penalty)]
    assert (table.facts["Reflex"], table.facts["Walking"]) == (str(12 - penalty), f"{squares} squares")


def test_a_shield_takes_its_rating_off_and_falls_by_5_when_that_is_reached():
    table = soldier("shield-10")
    for amount, hit_points, rating in [(9, 30, 10), (10, 30, 5), (17, 18, 0)]:
        table.do("damage", amount=amount)
        assert (track(table), table.trackers["Shield"]) == ((hit_points, 0, "active"), rating)
    for face, rating in [(19, 0), (20, 5), (20, 10), (20, 10)]:
        table.do("recharge_shield", faces=[face])
        assert table.trackers["Shield"] == rating


def test_ion_damage_is_halved_after_the_shield_and_moves_it_two_steps():
    table = soldier("shield-5")
    table.do("damage", amount=18, kind="ion")
    assert track(table) == (24, 2, "active")
    table.do("damage", amount=100, kind="stun")
    assert track(table) == (24, 2, "active")
    table.do("damage", amount=100, kind="ion")
    assert track(table) == (0, 5, "disabled")


def test_0_hit_points_disables_and_a_repair_brings_it_one_step_up():
    table = soldier()
    for _ in range(3):
        table.do("damage", amount=12)
    assert (table.outcome, track(table)) == ((30, "disabled"), (0, 5, "disabled"))
    assert "cannot act" in table.refusal("recover")
    table.do("repair_check", bonus=5, faces="14")
    assert track(table) == (0, 5, "disabled")
    table.do("repair_check", bonus=5, faces="15")
    assert track(table) == (1, 4, "active")
    table.do("recover")
    assert track(table) == (1, 3, "active")


def test_it_repairs_itself_at_minus_5():
    # Mechanics is +5 trained and +1 Int.
    assert totals(soldier().do("repair_check", itself=True, faces="10")) == ["11"]


def test_one_hit_that_does_both_destroys_it_unless_it_spends_a_force_point():
    table = soldier()
    table.do("damage", amount=30)
    table.do("repair", amount=5)
    assert (table.outcome, table.due) == ((30, "destroyed"), ["force_point"])
    table.do("force_point")
    assert (table.outcome, table.trackers["Force Points"]) == ((30, "disabled"), 4)


def test_a_jury_rig_lasts_until_the_encounter_ends():
    table = soldier()
    table.do("set", what="damage", value=0)
    table.do("jury_rig", bonus=5, tool_kit=True, faces="15 6")
    assert track(table) == (6, 3, "active")
    table.do("end_encounter")
    assert track(table) == (6, 5, "disabled")


def test_range_and_a_natural_20():
    table = soldier()
    assert totals(table.do("attack", what="blaster-pistol", distance=41, defense=12, faces="15")) == ["11"]
    critical = table.do("attack", what="blaster-pistol", defense=99, faces="20 2 3 4")
    assert critical.rolls[1].outcome == "A critical hit doubles it to 18"
    assert table.refusal("attack", what="blaster-pistol", distance=81) == "Blaster pistol reaches 80 squares at most."


def test_a_limited_system_has_a_rising_dc_and_rests_for_ten_rounds():
    table = Table.of("drone", locomotion=[{"type": "flying", "limited": True}])
    outcomes = [table.do("endurance", what="flying", faces="11").rolls[0].outcome for _ in range(3)]
    assert outcomes == ["Passes DC 10", "Passes DC 11", "Fails DC 12"]
    table.rounds(9)
    assert table.refusal("endurance", what="flying") == "Its flying system rests for 1 more round."
    table.rounds(1)
    assert table.do("endurance", what="flying", faces="10").rolls[0].outcome == "Passes DC 10"


def test_one_exclusive_system_is_engaged_at_a_time_and_bars_attacks():
    table = soldier(locomotion=[{"type": "wheeled", "exclusive": True}, {"type": "flying", "exclusive": True}])
    table.do("switch", what="engaged:wheeled", on=True)
    table.do("switch", what="engaged:flying", on=True)
    assert [toggle.on for toggle in table.view.toggles] == [False, True]
    assert "only move or run" in table.refusal("attack", what="blaster-pistol")


def test_each_hit_of_the_burrower_is_a_persistent_step():
    table = soldier(burrower_drive=True)
    table.do("drill", defense=15, faces="13")
    assert totals(table.do("drill", defense=15, faces="14 1 2 3 4 5 6")) == ["15", "21"]
    assert (track(table), "persistent" in table.refusal("recover")) == ((30, 1, "active"), True)
    table.do("repair_check", faces="20")
    table.do("recover")
    assert track(table) == (30, 0, "active")


def test_a_drone_with_no_character_counts_damage_and_wears_out():
    table = Table.of("drone", burrower_drive=True)
    table.do("damage", amount=40)
    table.do("repair", amount=15)
    assert table.outcome == (25, "active")
    for _ in range(5):
        table.do("drill_hit", faces="1 1 1 1 1 1")
    assert table.outcome == (25, "disabled")


@pytest.mark.parametrize(("parts", "hours"), [((), 102), (("secondary-battery",), 202)])
def test_each_hour_past_its_charge_needs_an_endurance_check(parts, hours):
    table = soldier(*parts)
    assert table.conditions == []
    table.do("pass_hours", hours=hours)
    assert [(each.name, each.lasts) for each in table.view.conditions] == [("Recharge due", "2 hours overdue")]
    assert [table.do("power_check", faces="10").rolls[0].outcome for _ in range(2)] == ["Passes DC 10", "Fails DC 11"]
    assert (table.trackers["Persistent steps"], table.due) == (1, [])
    table.do("recharge")
    assert table.trackers["Hours of charge"] == hours - 2


def test_a_self_destruct_is_an_area_attack_at_plus_5():
    table = soldier("self-destruct")
    assert totals(table.do("self_destruct", faces="10 6 6 6 6 6 6")) == ["15", "36"]
    assert (table.state["status"], table.due) == ("destroyed", [])
