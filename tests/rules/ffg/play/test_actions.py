"""The chassis used here:

| Chassis | Type | Brawn | Agility | Intellect | Soak | Wounds | Strain |
|---|---|---|---|---|---|---|---|
| Combat | Minion | 2 | 2 | 1 | 4 | 4 | |
| Specialist | Rival | 1 | 1 | 2 | 3 | 11 | |
| Advanced Combat | Nemesis | 4 | 3 | 3 | 7 | 19 | 10 |
"""

import json

import pytest

from rules.registry import SYSTEMS
from tests.support.designs import document_of
from tests.support.table import NoDice, Table, playable


def droid(chassis, *, built=(), programmed=(), directive="combat", options=None, **design):
    """Its two checks passed, with Despairs enough to buy the GM any flaws."""

    def attempt(flaws):
        spends = [{"option": flaw} for flaw in flaws]
        return [{"roll": {"success": 9, "despair": 2 * len(flaws)}, "spends": spends}]

    if directive == "combat":
        design["skills"] = ["melee", "ranged-heavy", "ranged-light"]
    attempts = {"construction": attempt(built), "programming": attempt(programmed)}
    return Table(
        playable(document_of("ffg", chassis=chassis, directive=directive, **attempts, **design), **options or {})
    )


def rival(**design):
    return droid("specialist", **design)


def nemesis(**design):
    return droid("advanced-combat", **design)


def pool(table, action, **fields):
    return table.do(action, success=0, **fields).rolls[0].formula.partition(" (")[0]


@pytest.mark.parametrize(
    ("hit", "wounds"), [({}, 7), ({"pierce": 2}, 9), ({"pierce": 5}, 10), ({"breach": 1}, 10), ({"strain": True}, 7)]
)
def test_soak_comes_off_each_hit_and_a_rival_takes_strain_as_wounds(hit, wounds):
    table = rival()
    table.do("damage", amount=2)
    table.do("damage", amount=10, **hit)
    assert table.outcome == (wounds, "active")


def test_a_rival_is_defeated_only_over_its_threshold():
    table = rival()
    table.do("damage", amount=14)
    assert table.outcome == (11, "active")
    table.do("damage", amount=4)
    assert (table.outcome, table.view.status_text, table.due) == ((12, "disabled"), "Defeated", [])


def test_a_nemesis_has_strain_takes_a_critical_when_it_falls_and_counts_to_twice_its_threshold():
    table = nemesis()
    table.do("damage", amount=17, strain=True)
    assert (table.trackers["Strain"], table.outcome) == (10, (0, "active"))
    table.do("strain", amount=1)
    assert table.view.status_text == "Incapacitated"
    table.do("damage", amount=100)
    assert (table.outcome, table.due) == ((38, "disabled"), ["critical"])
    table.do("critical", faces="11")
    assert table.due == []


def test_three_minions_of_5_drop_at_6_11_and_16_and_their_pool_shrinks():
    design = {"chassis": "combat", "directive": "combat", "skills": ["melee", "ranged-heavy", "ranged-light"]}
    tougher = [{"roll": {"success": 1, "advantage": 1}, "spends": [{"option": "reinforced-chassis"}]}]
    table = Table.of("ffg", **design, construction=tougher, group_size=3)
    for wounds, standing, dice in [
        (5, "3 of 3", "2 Proficiency"),
        (6, "2 of 3", "1 Proficiency, 1 Ability"),
        (10, "2 of 3", "1 Proficiency, 1 Ability"),
        (11, "1 of 3", "2 Ability"),
        (15, "1 of 3", "2 Ability"),
    ]:
        table.do("set", what="damage", value=wounds)
        assert (table.facts["Standing"], pool(table, "skill", what="melee", difficulty="simple")) == (standing, dice)
    table.do("damage", amount=5)
    assert (table.outcome, table.facts["Standing"]) == ((16, "disabled"), "0 of 3")


def test_an_encounter_sizes_a_group_and_a_critical_costs_it_a_member():
    table = droid("combat", options={"members": 8})
    assert pool(table, "skill", what="melee", difficulty="simple") == "2 Proficiency, 3 Ability"
    assert (table.do("critical").rolls, table.outcome) == ((), (5, "active"))
    assert (table.unit.forms_groups, rival().unit.forms_groups) == (True, False)
    assert table.refusal("strain", by_choice=True) == "A minion cannot take strain by choice."


def test_flaws_join_only_untrained_pools():
    table = rival(built=["specialized-hardware"], programmed=["limited-programming"])
    assert pool(table, "skill", what="charm") == "2 Ability, 1 Challenge, 1 Difficulty, 1 Setback"
    assert pool(table, "skill", what="melee") == "1 Proficiency, 2 Difficulty"


def test_a_talent_takes_setback_off_its_own_skill():
    table = rival(directive="repair")
    assert pool(table, "skill", what="mechanics", setback=2) == "2 Proficiency, 2 Difficulty, 1 Setback"
    assert pool(table, "skill", what="mechanics") == "2 Proficiency, 2 Difficulty"


