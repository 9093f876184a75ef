"""The default body takes 16 damage."""

import pytest

from tests.support.table import Table, totals

GUN = {"name": "Gun", "weapon": True, "location": "left-arm", "range": 8, "accuracy": 2, "damage": 1, "shots": 2}
TUBE = {"name": "Tube", "weapon": True, "damage": 8, "damage_type": "high-explosive", "shots": 1}


def armed(**design):
    return Table.of("android", items=[GUN, TUBE], **design)


def test_armour_comes_off_each_hit():
    table = Table.of("android", armour=3)
    for amount, outcome in [(2, (0, "active")), (18, (15, "active")), (4, (16, "destroyed"))]:
        table.do("damage", amount=amount)
        assert table.outcome == outcome


def test_a_natural_6_is_a_critical_even_if_armour_stops_it_all():
    table = Table.of("android", armour=9)
    table.do("shot", damage=1, faces="5")
    table.do("shot", damage=1, faces="6 3 3")
    assert (table.outcome, table.conditions, table.facts["Speed"]) == ((0, "active"), ["Half speed"], "4 cm")


@pytest.mark.parametrize(
    ("distance", "faces", "outcome"),
    [
        (5, "2", "Misses: it needed 5"),
        (5, "3 1", "Hits: it needed 5"),
        (8, "4 1", "Hits: it needed 6"),
        (1, "1", "A natural 1 misses"),
    ],
)
def test_to_hit_it_must_reach_the_range_counted_as_6_at_most(distance, faces, outcome):
    assert armed().do("attack", what="gun", distance=distance, faces=faces).rolls[0].outcome == outcome


def test_shots_run_out_and_damage_is_never_below_0():
    table = armed()
    assert table.do("attack", what="gun", armour=2, faces="4 6").rolls[1].outcome == "5 damage, and a critical"
    assert table.do("attack", what="gun", armour=5, faces="4 2").rolls[1].outcome == "0 damage"
    assert table.refusal("attack", what="gun") == "It has no shots left."
    table.do("reload")
    assert table.trackers["Shots: Gun"] == 2


def test_a_laser_fires_once_a_turn():
    table = Table.of("android", items=[{"item": "combat-laser"}])
    table.do("attack", what="combat-laser", faces="1")
    assert "once a turn" in table.refusal("attack", what="combat-laser")
    table.rounds(1)
    assert totals(table.do("attack", what="combat-laser", faces="2 2")) == ["4", "5"]


@pytest.mark.parametrize(
    ("faces", "conditions"),
    [
        ("1 1 4", []),
        ("1 1 5", ["Fallen"]),
        ("1 2 1 4", ["Gun: cut off"]),
        ("1 3", ["Leak"]),
        ("1 4 4", ["Arm out (right)"]),
        ("1 5", ["Sensors hit"]),
        ("1 6", ["No actions"]),
        ("2 2 3", ["Arm out (left)"]),
        ("2 3 1", ["Arm faulty (left)"]),
        ("2 6 6", ["Arm lost (right)"]),
        ("3 2 6", ["Fallen"]),
        ("3 4", ["Half speed"]),
        ("3 5", ["Legs destroyed"]),
        ("4 1 2", ["Gun: damaged"]),
        ("4 2 3", ["Tube: jammed"]),
        ("4 1 6", ["Gun: destroyed"]),
    ],
)
def test_the_target_matrix(faces, conditions):
    table = armed()
    event = table.do("damage", amount=2, critical=True, faces=faces)
    assert (table.conditions, len(event.rolls)) == (conditions, len(faces.split()))


def test_an_arm_is_out_this_turn_and_next():
    table = armed()
    table.do("critical", faces="2 1 1")
    table.rounds(1)
    assert "out of action" in table.refusal("attack", what="gun")
    table.rounds(1)
    assert totals(table.do("attack", what="gun", faces="3 3")) == ["5", "4"]


