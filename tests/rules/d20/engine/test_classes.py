"""Each class at each level, against the progressions as they are printed."""

import pytest

from rules.registry import SYSTEMS, evaluate, parse
from rules.schema.edits import edited
from tests.support.d20 import classed, feats, keys


def row(text):
    return [int(each) for each in text.split()]


def by(formula):
    return [formula(level) for level in range(1, 21)]


GOOD = row("2 3 3 4 4 5 5 6 6 7 7 8 8 9 9 10 10 11 11 12")
MIDDLE = row("1 2 2 2 3 3 4 4 4 5 5 6 6 6 7 7 8 8 8 9")
POOR = row("0 0 1 1 1 2 2 2 3 3 3 4 4 4 5 5 5 6 6 6")
TECH = (
    row("0 0 0 1 1 2 2 3 3 4 4 5 5 6 6 7 7 8 8 9"),
    row("1 1 1 2 2 3 3 3 4 4 5 5 5 6 6 7 7 7 8 8"),
    row("1 1 2 2 2 3 3 4 4 4 5 5 6 6 6 7 7 8 8 8"),
)
FULL, MOST, HALF = by(lambda n: n), by(lambda n: 3 * n // 4), by(lambda n: n // 2)
QUICK, WARY = by(lambda n: (n + 3) // 2), [each + 1 for each in MIDDLE]


def fame(plus):
    return by(lambda n: (n + plus) // 4)


# Attack, the three saves, Defense and reputation; the die; skill points; starting feats; the levels of other feats.
CLASSES = {
    "diplomat": ((HALF, POOR, POOR, GOOD, POOR, fame(2)), 0, 4, 2, ""),
    "expert": ((MOST, POOR, POOR, GOOD, POOR, fame(0)), 0, 6, 2, ""),
    "thug": ((FULL, GOOD, POOR, POOR, by(lambda n: (n + 2) // 3), fame(0)), 0, 2, 3, ""),
    "fringer": ((MOST, GOOD, MIDDLE, POOR, [each + 2 for each in MIDDLE], fame(-1)), 8, 6, 2, "1 7 14 20"),
    "noble": ((MOST, POOR, MIDDLE, GOOD, WARY, fame(4)), 6, 6, 2, "6 9 14 19"),
    "scoundrel": ((MOST, POOR, GOOD, POOR, QUICK, fame(1)), 6, 8, 2, "5 10 15 4 8 12 16 20"),
    "scout": ((MOST, MIDDLE, MIDDLE, MIDDLE, QUICK, fame(0)), 8, 6, 3, "1 8 12 16"),
    "soldier": ((FULL, GOOD, POOR, POOR, by(lambda n: (n + 5) // 2), fame(2)), 10, 4, 6, "2 3 4 6 8 10 12 14 16 18 20"),
    "tech_specialist": ((MOST, *TECH, WARY, fame(1)), 6, 6, 2, ""),
}
SKILLS = {
    "diplomat": "appraise bluff computer-use diplomacy gather-information knowledge profession sense-motive",
    "expert": """appraise astrogate computer-use craft demolitions disable-device disguise entertain forgery gamble
        gather-information handle-animal knowledge pilot profession repair survival treat-injury""",
    "thug": "climb intimidate jump knowledge profession ride swim",
    "fringer": """climb craft gamble handle-animal hide jump knowledge listen pilot profession ride search spot
        survival swim""",
    "noble": "appraise computer-use craft diplomacy disguise entertain knowledge profession ride sense-motive",
    "scoundrel": """appraise astrogate balance bluff computer-use craft demolitions disable-device disguise
        escape-artist forgery gamble gather-information hide knowledge listen move-silently pilot profession repair
        search sleight-of-hand spot tumble""",
    "scout": """astrogate climb computer-use craft demolitions disguise hide jump knowledge listen move-silently pilot
        profession repair ride search spot survival swim""",
    "soldier": "astrogate computer-use craft demolitions intimidate knowledge pilot profession repair treat-injury",
    "tech-specialist": """astrogate computer-use craft demolitions disable-device knowledge pilot profession repair
        search treat-injury""",
}
FREED = {"event": "adventure", "xp": 100_000}
WIPE = {"event": "wipe"}


def level(slug, **gains):
    return {"event": "level", "class": slug, **gains}


@pytest.mark.parametrize("name", CLASSES)
def test_a_class_at_each_level(build, name):
    progressions, die, points, starting, bonus_levels = CLASSES[name]
    for n in range(1, 21):
        totals = build(**classed(**{name: n})).totals
        found = [totals[key] for key in ("base_attack", "fortitude", "reflex", "will", "defense", "reputation")]
        found[4] -= 10
        assert found == [each[n - 1] for each in progressions], n
        assert totals["vitality"] == (int(die + (n - 1) * (die + 1) / 2) if die else 0)
        assert totals["skill_points"] == points * (n + 3)
        assert totals["feat_slots"] == starting + sum(at <= n for at in row(f"1 3 6 9 12 15 18 {bonus_levels}"))


def test_class_skills():
    assert {slug: row.skills for slug, row in SYSTEMS["d20"].book.training.items()} == {
        slug: tuple(names.split()) for slug, names in SKILLS.items()
    }


@pytest.mark.parametrize(
    ("levels", "defense", "vitality"),
    [
        ({"scout": 1, "soldier": 1}, 10 + 2 + 3 - 2, 13),
        ({"soldier": 1, "scout": 1, "noble": 1}, 10 + 3 + 2 + 2 - 4, 18),
        ({"thug": 1, "soldier": 2}, 10 + 1 + 3, 15),
        ({"thug": 1, "expert": 3}, 10 + 1 + 1, 0),
    ],
)
def test_several_classes(build, levels, defense, vitality):
    totals = build(**classed(**levels)).totals
    assert (totals["defense"], totals["vitality"]) == (defense, vitality)


def test_two_rows_of_one_class_are_one_class(build):
    rows = [{"class": "soldier", "levels": 1}] * 2
    assert build(**classed(soldier=2) | {"class_levels": rows}).totals == build(**classed(soldier=2)).totals


def test_each_level_gives_a_point_of_vitality_at_least(build):
    assert build(**classed(noble=3), abilities={"con": 2}).totals["vitality"] == 2 + 1 + 1


def test_classes_cost_nothing_and_typed_bonuses_still_add(build):
    totals = build(**classed(thug=1), class_bonuses={"attack": 2, "fortitude": 1, "vitality": 4}).totals
    assert [totals[key] for key in ("cost", "base_attack", "fortitude", "vitality")] == [700, 3, 3, 4]


def test_class_rows_must_match_the_levels_paid_for():
    document = parse({"system": "d20", "design": {"class_levels": [{"class": "soldier", "levels": 2}]}})
    result = evaluate(document)
    assert (keys(result, "error"), result.totals["base_attack"]) == (["classes:professional", "classes:hero"], 2)
    edits = [edit for problem in result.problems if problem.severity == "error" for edit in problem.fix.edits]
    assert evaluate(edited(document, edits)).legal


def test_the_first_row_holds_the_first_level(build):
    assert build(**classed(thug=1, scoundrel=1)).totals["skill_points"] == 2 * 4 + 8
    assert build(**classed(scoundrel=1, thug=1)).totals["skill_points"] == 8 * 4 + 2


def test_a_logged_level_uses_int_as_it_is_then(build):
    log = [level("expert", ability="int", chosen_feats=feats("iron-will"))]
    result = build(**classed(expert=3), abilities={"int": 11}, service_log=log)
    assert (result.legal, keys(result, "warning"), result.cost) == (True, [], 1700)
    assert [result.totals[key] for key in ("professional_levels", "skill_points", "will")] == [4, 6 * 6 + 7, 4 + 2]


def test_a_wipe_takes_hero_classes_and_a_restore_returns_them(build):
    design = classed(expert=1, soldier=1) | {"equipment": [{"item": "backup-box", "xp": 100}]}
    log = [level("soldier", chosen_feats=feats("toughness")), level("expert"), {"event": "backup"}]
    figures = ("classes", "base_attack", "defense", "vitality", "wounds")
    before, wiped, restored = (
        build(**design, service_log=log + more).totals for more in ([], [WIPE], [WIPE, {"event": "restore"}])
    )
    assert [before[key] for key in figures] == [{"expert": 2, "soldier": 2}, 3, 13, 15, 13]
    assert [wiped[key] for key in figures] == [{"expert": 2}, 1, 10, 0, 10]
    assert restored == before


def ranks(**skills):
    return {"skills": {name.replace("_", "-"): count for name, count in skills.items()}}


HERO = {"professional_levels": 0, "hero_levels": 1}
EXPERT_PICKS = SKILLS["expert"].split()


@pytest.mark.parametrize(
    ("design", "warnings"),
    [
        (classed(thug=1) | ranks(climb=4, jump=4), []),
        (classed(thug=1) | ranks(climb=4, jump=4) | {"unspent_skill_points": 1}, ["skill-points:over"]),
        (classed(thug=1) | ranks(spot=2, listen=2), []),
        (classed(thug=1) | ranks(spot=2, listen=2, climb=1), ["skill-points:over"]),
        (classed(thug=2) | ranks(spot=3), ["cross-class:spot"]),
        (
            classed(thug=1) | {"specialities": [{"skill": "craft", "name": "Nets", "ranks": 3}]},
            ["cross-class:craft:nets"],
        ),
        (
            {"specialities": [{"skill": "craft", "name": name, "ranks": 3} for name in ("Nets", "nets ")]},
            ["ranks:craft:nets"],
        ),
        (ranks(spot=4, hide=4, jump=4, swim=4, climb=4, bluff=4), []),
        (ranks(spot=4, hide=4, jump=4, swim=4, climb=4, bluff=4, ride=1), ["skill-points:over"]),
        (HERO | ranks(spot=4, hide=4, jump=4, swim=4, climb=4, bluff=4, ride=4, pilot=4), []),
        (classed(expert=1) | ranks(repair=4), ["cross-class:repair"]),
        (classed(expert=1) | ranks(appraise=4) | {"class_skills": EXPERT_PICKS[:8]}, []),
        (classed(expert=1) | {"class_skills": EXPERT_PICKS[:9]}, ["class-skills:over"]),
        (classed(expert=1) | {"class_skills": ["spot"]}, ["class-skills:over"]),
        (classed(expert=1, scout=1) | {"class_skills": EXPERT_PICKS[:9]}, ["class-skills:over"]),
        (classed(scout=1, expert=1) | {"class_skills": EXPERT_PICKS[:9]}, []),
        (classed(noble=1) | ranks(spot=4) | {"class_skills": ["spot"]}, []),
        (classed(noble=1) | {"class_skills": ["spot", "hide"]}, ["class-skills:over"]),
        ({"classes": ["Jedi Guardian 1"]}, ["force:jedi-guardian-1"]),
        ({"feats": ["Force-Sensitive", "alter"]}, ["force:force-sensitive", "force:alter"]),
        ({"feats": ["Skill Emphasis (Move Object)"]}, ["force:skill-emphasis-move-object"]),
        ({"feats": ["Weapon focus, force pike", "Skill Emphasis (Sense Motive)", "Knowledge: Jedi lore"]}, []),
        ({"classes": ["Enforcer"]}, []),
        (HERO | {"classes": ["Soldier 1"], "service_log": [WIPE]}, []),
        (HERO | {"class_bonuses": {"defense": 3}, "service_log": [WIPE]}, []),
        ({"hero_levels": 1, "classes": ["Expert 1"], "service_log": [WIPE]}, []),
        ({"classes": ["Medic"], "class_bonuses": {"will": 2}, "service_log": [WIPE]}, []),
        (classed(expert=1) | {"service_log": [level("thug")]}, ["log:level:new-class"]),
        (classed(expert=1) | {"service_log": [FREED, level("thug")]}, []),
        (classed(expert=1) | {"service_log": [level("expert", ability="wis")]}, ["log:abilities"]),
    ],
)
def test_warnings_leave_a_design_legal(build, design, warnings):
    result = build(**design)
    assert (keys(result, "warning"), result.legal) == (warnings, True)


def test_a_levels_kind_follows_its_class_unless_it_is_given(build):
    assert build(service_log=[level("expert")]).totals["professional_levels"] == 2
    assert keys(build(service_log=[FREED, level("expert", kind="hero")]), "error") == ["log:level:class"]


def test_with_no_class_rows_there_are_no_skill_points_to_count(build):
    result = build()
    assert (result.totals["skill_points"], result.totals["skill_points_left"], result.problems) == (None, None, ())
    assert [meter.label for meter in result.meters] == ["Load"]
