"""Abilities, classes, defenses and skills."""

from itertools import accumulate

import pytest

from rules.registry import evaluate
from rules.schema.edits import edited
from rules.schema.validation import MalformedError
from tests.support.designs import fields_at_fault, figure, result_of
from tests.support.saga import changes, droid, droid_document, faults, totals

# Base attack from level 1 to 20, as a class table prints it.
SLOW = [0, 1, 2, 3, 3, 4, 5, 6, 6, 7, 8, 9, 9, 10, 11, 12, 12, 13, 14, 15]
FAST = list(range(1, 21))
# First hit points, the die, base attack, class defenses, trained skills and starting feats (with Int 10).
CLASSES = {
    "nonheroic": (2.5, 4, SLOW, (0, 0, 0), 1, 3),
    "noble": (18, 6, SLOW, (1, 0, 2), 6, 2),
    "scoundrel": (18, 6, SLOW, (2, 0, 1), 4, 3),
    "scout": (24, 8, SLOW, (2, 1, 0), 5, 3),
    "soldier": (30, 10, FAST, (1, 2, 0), 3, 5),
}
FEAT_LEVELS = (1, 3, 6, 9, 12, 15, 18)
KNOWLEDGE = [
    f"knowledge-{field}"
    for field in ("bureaucracy", "galactic-lore", "life-sciences", "physical-sciences", "social-sciences", "technology")
]
SKILLS = {
    "str": ["climb", "jump", "swim"],
    "dex": ["acrobatics", "initiative", "pilot", "ride", "stealth"],
    "int": [*KNOWLEDGE, "knowledge-tactics", "mechanics", "use-computer"],
    "wis": ["perception", "survival", "treat-injury"],
    "cha": ["deception", "gather-information", "persuasion"],
}
EVERY_SKILL = ["endurance", *(slug for slugs in SKILLS.values() for slug in slugs)]
CLASS_SKILLS = {
    "noble": "deception gather-information persuasion ride treat-injury use-computer",
    "scoundrel": "acrobatics deception gather-information mechanics persuasion stealth use-computer",
    "scout": "climb endurance jump mechanics ride stealth survival swim",
    "soldier": "climb endurance jump mechanics swim treat-injury use-computer",
}