def test_the_site_rolls_each_die_of_the_pool():
    class LastFaces:
        def randrange(self, stop):
            return stop - 1

    # The last face of a Proficiency die is a Triumph, and of a Challenge die a Despair.
    table = Table(rival().unit, LastFaces())
    (roll,) = table.do("skill", what="melee", difficulty="easy", upgrades=1).rolls
    assert [(die.name, die.face) for die in roll.dice] == [("Proficiency", 12), ("Challenge", 12)]
    assert (roll.total, roll.outcome, roll.typed) == ("1 Triumph, 1 Despair", "Failure", False)


@pytest.mark.parametrize(
    ("weapon", "fields", "bad_dice"),
    [
        ("blaster-rifle", {}, "1 Difficulty"),
        ("blaster-rifle", {"range": "long", "defense": 1}, "3 Difficulty, 1 Setback"),
        ("blaster-rifle", {"range": "engaged"}, "3 Difficulty"),
        ("blaster-pistol", {"range": "engaged"}, "2 Difficulty"),
        ("blaster-pistol", {"range": "medium", "beside_ally": True}, "1 Challenge, 1 Difficulty"),
        ("blaster-pistol", {"range": "medium", "silhouette": 3}, "1 Difficulty"),
        ("blaster-pistol", {"adversary": 2}, "1 Challenge, 1 Difficulty"),
        # Cumbersome 3 against Brawn 1, and one more for Auto-fire.
        ("heavy-blaster-rifle", {"auto_fire": True}, "4 Difficulty"),
        ("vibrosword", {}, "2 Difficulty"),
    ],
)
def test_an_attacks_difficulty(weapon, fields, bad_dice):
    assert pool(rival(weapons=[{"item": weapon}]), "attack", what=weapon, **fields) == f"1 Proficiency, {bad_dice}"


def test_a_weapon_has_a_reach_and_may_run_out():
    table = rival(weapons=[{"item": "blaster-pistol"}, {"item": "frag-grenade", "quantity": 2}])
    assert "Engaged, Short or Medium range" in table.refusal("attack", what="blaster-pistol", range="long")
    assert "Engaged or Short range" in table.refusal("attack", what="blaster-pistol", range="medium", stun=True)
    for _ in range(2):
        table.do("attack", what="frag-grenade", success=0)
    assert table.refusal("attack", what="frag-grenade") == "It has no ammunition left."


def test_damage_adds_every_net_success_and_each_further_trigger_adds_10():
    # Brawn 4 + 2, critical 2 and Vicious 1. Three successes are left, with a Triumph and two lots of 2 advantage.
    table = nemesis(weapons=[{"item": "vibrosword"}])
    assert table.do("attack", what="vibrosword", success=3, triumph=1, failure=1, advantage=5, threat=1).words == (
        "9 damage before soak: 6 + 3 for successes.",
        "It has Pierce 2.",
        "If any passes soak, it can roll a Critical Injury, at +30.",
    )
    assert table.do("attack", what="vibrosword", success=1, despair=1).rolls[0].outcome == "Miss"


def test_the_table_of_injuries_has_no_gap():
    rows = list(SYSTEMS["ffg"].book.injuries.values())
    assert [row.low for row in rows] == [1, *(row.high + 1 for row in rows[:-1])]


def test_an_injury_adds_10_until_it_is_healed_even_once_its_effect_has_ended():
    table = rival()
    table.do("critical", faces="86")
    assert pool(table, "skill", what="charm") == "2 Ability, 3 Difficulty"
    table.do("end_encounter")
    assert pool(table, "skill", what="charm") == "2 Ability, 2 Difficulty"
    assert table.do("critical", faces="11").rolls[0].outcome == "Off-Balance"
    assert [pool(table, "skill", what="charm") for _ in range(2)] == [
        "2 Ability, 2 Difficulty, 1 Setback",
        "2 Ability, 2 Difficulty",
    ]
    compromised = table.view.conditions[0].key
    assert pool(table, "mend_injury", what=compromised) == "2 Ability, 2 Difficulty"
    table.do("mend_injury", what=compromised, success=1)
    assert table.do("critical", faces="1").rolls[0].total == "11"


@pytest.mark.parametrize(
    ("roll", "faces", "skill", "dice"),
    [
        (46, "", "lore", "2 Ability, 1 Boost, 3 Difficulty"),
        (46, "", "charm", "2 Ability, 1 Boost, 2 Difficulty"),
        (66, "", "charm", "2 Ability, 2 Difficulty"),
        (106, "9", "charm", "1 Ability, 1 Boost, 2 Difficulty"),
        (116, "", "charm", "2 Ability, 1 Boost, 2 Challenge"),
        (116, "", "perception", "2 Ability, 1 Boost, 2 Challenge, 1 Difficulty"),
        (126, "1", "athletics", "1 Ability, 1 Boost, 2 Difficulty"),
    ],
)
def test_injuries_change_pools(roll, faces, skill, dice):
    table = rival()
    table.do("critical", bonus=roll - 1, faces=f"1 {faces}")
    assert pool(table, "skill", what=skill, boost=1) == dice


