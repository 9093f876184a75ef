"""What a wipe takes and a restore brings back, and what a logged level gives."""

import random

import pytest

from rules.registry import SYSTEMS, evaluate, parse
from rules.schema.edits import edited
from tests.support.d20 import PROFESSIONAL, classed, feats, keys

BACKUP, WIPE, RESTORE = ({"event": event} for event in ("backup", "wipe", "restore"))
FREED = {"event": "adventure", "xp": 50_000}
BOX = {"equipment": [{"item": "backup-box", "xp": 50_000}]}
SOLDIER_FEATS = ["armor-proficiency:light", *(f"group:{each}" for each in ("blaster-rifles", "heavy", "vibro"))]
# Thug 1 alone has 8 skill points, 4 ranks at most, three feats from its list and one of any kind.
VETERAN = classed(thug=1, soldier=2) | {
    "chosen_feats": feats(*SOLDIER_FEATS, "group:blaster-pistols", "group:simple", "alertness", "iron-will"),
    "skills": {"repair": 2, "intimidate": 6, "climb": 2},
    "specialities": [{"skill": "knowledge", "name": "Tactics", "ranks": 4}],
    "classes": ["Soldier 2", "Porter"],
    "class_bonuses": {"attack": 2, "will": 1},
    "skill_bonuses": {"climb": 5},
}


def labels(result, title):
    return [figure.label for block in result.stat_block if block.title == title for figure in block.figures]


def test_hero_levels_alone_leave_nothing(build):
    wiped = build(**VETERAN | classed(soldier=3) | {"feats": ["Cleave"], "service_log": [WIPE]})
    blank = build(professional_levels=0, hero_levels=1, service_log=[WIPE])
    for key in ("skills", "specialities", "base_attack", "will", "defense", "attacks"):
        assert wiped.totals[key] == blank.totals[key]
    assert (labels(wiped, "Feats"), "Classes" in labels(wiped, "Character")) == ([], False)


def test_both_kinds_keep_what_the_professional_levels_allow(build):
    result = build(**VETERAN, service_log=[WIPE])
    assert labels(result, "Feats") == [
        "Alertness",
        "Armor Proficiency (light)",
        "Weapon Group Proficiency (vibro, blaster pistols)",
    ]
    # In the sheet's order: Climb takes 2 points, Intimidate falls to its cap of 4, and Knowledge gets the last 2.
    assert result.totals["specialities"] == [{"skill": "knowledge", "name": "Tactics", "bonus": 2}]
    assert [result.totals["skills"].get(slug) for slug in ("climb", "repair", "intimidate")] == [2, None, 4]
    assert [result.totals[key] for key in ("base_attack", "will", "skill_points_left", "feat_slots_left")] == [
        1,
        0,
        0,
        0,
    ]
    entry = result.details["service_log"][0]
    for lost in (
        "2 Hero levels",
        "Iron Will",
        "(heavy)",
        "Repair 2",
        "Intimidate 2",
        "Soldier 2",
        "attack +2",
        "Climb +5",
    ):
        assert lost in entry
    assert "Porter" not in entry


def test_the_entry_chooses_otherwise(build):
    wipe = WIPE | {"keep_feats": ["iron-will"], "keep_skills": ["repair"], "keep_bonuses": ["will", "climb"]}
    result = build(**VETERAN, service_log=[wipe])
    assert "Alertness" not in labels(result, "Feats")
    assert [result.totals["skills"][slug] for slug in ("repair", "climb", "intimidate")] == [2, 2 + 5, 2]
    assert [result.totals[key] for key in ("will", "base_attack")] == [2 + 1, 1]


def test_a_class_taken_again_gets_its_starting_feats_back(build):
    design = VETERAN | {"service_log": [WIPE, FREED, {"event": "level", "class": "soldier"}]}
    document = parse({"system": "d20", "design": design})
    (note,) = [each for each in evaluate(document).problems if each.key.startswith("feats:starting")]
    assert "feats:starting" not in keys(evaluate(parse(edited(document.as_json(), note.fix.edits))), "note")


