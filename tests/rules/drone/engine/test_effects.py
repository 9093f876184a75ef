"""Each kind of effect, worked by hand. Unless it says otherwise, the droid is a soldier 4 with 10 in every score."""

import pytest

from tests.support.saga import changes, droid, faults, picked

LIGHT = "armor-proficiency:light"
EVERY_GROUP = [f"weapon-proficiency:{group}" for group in ("simple", "pistols", "rifles", "heavy", "advanced-melee")]


def hero(*talents, levels=4, **keys):
    return droid(keys.pop("classes", {"soldier": levels}), picked_talents=picked(*talents), **keys)


def moved(*talents, **keys):
    return changes(hero(**keys).totals, hero(*talents, **keys).totals)


def lines(weapon, *talents, feats=(), **keys):
    weapons = [weapon if isinstance(weapon, dict) else {"item": weapon}]
    attacks = hero(*talents, weapons=weapons, feats=[*EVERY_GROUP, *feats], **keys).totals["attacks"]
    return {each["mode"]: (each["bonus"], each["damage"]) for each in attacks if each["weapon"] == 0}


def test_adding_to_totals_and_skills():
    assert moved("expert-grappler") == {"grapple": 2}
    assert moved("tough-as-nails") == {"second_winds": 1}
    assert moved("cargo-hauler") == {"climb": 5, "jump": 5}
    assert hero("cargo-hauler").totals["loads_kg"] == {"heavy": 50, "straining": 100, "limit": 200}
    assert hero("tough-as-nails", classes={"nonheroic": 4}).totals["second_winds"] == 0


@pytest.mark.parametrize(("parts", "more"), [([], 2), (["plasteel-shell"], 2), (["durasteel-battle-armor"], 0)])
def test_long_stride_is_free_and_needs_light_armor_or_none(parts, more):
    keys = {"parts": parts, "locomotion": [{"type": "walking", "climbing_claws": True}]}
    assert hero("long-stride", **keys).totals["speeds"] == {"walking": 6 + more, "climb": 3 + more}
    assert hero("long-stride", **keys).cost == hero(**keys).cost


def test_talents_for_a_group_reach_only_that_group():
    names = ("weapon-specialization", "devastating-attack", "penetrating-attack")
    talents = [f"{greater}{name}:pistols" for name in names for greater in ("", "greater-")]
    weapons = [{"item": "blaster-pistol"}, {"item": "ion-rifle"}]
    attacks = hero(*talents, "greater-weapon-focus:pistols", weapons=weapons, feats=EVERY_GROUP).totals["attacks"]
    found = [(each["bonus"], each["damage"], each["beats_threshold"], each["beats_reduction"]) for each in attacks]
    assert found == [(5, "3d6+6", 10, 10), (4, "3d8+2", 0, 0)]


def test_a_gunslinger_adds_half_its_levels_with_pistols():
    classes = {"soldier": 7, "gunslinger": 5}
    assert lines("blaster-pistol", classes=classes) == {None: (12, "3d6+8")}
    assert lines("ion-rifle", classes=classes) == {None: (12, "3d8+6")}


@pytest.mark.parametrize(
    ("talents", "strength", "added"),
    [
        ([], 16, [5, 5, 8, 2]),
        (["melee-smash"], 16, [6, 6, 9, 2]),
        (["droid-smash"], 16, [5, 8, 8, 2]),
        (["heavy-duty-actuators"], 16, [8, 8, 8, 2]),
        (["droid-smash", "heavy-duty-actuators"], 16, [8, 8, 8, 2]),
        (["heavy-duty-actuators"], 8, [1, 1, 1, 2]),
    ],
)
def test_strength_in_damage(talents, strength, added):
    weapons = [{"item": slug} for slug in ("vibroblade", "vibro-ax", "blaster-pistol")]
    attacks = hero(*talents, weapons=weapons, parts=["hand"], abilities={"str": strength}).totals["attacks"]
    assert [int(each["damage"].partition("+")[2]) for each in attacks] == added