@pytest.mark.parametrize("slug", CLASSES)
def test_a_class_at_each_level(slug):
    first, die, base_attack, bonuses, skills, starting_feats = CLASSES[slug]
    for level, hit_points in enumerate(accumulate([first, *[(die + 1) / 2] * 19]), 1):
        heroic_levels = range(1, level + 1) if slug != "nonheroic" else ()
        feats = starting_feats + sum(at <= level for at in FEAT_LEVELS) + sum(at % 2 == 0 for at in heroic_levels)
        result = droid({slug: level})
        ours = result.totals
        assert result.legal
        assert (ours["hit_points"], ours["base_attack"]) == (int(hit_points), base_attack[level - 1])
        assert [ours[name] - 10 - len(heroic_levels) for name in ("reflex", "fortitude", "will")] == list(bonuses)
        assert ours["challenge_level"] == (level if heroic_levels else level // 3)
        assert ours["force_points"] == (5 + level // 2 if heroic_levels else 0)
        assert ours["initiative"] == level // 2
        allowed = {name: each["allowed"] for name, each in ours["slots"].items()}
        assert allowed == {"trained_skills": skills, "feats": feats, "talents": sum(at % 2 for at in heroic_levels)}


def test_several_classes():
    ours = totals({"nonheroic": 1, "scout": 3, "soldier": 1, "noble": 1})
    # 2.5 + 3 × 4.5 + 5.5 + 3.5, and base attack 0 + 2 + 1 + 0.
    assert (ours["hit_points"], ours["base_attack"], ours["challenge_level"], ours["force_points"]) == (25, 3, 5, 8)
    assert (ours["reflex"], ours["fortitude"], ours["will"]) == (17, 17, 17)
    # 3 to start, 3 by level, 1 for scout 2, and one from each later class.
    assert [each["allowed"] for each in ours["slots"].values()] == [1, 10, 4]


def test_a_noble_starts_with_linguist_from_int_13():
    allowed = [totals({"noble": 1}, abilities={"int": typed})["slots"]["feats"]["allowed"] for typed in (10, 11)]
    assert allowed == [3, 4]


@pytest.mark.parametrize(
    ("degree", "scores"),
    [(1, "8 10 12 12 10"), (2, "10 10 12 10 8"), (3, "8 10 10 12 12"), (4, "10 12 8 10 8"), (5, "14 10 6 10 6")],
)
def test_a_degrees_modifiers(degree, scores):
    ours = result_of("drone", saga={"degree": degree}).totals["abilities"]
    assert ours == dict(zip(SKILLS, map(int, scores.split()), strict=True))


@pytest.mark.parametrize(
    ("size", "figures", "limit_kg"),
    [
        # Str, Dex, Reflex, Stealth, hit points, threshold and grapple, from 10s at nonheroic 1.
        ("fine", (2, 18, 24, 24, 2, 6, -16), 0.04),
        ("diminutive", (4, 16, 18, 18, 2, 7, -12), 4),
        ("tiny", (6, 14, 14, 12, 2, 8, -8), 18),
        ("small", (8, 12, 12, 6, 2, 9, -4), 48),
        ("medium", (10, 10, 10, 0, 2, 10, 0), 100),
        ("large", (18, 8, 8, -6, 12, 19, 9), 648),
        ("huge", (26, 6, 6, -12, 22, 28, 18), 3380),
        ("gargantuan", (34, 6, 3, -17, 52, 42, 27), 11560),
        ("colossal", (42, 6, -2, -22, 102, 76, 36), 35280),
    ],
)
def test_each_size(size, figures, limit_kg):
    ours = totals(size=size, parts=["heuristic-processor"])
    flat = ours | ours["abilities"] | ours["skills"]
    assert (
        tuple(flat[key] for key in ("str", "dex", "reflex", "stealth", "hit_points", "threshold", "grapple")) == figures
    )
    assert ours["loads_kg"] == {"heavy": limit_kg / 4, "straining": limit_kg / 2, "limit": limit_kg}


def test_a_score_is_at_least_1():
    ours = totals(size="fine", abilities={"str": 3})
    assert (ours["abilities"]["str"], ours["fortitude"]) == (1, 5)


def test_a_rolled_total_replaces_only_the_average_and_is_marked():
    result = droid({"soldier": 3}, ["toughness"], size="large", hit_points=44)
    assert result.totals["hit_points"] == result.wound_boxes == 44 + 10 + 3
    assert (figure(result, "hp").formula, figure(result, "hp").origin) == (
        "44 (rolled) + 10 (size) + 3 (Toughness)",
        "typed",
    )


def test_armor_replaces_heroic_level_even_when_lower_and_caps_dex():
    bare, armored = (totals({"scout": 10}, parts=parts, abilities={"dex": 24}) for parts in ([], ["plasteel-shell"]))
    assert (bare["reflex"], bare["flat_footed"]) == (10 + 10 + 2 + 7, 22)
    assert (armored["reflex"], armored["flat_footed"]) == (10 + 2 + 2 + 5, 14)


def test_flat_footed_keeps_a_dex_penalty():
    assert totals(abilities={"dex": 6})["flat_footed"] == 8


@pytest.mark.parametrize("ability", SKILLS)
def test_each_skill_follows_its_ability(ability):
    before, after = (totals(trained_skills=EVERY_SKILL, abilities={ability: score}) for score in (10, 14))
    assert changes(before, after).keys() & EVERY_SKILL == set(SKILLS[ability])
    assert before["skills"].keys() == set(EVERY_SKILL)


@pytest.mark.parametrize("slug", CLASSES)
def test_class_skills(slug):
    shared = ["initiative", "knowledge-tactics", "perception", "pilot", *(KNOWLEDGE if slug != "soldier" else ())]
    own = {*shared, *CLASS_SKILLS[slug].split()} if slug in CLASS_SKILLS else set(EVERY_SKILL)
    found = faults(droid({slug: 1}, trained_skills=EVERY_SKILL))
    outside = {key.partition(":")[2] for _, key in found if key.startswith("class-skill")}
    assert outside == set(EVERY_SKILL) - own


def test_the_processor_decides_the_untrained_skills():
    basic = {"acrobatics", "climb", "jump", "perception", "initiative"}
    assert totals()["skills"].keys() == totals(parts=["remote-receiver"])["skills"].keys() == basic
    assert totals(parts=["heuristic-processor"])["skills"].keys() == set(EVERY_SKILL) - {"mechanics"}
    assert totals(trained_skills=["mechanics"])["skills"]["mechanics"] == 5
    assert totals({"nonheroic": 4})["endurance"] == 2


@pytest.mark.parametrize(
    ("target", "moved"),
    [
        ("reflex", ["flat_footed"]),
        ("fortitude", ["threshold"]),
        ("base_attack", ["grapple"]),
        *[(alone, []) for alone in ("hit_points", "flat_footed", "will", "threshold", "grapple", "challenge_level")],
        *[(alone, []) for alone in ("force_points", "initiative", "perception", "climb")],
    ],
)
def test_a_typed_bonus_carries_on_to_what_is_built_on_it(target, moved):
    result = droid(bonuses=[{"to": target, "amount": 3, "reason": "A talent"}])
    assert changes(totals(), result.totals) == dict.fromkeys([target, *moved], 3)
    typed = [each.value for block in result.stat_block for each in block.figures if each.origin == "typed"]
    assert typed == ["+3 (A talent)"]


@pytest.mark.parametrize(
    ("rows", "key"),
    [
        ([], "no-class"),
        ([("scout", 1), ("scout", 1)], "class-twice:scout"),
        ([("scout", 0)], "no-levels:scout"),
        ([("scout", 21)], "level"),
        ([("scout", 11), ("noble", 10)], "level"),
    ],
)
def test_classes_that_are_errors(rows, key):
    result = result_of("drone", saga={"classes": [{"class": slug, "levels": levels} for slug, levels in rows]})
    assert faults(result) == [("error", key)]
    assert result.totals["level"] == sum(levels for _, levels in rows)


def test_too_many_choices_warn_and_too_few_are_a_note():
    full = droid(trained_skills=["climb", "jump"], other_feats=list("abcde"), talents=["Any"])
    assert faults(full) == [("warning", f"slots:{name}") for name in ("trained_skills", "feats", "talents")]
    assert [(meter.text, meter.over) for meter in full.meters] == [("2 of 1", True), ("5 of 4", True), ("1 of 0", True)]
    assert [(each.severity, each.message) for each in droid().problems] == [
        ("note", "Still to choose: 1 trained skill and 4 feats.")
    ]


@pytest.mark.parametrize(
    ("slug", "names"),
    [
        ("noble", "pistols simple linguist"),
        ("scoundrel", "pistols simple point-blank-shot"),
        ("scout", "pistols rifles simple"),
        ("soldier", "pistols rifles simple light medium"),
    ],
)
def test_one_press_adds_the_starting_feats(slug, names):
    document = droid_document({slug: 1}, abilities={"int": 11})
    (problem,) = [each for each in evaluate(document).problems if each.fix]
    saga = edited(document, problem.fix.edits).design.saga
    assert [*(row.choice or row.feat for row in saga.feats), *saga.other_feats] == names.split()


def test_a_character_is_free_and_the_bill_says_so():
    result = droid({"soldier": 20}, ["toughness"])
    assert (result.cost, result.ledger[-1].label, result.ledger[-1].amount) == (360, "Levels, abilities and feats", 0)


def test_a_drone_without_a_character_has_none_of_its_totals():
    keys = {"cost", "list_cost", "locomotion_cost", "cost_factor", "weight_kg", "speeds"}
    assert result_of("drone").totals.keys() == keys


@pytest.mark.parametrize(
    "saga", [{"degree": 6}, {"degree": True}, {"trained_skills": ["use-the-force"]}, {"abilities": {"con": 10}}]
)
def test_what_no_droid_can_be_is_malformed(saga):
    with pytest.raises(MalformedError, match=r"design\.saga\."):
        result_of("drone", saga=saga)


def test_a_campaign_limits_level_and_bans_classes_feats_and_weapons():
    document = droid_document({"scout": 2, "soldier": 2}, ["toughness"], weapons=[{"item": "thermal-detonator"}])
    assert fields_at_fault(document, limits={"level": 3}) == ["saga.classes"]
    assert fields_at_fault(document, limits={"level": 4}) == []
    bans = ["classes:soldier", "classes:noble", "feats:toughness", "weapons:thermal-detonator"]
    assert fields_at_fault(document, bans=bans) == ["weapons.0.item", "saga.classes.1.class", "saga.feats.0.feat"]