def test_a_faulty_arm_works_only_on_an_even_roll_each_turn():
    table = armed()
    table.do("critical", faces="2 3 1")
    table.do("attack", what="gun", faces="3")
    assert "out of action" in table.refusal("attack", what="gun")
    table.rounds(1)
    assert totals(table.do("attack", what="gun", faces="2 3 3")) == ["2", "5", "4"]
    assert totals(table.do("attack", what="gun", faces="3 3")) == ["5", "4"]


def test_a_damaged_weapon_and_hit_sensors_both_count():
    table = armed()
    table.do("critical", faces="4 1 1")
    table.do("critical", faces="1 5")
    table.do("attack", what="gun", faces="5")
    assert table.trackers["Shots: Gun"] == 2
    assert totals(table.do("attack", what="gun", faces="4 5 3")) == ["4", "4", "3"]


def test_a_jam_lasts_until_a_6():
    table = armed()
    table.do("critical", faces="4 1 3")
    table.do("unjam", what="gun", faces="5")
    assert (table.refusal("attack", what="gun"), table.due) == ("The weapon is jammed.", ["unjam"])
    table.do("unjam", what="gun", faces="6")
    assert table.conditions == []


@pytest.mark.parametrize(("faces", "damage"), [("4 2 5 2", 0), ("4 2 5 1 3", 9)])
def test_a_destroyed_he_weapon_explodes_on_an_odd_roll(faces, damage):
    table = armed(armour=2)
    table.do("critical", faces=faces)
    assert table.state["damage"] == damage


def test_an_engine_or_brain_critical_is_typed():
    table = Table.of("android", skill=3, brain_damage=1)
    table.do("critical", faces="6")
    assert table.due == ["typed_critical"]
    table.do("typed_critical", brain_damage=1)
    assert (table.facts["Skill"], table.due) == ("1", [])
    table.do("typed_critical", name="Fried", brain_damage=4, no_power=True)
    assert (table.facts["Skill"], table.conditions, table.state["status"]) == ("0", ["Fried", "No power"], "disabled")


def test_a_groups_own_engine_criticals_are_rolled():
    row = {"slug": "x-stall", "name": "Stall", "description": "Coughs.", "location": "engine", "second_to": 3}
    table = Table.of("android", {"homebrew": {"criticals": [row]}})
    table.do("critical", faces="5 3")
    assert ([(each.name, each.effect) for each in table.view.conditions], table.due) == ([("Stall", "Coughs.")], [])
    table.do("critical", faces="5 4")
    assert table.due == ["typed_critical"]


@pytest.mark.parametrize(
    ("link", "skill", "band", "now", "next_turn"),
    [
        ("remote_link", 0, "Backfire", "Its owner", "Its owner"),
        ("remote_link", 4, "Neutralised", "Its owner", "Its owner"),
        ("remote_link", 5, "Partial control", "Partly the hacker", "Its owner"),
        ("communicator", 8, "Partial control", "Partly the hacker", "Partly the hacker"),
        ("communicator", 9, "Full control", "Partly the hacker", "Partly the hacker"),
        ("remote_link", 9, "Full control", "The hacker", "The hacker"),
    ],
)
def test_a_hack_wins_what_its_band_gives_through_that_link(link, skill, band, now, next_turn):
    # The die and Hack-Attack just cancel Head-Hunt, so the total is the skill.
    table = Table.of("android", head_hunt=3, hacker={"hack_attack": 1}, **{link: True})
    assert (table.do("hack", skill=skill, faces="2").rolls[0].outcome, table.facts["Controlled by"]) == (band, now)
    table.rounds(1)
    assert table.facts["Controlled by"] == next_turn


def test_with_no_link_it_cannot_be_hacked():
    assert "cannot be hacked" in Table.of("android").refusal("hack")


def test_the_damage_bonus_is_optional():
    table = Table.of("android", damage_bonus=2)
    assert [totals(table.do("strike", held_back=back, faces="3")) for back in (False, True)] == [["5"], ["3"]]
