"""The default droid has 10 in every ability, so 10 wounds and no bonus to anything."""

import pytest

from rules.play.forms import RefusedError
from rules.registry import evaluate, parse
from rules.schema.edits import edited
from tests.support.table import Table, totals

GUNS = [{"feat": "weapon-group-proficiency", "choice": "blaster-pistols"}]


def armored(**design):
    """Its shield is DR 6, and its armor DR 3."""
    equipment = [{"item": "shield-dr-6"}, {"item": "light-armor"}]
    return Table.of("d20", equipment=equipment, class_bonuses={"vitality": 5}, **design)


def test_the_shield_cuts_the_hit_then_vitality_takes_it_then_armor_cuts_the_rest():
    table = armored()
    table.do("switch", what="shield_on", on=True)
    assert table.do("damage", amount=18).words[:4] == (
        "The shield (DR 6) stops 6.",
        "It loses 5 vitality, leaving 0.",
        "Its armor (DR 3) stops 3.",
        "It loses 4 wounds, leaving 6.",
    )
    assert (table.outcome, table.facts["Speed"]) == ((4, "active"), "2 m")
    table.do("switch", what="shield_on", on=False)
    table.do("damage", amount=5)
    assert (table.outcome, table.facts["Speed"]) == ((6, "active"), "10 m")


def test_armor_does_not_protect_vitality():
    table = armored()
    table.do("damage", amount=3)
    assert (table.trackers["Vitality"], table.outcome) == (2, (0, "active"))


@pytest.mark.parametrize(("heroic", "amount", "wounds"), [(1, 7, 6), (0, 7, -1), (0, 17, -4), (0, 3, 10)])
def test_a_critical_hit_skips_vitality_and_drops_a_droid_with_no_hero_level(heroic, amount, wounds):
    table = armored(hero_levels=heroic)
    table.do("damage", amount=amount, critical=True)
    assert (table.trackers["Vitality"], table.trackers["Wounds"]) == (5, wounds)


def test_the_save_counts_the_wounds_lost_this_round_and_a_failure_knocks_it_out():
    table = Table.of("d20")
    table.do("damage", amount=2)
    assert table.do("wound_save", faces="7").rolls[0].outcome == "Passes DC 7"
    table.do("damage", amount=3)
    assert table.do("wound_save", faces="9 2").rolls[0].outcome == "Fails DC 10"
    table.rounds(1)
    assert table.conditions == ["Fatigued", "Knocked out"]
    table.rounds(1)
    table.do("damage", amount=1)
    assert (table.conditions, table.view.due[0].detail) == (["Fatigued"], "+0 against DC 6")


def test_at_0_it_loses_a_wound_a_round_and_is_destroyed_at_minus_10():
    table = Table.of("d20")
    table.do("damage", amount=10)
    assert (table.outcome, table.due) == ((10, "disabled"), ["shut_down"])
    table.rounds(9)
    assert table.outcome == (19, "disabled")
    table.rounds(3)
    table.do("repair", amount=20)
    assert (table.outcome, table.due) == ((20, "destroyed"), [])


def test_a_shutdown_at_dc_10_stops_the_loss_and_repair_restarts_it():
    table = Table.of("d20")
    table.do("damage", amount=11)
    table.do("shut_down", bonus=2, faces="7")
    table.rounds(1)
    table.do("shut_down", bonus=2, faces="8")
    table.rounds(5)
    assert (table.outcome, table.conditions) == ((12, "disabled"), ["Shut down"])
    table.do("repair", amount=3)
    assert (table.outcome, table.conditions) == ((9, "active"), ["Fatigued"])


def test_repair_adds_age_and_easy_maintenance_and_mends_a_wound_an_hour():
    # +5 for easy maintenance, and −3 at 500 years old.
    table = Table.of("d20", easy_maintenance=1, age=500)
    table.do("damage", amount=6)
    table.do("repair_check", bonus=4, hours=4, faces="8")
    assert table.outcome == (6, "active")
    table.do("repair_check", bonus=4, hours=4, faces="9")
    assert table.outcome == (2, "active")


def test_rest_restores_vitality_by_level_and_no_wounds():
    table = Table.of("d20", professional_levels=3, class_bonuses={"vitality": 10})
    table.do("damage", amount=12)
    table.do("rest", hours=2)
    assert (table.trackers["Vitality"], table.trackers["Wounds"]) == (6, 8)