def test_counting_an_ability():
    sciences = ["knowledge-life-sciences", "knowledge-physical-sciences"]
    assert moved("science-analyzer", abilities={"int": 14}, trained_skills=sciences) == dict.fromkeys(sciences, 3)
    assert moved("uncanny-dodge-i", abilities={"dex": 16}, feats=["martial-arts"]) == {"flat_footed": 3}
    assert moved("uncanny-dodge-i", abilities={"dex": 6}) == {}
    # A plasteel shell allows 5.
    assert moved("uncanny-dodge-i", abilities={"dex": 24}, parts=["plasteel-shell"]) == {"flat_footed": 5}


@pytest.mark.parametrize(
    ("talents", "levels", "feats", "reflex"),
    [
        ([], 9, [LIGHT], 15),
        (["armored-defense"], 9, [LIGHT], 20),
        (["armored-defense"], 3, [LIGHT], 15),
        (["armored-defense", "second-skin"], 9, [], 15),
        (["armored-defense", "improved-armored-defense"], 9, [LIGHT], 22),
        (["improved-armored-defense"], 1, [LIGHT], 15),
        (["second-skin"], 9, [LIGHT], 16),
        (["improved-armored-defense", "second-skin"], 9, [LIGHT], 22),
    ],
)
def test_armor_and_level_in_a_durasteel_shell_of_4(talents, levels, feats, reflex):
    assert hero(*talents, levels=levels, feats=feats, parts=["durasteel-shell"]).totals["reflex"] == reflex


def test_armor_mastery_lifts_the_cap_on_dex():
    assert moved("armor-mastery", abilities={"dex": 24}, parts=["plasteel-shell"], feats=[LIGHT]) == {"reflex": 1}


def test_only_the_best_reduction_counts_and_bonuses_add_to_it():
    effects = [
        {"kind": "reduce", "amount": 3},
        {"kind": "reduce", "amount": 5, "except": ["energy"]},
        {"kind": "reduce", "amount": 9, "when": ["armored"]},
    ]
    bonuses = [{"to": "damage_reduction", "amount": 1, "reason": ""}]
    found = hero(classes={"soldier": 7, "elite-trooper": 4}, effects=effects, bonuses=bonuses).totals
    assert found["damage_reduction"] == 4
    assert found["reductions"] == [{"kind": "reduce", "amount": 5, "except": ["energy"]}]


def test_flags():
    assert "knowledge-tactics" not in hero().totals["skills"]
    found = hero("educated", "evasion", "modification-specialist").totals
    assert (found["skills"]["knowledge-tactics"], found["flags"]) == (2, ["educated", "evasion", "self-service"])
    assert (hero().totals["modifying"]["own_work"], found["modifying"]["own_work"]) == (-5, 0)


def test_defensive_electronics_guards_only_against_reprogramming():
    found = hero("defensive-electronics", classes={"soldier": 3, "independent-droid": 2}).totals
    assert (found["will"], found["modifying"]["reprogram_dc"]) == (19, 21)


def test_helpless_reflex():
    assert hero(abilities={"dex": 16}, feats=["martial-arts"]).totals["helpless_reflex"] == 10


@pytest.mark.parametrize(
    ("strength", "talents", "autofire", "burst"),
    [(13, [], -1, -1), (12, [], -1, -6), (13, ["controlled-burst"], 2, 2), (12, ["controlled-burst"], 2, -3)],
)
def test_autofire_and_burst_fire(strength, talents, autofire, burst):
    keys, modes = {"feats": ["burst-fire"], "abilities": {"str": strength}}, {"autofire": (autofire, "3d8+2")}
    modes["burst-fire"] = (burst, "5d8+2")
    assert lines("blaster-rifle", *talents, **keys) == {None: (4, "3d8+2")} | modes
    assert lines("light-repeating-blaster", *talents, **keys) == modes
    assert lines("ion-rifle", *talents, **keys) == {None: (4, "3d8+2")}