def test_a_gruesome_injurys_loss_outlasts_it():
    table = nemesis()
    table.do("critical", bonus=26, faces="00 4")
    table.do("mend_injury", what=table.view.conditions[0].key, success=1)
    assert (table.conditions, pool(table, "skill", what="stealth")) == (
        ["Agility −1 for good"],
        "2 Ability, 2 Difficulty",
    )


def test_bleeding_out_costs_each_turn_and_calls_for_more_criticals():
    table = nemesis()
    table.do("set", what="damage", value=22)
    table.do("critical", bonus=40, faces="95")
    table.rounds(1)
    assert (table.state["damage"], table.trackers["Strain"], table.due) == (23, 1, [])
    table.rounds(1)
    assert table.due == ["critical"]


def test_a_volatile_core_adds_50_and_explodes_as_the_droid_dies():
    table = rival(built=["volatile-power-core"])
    assert table.do("critical", faces="91").rolls[0].outcome == "The End is Nigh"
    table.rounds(1)
    assert table.state["status"] == "active"
    assert "everyone engaged with it takes 10 damage" in " ".join(table.do("next_round").words)
    assert table.state["status"] == "destroyed"


def test_an_erratic_core_fails_once_a_session_on_a_despair():
    table = rival(built=["erratic-power-core"])
    table.do("skill", what="charm", despair=1)
    assert table.due == ["erratic_core"]
    table.do("erratic_core")
    assert table.state["status"] == "disabled"
    table.do("end_encounter")
    table.do("skill", what="charm", despair=1)
    assert (table.state["status"], table.due) == ("active", [])
    table.do("new_session")
    table.do("skill", what="charm", despair=1)
    assert table.due == ["erratic_core"]


def test_an_unknown_flaw_is_for_gms_alone():
    table = rival(programmed=["unknown-flaw"], options={"secrets": ["Cowardly"]})
    assert table.do("skill", what="charm", success=1).secret == ()
    event = table.do("skill", what="charm", threat=1)
    assert "Cowardly" in event.secret[0]
    assert table.unit.compact(table.state, gm=True).gm_notes == ("Unknown Flaw: Cowardly.",)
    assert "Cowardly" not in json.dumps([event.public(), table.state, repr(table.view)])


@pytest.mark.parametrize(
    ("wounds", "fields", "difficulty"),
    [(5, {}, 1), (6, {}, 2), (11, {}, 2), (12, {}, 3), (5, {"itself": True, "no_tools": True}, 3)],
)
def test_repair_is_harder_the_worse_the_wounds(wounds, fields, difficulty):
    table = rival()
    table.do("set", what="damage", value=wounds)
    assert pool(table, "repair_check", **fields) == f"2 Ability, {difficulty} Difficulty"


def test_repair_mends_wounds_and_strain_once_an_encounter():
    table = nemesis(built=["delicate-mechanisms"])
    table.do("damage", amount=13)
    table.do("strain", amount=5)
    assert "2 Difficulty" in table.do("repair_check", success=3, failure=1, advantage=4).rolls[0].formula
    assert (table.state["damage"], table.trackers["Strain"]) == (4, 1)
    assert "one repair check" in table.refusal("repair_check")
    table.do("end_encounter")
    table.do("repair_check", success=9)
    assert table.state["damage"] == 0


def test_five_patches_a_day_mend_3_each_and_a_night_mends_1_and_all_strain():
    table = nemesis()
    table.do("damage", amount=26)
    table.do("strain", amount=6)
    for _ in range(5):
        table.do("patch")
    assert (table.state["damage"], table.refusal("patch")) == (4, "It has had its 5 patches for today.")
    table.do("recover_strain", success=2)
    assert table.trackers["Strain"] == 4
    table.do("rest")
    assert table.trackers == {"Wounds": 3, "Strain": 0, "Patches used today": 0}


def test_a_weeks_rest_heals_an_injury_or_else_a_wound():
    table = rival()
    table.do("damage", amount=8)
    table.do("critical", faces="11")
    table.do("critical", faces="66")
    jolt = table.view.conditions[0].key
    table.do("weeks_rest", what=jolt, failure=1)
    assert (table.state["damage"], table.conditions) == (4, ["Sudden Jolt", "Overpowered"])
    table.do("weeks_rest", what=jolt, triumph=1)
    assert (table.state["damage"], table.conditions) == (4, [])


def test_initiative_goes_by_successes_then_advantage_and_players_win_ties():
    order = SYSTEMS["ffg"].initiative
    rolled = {
        "droid": rival().do("initiative", what="cool", success=2, advantage=1).initiative,
        "guard": order.roll({"success": 1, "advantage": 5}, NoDice()),
        "player": order.typed("2,1"),
        "boss": order.roll({"success": 2, "triumph": 1}, NoDice()),
    }
    assert order.ordered(rolled, rolled.get, lambda name: name == "player") == ["boss", "player", "droid", "guard"]
    assert (rolled["droid"].text, order.by_side) == ("2.1", True)