def test_maintenance_falls_due_every_3_days_and_a_recharge_every_30():
    table = Table.of("d20")
    assert table.do("pass_days", days=2).words == ("Maintenance is due in 1 day.", "A recharge is due in 28 days.")
    table.do("pass_days", days=28)
    assert table.conditions == ["Maintenance due", "Recharge due"]
    table.do("maintenance")
    assert (table.conditions, table.trackers["Days to maintenance"]) == (["Recharge due"], 3)
    table.do("recharge")
    assert table.trackers["Days to recharge"] == 30


def test_a_wounded_droid_is_1_worse_at_all_that_str_and_dex_do():
    # Str 18 is +4, and +6 in two hands. Fatigued it is +3, and +4.
    table = Table.of("d20", abilities={"str": 18, "dex": 14}, weapons=[{"item": "vibro-ax", "two_handed": True}])
    assert totals(table.do("attack", what="vibro-ax", faces="10 5 5")) == ["10", "16"]
    table.do("damage", amount=1)
    assert totals(table.do("attack", what="vibro-ax", faces="10 5 5")) == ["9", "14"]
    assert totals(table.do("attack", what="unarmed", off_hand=True, faces="10 3")) == ["13", "4"]
    assert table.do("skill", what="climb", faces="10").rolls[0].formula == "10 + 4 Climb − 1 fatigued"
    assert totals(table.do("skill", what="spot", faces="10")) == ["10"]
    assert [totals(table.do("save", what=save, faces="10")) for save in ("reflex", "will")] == [["11"], ["10"]]
    assert (table.do("initiative", faces="10").initiative.text, table.facts["Defense"]) == ("11", "11")


def test_range_multifire_and_the_natural_rolls():
    table = Table.of("d20", weapons=[{"item": "blaster-pistol"}], chosen_feats=GUNS)
    # Its increment is 10 m, so 25 m is two full ones.
    assert totals(table.do("attack", what="blaster-pistol", distance=25, defense=12, faces="15")) == ["11"]
    volley = table.do("attack", what="blaster-pistol", mode="multifire", defense=12, faces="16 1 2 3 15")
    assert totals(volley) == ["12", "6", "11"]
    assert (
        table.do("attack", what="blaster-pistol", modifier=50, defense=2, faces="1").rolls[0].outcome
        == "A natural 1 misses"
    )
    assert table.refusal("attack", what="blaster-pistol", distance=101) == "Blaster pistol reaches 100 m at most."


@pytest.mark.parametrize(("second", "verdict"), [(15, "A critical hit"), (14, "The threat is not confirmed")])
def test_a_threat_is_confirmed_by_a_second_hit(second, verdict):
    assert Table.of("d20").do("attack", what="unarmed", defense=15, faces=[20, second, 3]).words[0].startswith(verdict)


def test_the_design_and_construction_checks():
    # One Professional level: DC 12 to design, and 7 to build.
    table = Table.of("d20")
    assert table.do("making", what="design", bonus=3, faces="8").words == ("The design fails, after 12 days.",)
    assert table.do("making", what="construction", faces="7").words == ("The construction succeeds, after 14 hours.",)


def amended(unit, **data):
    amendment = unit.amend(data)
    return evaluate(parse(edited(unit.document.as_json(), amendment.edits))).totals, amendment.words


def test_award_xp_writes_a_share_to_the_service_log():
    after, words = amended(Table.of("d20", professional_levels=2).unit, action="award_xp", xp=1003, share="half")
    assert (after["earned_xp"], after["free_willed"]) == (501, True)
    assert words.endswith("It is now free-willed.")


@pytest.mark.parametrize(
    ("data", "spent"),
    [
        ({"action": "buy", "item": "taste-sensors", "improved": True}, 300),
        ({"action": "buy", "item": "hard-wired-memory", "xp": 400}, 100),
        ({"action": "buy", "item": "x-horn", "quantity": 2}, 14),
        ({"action": "buy_weapon", "item": "blaster-pistol"}, 500),
        ({"action": "buy_other", "name": "Hat", "cost": 5, "quantity": 3}, 15),
    ],
)
def test_buying_adds_to_what_was_spent_in_play_and_not_to_the_cost(data, spent):
    table = Table.of("d20", {"homebrew": {"equipment": [{"slug": "x-horn", "name": "Horn", "cost": 7}]}})
    after, _ = amended(table.unit, **data)
    assert (after["spent_in_play"], after["cost"]) == (spent, 700)


def test_a_record_that_cannot_be_written_says_why():
    with pytest.raises(RefusedError, match="needs “XP held”"):
        Table.of("d20").unit.amend({"action": "buy", "item": "backup-box"})
    with pytest.raises(RefusedError, match="at most 200 entries"):
        Table.of("d20", service_log=[{"event": "adventure", "xp": 1}] * 200).unit.amend({"action": "award_xp", "xp": 1})