def random_training(source):
    book = SYSTEMS["d20"].book
    names = [*SOLDIER_FEATS, "group:simple", "group:blaster-pistols", "group:primitive", "weapon-focus:knife"]
    names += ["skill-emphasis:repair", "gearhead", "athletic", "toughness", "persuasive", "dodge", "iron-will"]
    return {
        "chosen_feats": feats(*source.sample(names, source.randint(0, 12))),
        "feats": source.sample(["Cleave", "Toughness", "Ambidexterity"], source.randint(0, 2)),
        "skills": {slug: source.randint(1, 8) for slug in source.sample(list(book.skills), source.randint(0, 9))},
        "specialities": [{"skill": "craft", "name": "Nets", "ranks": source.randint(0, 6)}],
    }


@pytest.mark.parametrize("seed", range(4))
def test_a_wipe_leaves_nothing_overspent_and_a_restore_undoes_it(build, seed):
    source, book = random.Random(seed), SYSTEMS["d20"].book
    heroes = [slug for slug in book.classes if slug not in PROFESSIONAL]
    for _ in range(40):
        built = [source.choice(heroes), *source.sample(PROFESSIONAL, source.randint(0, 2))]
        source.shuffle(built)
        design = classed(**{slug: source.randint(1, 3) for slug in built}) | random_training(source) | BOX
        design |= {"class_skills": source.sample(list(book.skills), 5), "unspent_skill_points": source.choice([0, 9])}
        design |= {"class_levels": []} if source.random() < 0.2 else {}
        gains = [
            {"event": "level", "class": source.choice(built), "ability": source.choice([None, "int"])}
            | random_training(source)
            for _ in range(source.randint(0, 3))
        ]
        wipe = WIPE | {"keep_feats": ["dodge"], "keep_skills": ["craft:nets"]} if source.random() < 0.5 else WIPE
        log = [FREED, *gains, BACKUP]
        before, wiped, twice, restored = (
            build(**design, service_log=log + more) for more in ([], [wipe], [wipe, WIPE], [wipe, RESTORE])
        )
        assert [key for key in keys(wiped, "warning") if not key.startswith("caution:")] == [], design
        assert (twice.totals, wiped.cost) == (wiped.totals, before.cost)
        assert (restored.totals, restored.problems) == (before.totals, before.problems)


def test_a_levels_ranks_go_to_the_speciality_that_it_names(build):
    history = {"skill": "knowledge", "name": "History"}
    level = {"event": "level", "class": "diplomat", "specialities": [history | {"name": "history ", "ranks": 1}]}
    totals = build(**classed(diplomat=1), specialities=[history | {"ranks": 4}], service_log=[level]).totals
    assert ([row["bonus"] for row in totals["specialities"]], "knowledge" in totals["skills"]) == ([5], False)
    assert totals["skill_points_left"] == 4 * 5 - 5


def test_nameless_ranks_of_an_earlier_release_can_be_given_to_a_speciality():
    design = classed(diplomat=1) | {
        "specialities": [{"skill": "knowledge", "name": "History", "ranks": 4}],
        "service_log": [{"event": "level", "class": "diplomat", "skills": {"knowledge": 1}}],
    }
    document = parse({"system": "d20", "design": design})
    (note,) = [each for each in evaluate(document).problems if each.key.startswith("log:level:speciality")]
    mended = evaluate(edited(document, note.fix.edits)).totals
    assert ([row["bonus"] for row in mended["specialities"]], "knowledge" in mended["skills"]) == ([5], False)


@pytest.mark.parametrize(
    ("first", "picks"),
    [("expert", "astrogate computer-use craft demolitions disguise knowledge pilot repair"), ("noble", "spot")],
)
@pytest.mark.parametrize("later", ["diplomat", "thug", "scoundrel", "scout", "soldier", "tech-specialist"])
def test_a_later_class_frees_no_pick(build, first, picks, later):
    log = [FREED, {"event": "level", "class": later}]
    result = build(**classed(**{first: 1}), class_skills=picks.split(), service_log=log)
    assert [each.key for each in result.problems if each.key.startswith("class-skills")] == []