def test_a_weapon_with_no_single_shot_autofires_in_its_other_lines():
    assert lines("light-repeating-blaster", feats=["double-attack:rifles"])["double-attack"] == (-6, "3d8+2")


@pytest.mark.parametrize(("talents", "braced"), [([], 3), (["controlled-burst"], 2)])
def test_bracing_cancels_no_more_than_is_left(talents, braced):
    weapons = [{"item": "light-repeating-blaster"}, {"item": "blaster-rifle"}]
    assert [each["braced"] for each in hero(*talents, weapons=weapons).totals["attacks"]] == [braced, 0, 0]


@pytest.mark.parametrize(
    ("numerals", "multiattack", "bonus"),
    [("i", 0, -1), ("i ii", 0, 2), ("iii i ii", 0, 4), ("i", 2, 3), ("i ii", 2, 4)],
)
def test_two_weapons(numerals, multiattack, bonus):
    feats = [f"dual-weapon-mastery-{numeral}" for numeral in numerals.split()]
    found = lines("blaster-pistol", *["multiattack-proficiency:pistols"] * multiattack, feats=feats)
    assert found == {None: (4, "3d6+2"), "two-weapons": (bonus, "3d6+2")}


def test_double_attack_is_for_its_group_and_a_line_needs_proficiency():
    assert lines("blaster-pistol", feats=["double-attack:pistols"])["double-attack"] == (-1, "3d6+2")
    assert [*lines("blaster-pistol", feats=["double-attack:rifles"])] == [None]
    assert len(hero(weapons=[{"item": "blaster-pistol"}], feats=["double-attack:pistols"]).totals["attacks"]) == 1


@pytest.mark.parametrize(
    ("weapon", "dex", "line"),
    [
        ("vibro-ax", 13, (2, "3d10+2")),
        ("vibro-ax", 12, (-1, "3d10+2")),
        ("knife", 12, (2, "2d4+2")),
        ("ion-pistol", 13, None),
    ],
)
def test_rapid_strike(weapon, dex, line):
    assert lines(weapon, feats=["rapid-strike"], abilities={"dex": dex}).get("rapid-strike") == line


def test_homebrew_has_the_same_effects_and_is_marked():
    keen = {"kind": "add", "to": "damage", "amount": 3, "when": ["chosen"]}
    triple = {"kind": "line", "mode": "Triple Attack", "penalty": -10}
    homebrew = {
        "talents": [{"slug": "x-keen", "name": "Keen", "takes_group": True, "repeats": True, "effects": [keen]}],
        "feats": [{"slug": "x-triple", "name": "Triple", "effects": [triple]}],
    }
    keys = {"feats": ["x-triple"], "house_rules": {"homebrew": homebrew}}
    found = lines("blaster-pistol", "x-keen:pistols", "x-keen:pistols", **keys)
    assert found == {None: (4, "3d6+8"), "triple-attack": (-6, "3d6+8")}
    result = hero("x-keen:pistols", effects=[{"kind": "reduce", "amount": 2, "reason": "Shell"}], **keys)
    origins = {figure.label: figure.origin for block in result.stat_block for figure in block.figures}
    assert [origins[label] for label in ("Keen (pistols)", "Triple", "DR 2")] == ["house", "house", "typed"]
    assert faults(result) == []


def test_an_unfinished_effect_says_so_and_does_nothing():
    result = hero(effects=[{"kind": "add", "amount": 3}])
    assert (faults(result), changes(hero().totals, result.totals)) == ([("warning", "effect-needs:to")], {})


def test_modes_of_your_own_are_held_to_four():
    effects = [{"kind": "line", "mode": f"mode {number}"} for number in range(5)]
    assert len(lines("knife", effects=effects)) == 5
    assert faults(hero(effects=effects)) == [("warning", "own-modes")]
