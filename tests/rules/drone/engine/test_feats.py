import pytest

from tests.support.designs import figure
from tests.support.saga import attacks, changes, droid, faults, totals

HINDERED = ["acrobatics", "climb", "endurance", "initiative", "jump", "stealth", "swim"]
SIXTH = {"nonheroic": 6}


@pytest.mark.parametrize(
    ("feats", "moved"),
    [
        (["toughness"], {"hit_points": 6}),
        (["improved-defenses"], dict.fromkeys(("reflex", "flat_footed", "fortitude", "will", "threshold"), 1)),
        (["improved-damage-threshold"] * 2, {"threshold": 10}),
        (["martial-arts"] * 2, {"reflex": 2}),
        (["skill-focus:perception"], {"perception": 5}),
        (["skill-training:climb"], {"climb": 5}),
        (["point-blank-shot"], {}),
    ],
)
def test_a_feat_moves_its_own_figures_and_no_other(feats, moved):
    before, after = (droid(SIXTH, each, trained_skills=["perception"]) for each in ([], feats))
    assert changes(before.totals, after.totals) == moved
    assert faults(after) == []


def test_skill_training_adds_a_slot_whether_or_not_its_skill_is_listed():
    for listed in (["jump"], ["jump", "climb"]):
        slots = totals(feats=["skill-training:climb"], trained_skills=listed)["slots"]
        assert slots["trained_skills"] == {"used": 2, "allowed": 2}


@pytest.mark.parametrize(
    ("armor", "armor_class", "penalty"),
    [("plasteel-shell", "light", -2), ("duranium-plating", "medium", -5), ("reinforced-shell", "heavy", -10)],
)
def test_armor_proficiency_lifts_the_check_penalty(armor, armor_class, penalty):
    keys = {"parts": [armor, "heuristic-processor", "hand"], "weapons": [{"item": "knife"}]}
    others = [f"armor-proficiency:{each}" for each in ("light", "medium", "heavy") if each != armor_class]
    skilled, unskilled = totals(feats=[f"armor-proficiency:{armor_class}"], **keys), totals(feats=others, **keys)
    assert changes(skilled, unskilled) == dict.fromkeys(HINDERED, penalty)
    assert [each["bonus"] for each in skilled["attacks"]] == [0, -5]
    assert [each["bonus"] for each in unskilled["attacks"]] == [penalty, penalty - 5]


def test_proficiency_and_focus_are_for_one_group():
    keys = {"parts": ["hand"], "weapons": [{"item": "blaster-pistol"}, {"item": "blaster-rifle"}]}
    assert attacks(feats=["weapon-proficiency:pistols"], **keys) == [(0, "1d3"), (0, "3d6"), (-5, "3d8"), (-10, "3d8")]
    feats = ["weapon-proficiency:rifles", "weapon-focus:rifles", "weapon-focus:simple"]
    assert attacks(feats=feats, **keys) == [(1, "1d3"), (-5, "3d6"), (1, "3d8"), (-4, "3d8")]


@pytest.mark.parametrize(("dex", "light"), [(18, 4 + 4), (8, 4 + 1)])
def test_finesse_uses_dex_for_light_weapons_if_it_is_better(dex, light):
    weapons = [{"item": "vibroblade"}, {"item": "vibro-ax"}]
    feats = ["weapon-finesse", "weapon-proficiency:advanced-melee"]
    lines = attacks(SIXTH, feats, ["hand"], {"str": 12, "dex": dex}, weapons=weapons)
    assert lines == [(light, "1d3+1"), (light, "2d6+1"), (4 + 1, "2d10+2")]


@pytest.mark.parametrize(
    ("size", "limb", "steps"),
    [
        ("medium", "probe", "1d2 1d3 1d4"),
        ("medium", "claw", "1d6 1d8 1d10"),
        ("huge", "claw", "1d10 1d12 1d12"),
        ("gargantuan", "claw", "2d8 2d10 2d12"),
        ("colossal", "claw", "2d10 2d12 2d12"),
    ],
)
def test_martial_arts_steps_the_unarmed_die(size, limb, steps):
    lines = [attacks(feats=["martial-arts"] * count, parts=[limb], size=size)[0] for count in (1, 2, 3)]
    assert [damage.partition("+")[0] for _, damage in lines] == steps.split()


@pytest.mark.parametrize(("strength", "penalty"), [(13, -2), (12, -5)])
def test_rapid_shot_gives_each_proficient_gun_a_second_line(strength, penalty):
    weapons = [{"item": slug} for slug in ("blaster-rifle", "blaster-pistol", "frag-grenade")]
    feats = ["rapid-shot", "weapon-proficiency:rifles", "weapon-proficiency:simple"]
    result = droid({"soldier": 4}, feats, abilities={"str": strength}, weapons=weapons)
    lines = [(each["bonus"], each["damage"], each["weapon"]) for each in result.totals["attacks"]]
    assert lines == [(4, "3d8+2", 0), (-1, "3d6+2", 1), (4, "4d6+2", 2), (4 + penalty, "4d8+2", 0), (-1, "3d8+2", 0)]
    assert figure(result, "Blaster rifle with Rapid Shot").value.endswith("(4d8+2 energy)")


@pytest.mark.parametrize(
    ("classes", "feats", "unmet"),
    [
        ({"soldier": 1}, ["skill-training:stealth"], "skill-training:stealth"),
        ({"soldier": 1}, ["skill-focus:climb"], "skill-focus:climb"),
        ({"soldier": 1}, ["armor-proficiency:medium"], "armor-proficiency:medium"),
        ({"soldier": 1}, ["armor-proficiency:light", "armor-proficiency:heavy"], "armor-proficiency:heavy"),
        ({"soldier": 1}, ["armor-proficiency:light", "weapon-focus:heavy"], "weapon-focus:heavy"),
        ({"scout": 1}, ["weapon-finesse"], "weapon-finesse"),
        ({"scout": 1}, ["rapid-shot"], "rapid-shot"),
        ({"soldier": 2}, ["martial-arts"] * 2, "martial-arts"),
        ({"soldier": 5}, ["martial-arts"] * 3, "martial-arts"),
    ],
)
def test_an_unmet_need_is_a_warning(classes, feats, unmet):
    assert faults(droid(classes, feats)) == [("warning", f"feat-needs:{unmet}")]


@pytest.mark.parametrize(("feat", "most"), [("toughness", 1), ("skill-focus:climb", 1), ("martial-arts", 3)])
def test_a_repeat_that_is_not_allowed_is_an_error_and_adds_nothing(feat, most):
    enough, over = (droid({"soldier": 6}, [feat] * count, trained_skills=["climb"]) for count in (most, most + 1))
    assert (faults(enough), faults(over)) == ([], [("error", f"feat-again:{feat}")])
    assert changes(enough.totals, over.totals) == {}


@pytest.mark.parametrize("feat", ["skill-focus", "skill-focus:rifles"])
def test_a_feat_without_a_fitting_choice_asks_for_one(feat):
    result = droid(feats=[feat])
    assert (faults(result), changes(totals(), result.totals)) == ([("warning", "feat-choice:skill-focus")], {})
