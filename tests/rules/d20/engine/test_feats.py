"""What each feat changes, and the slots that feats fill."""

import pytest

from rules.registry import SYSTEMS, evaluate, parse
from rules.schema.edits import edited
from tests.support.d20 import classed, feats, items, keys

PAIRS = """acrobatic jump tumble; alertness listen spot; animal-affinity handle-animal ride; athletic climb swim;
cautious demolitions disable-device; gearhead computer-use repair; nimble escape-artist sleight-of-hand;
persuasive bluff intimidate; sharp-eyed search sense-motive; spacer astrogate pilot; stealthy hide move-silently;
trick bluff gamble; trustworthy diplomacy gather-information"""
EFFECTS = {
    **{feat: dict.fromkeys(skills, 2) for feat, *skills in map(str.split, PAIRS.split(";"))},
    "mimic": {"disguise": 2, "Acting": 2},
    "fame": {"reputation": 3},
    "infamy": {"reputation": 3},
    "skill-emphasis:repair": {"repair": 3},
    "skill-emphasis:Treat Injury": {"treat-injury": 3},
    "skill-emphasis:juggling": {"Juggling": 3},
    "skill-emphasis:Entertain (acting)": {"Acting": 3},
    "toughness": {"wounds": 3},
    "quickness": {"vitality": 3},
    "great-fortitude": {"fortitude": 2},
    "lightning-reflexes": {"reflex": 2},
    "iron-will": {"will": 2},
    "rugged": {"fortitude": 1, "survival": 2},
    "steady": {"reflex": 1, "balance": 2},
    "headstrong": {"will": 1, "intimidate": 2},
    "improved-initiative": {"initiative": 4},
    "defensive-martial-arts": {"defense": 2},
    "weapon-focus:knife": {"Knife": 1},
    "weapon-focus:unarmed": {"Unarmed": 1},
    "weapon-finesse:knife": {"Knife": 2},
    "improved-critical:blaster-rifle": {"Blaster rifle threat": -1},
    "weapon-group-proficiency:simple": {"Knife": 4},
    "armor-proficiency:light": {"Knife": 3, "Blaster rifle": 3},
    # These hold only in some situations, so they stay out of the totals.
    "dodge": {},
    "low-profile": {},
    "point-blank-shot": {},
    "multishot": {},
}


@pytest.fixture
def changes(build):
    design = {
        "abilities": {"dex": 14},
        "skills": dict.fromkeys(SYSTEMS["d20"].book.skills, 1),
        "specialities": [{"skill": "entertain", "name": name, "ranks": 1} for name in ("Acting", "Juggling")],
        "weapons": items("knife", "blaster-rifle"),
        "equipment": items("light-armor"),
    }

    def figures(names):
        totals = build(**design, chosen_feats=feats(*names)).totals
        rows = [*totals["specialities"], *totals["attacks"], totals["unarmed_attack"]]
        return {
            **{key: value for key, value in totals.items() if type(value) is int},
            **totals["skills"],
            **{row["name"]: row["bonus"] for row in rows},
            **{f"{row['name']} threat": row["threat"] for row in totals["attacks"]},
        }

    before = figures([])
    return lambda *names: {key: now - before[key] for key, now in figures(names).items() if now != before[key]}


@pytest.mark.parametrize("feat", EFFECTS)
def test_a_feat_changes_its_figures_and_no_other(changes, feat):
    assert changes(feat) == EFFECTS[feat]


def test_every_feat_is_tested():
    assert {name.partition(":")[0] for name in EFFECTS} == set(SYSTEMS["d20"].book.feats)


def test_feats_stack_but_only_two_can_be_repeated(changes):
    assert changes("persuasive", "trick", "skill-emphasis:bluff")["bluff"] == 7
    assert changes(*["toughness", "quickness", "iron-will"] * 2) == {"wounds": 6, "vitality": 6, "will": 2}
    assert changes("skill-emphasis:spot", "skill-emphasis:Spot") == {"spot": 3}


def test_no_bonus_opens_a_skill(build):
    design = {"chosen_feats": feats("gearhead"), "skill_bonuses": {"repair": 5, "spot": -1}}
    assert build(**design).totals["skills"] == {
        "balance": 0,
        "climb": 0,
        "jump": 0,
        "listen": 0,
        "search": 0,
        "spot": -1,
    }
    skills = build(**design, heuristic_processor=True).totals["skills"]
    assert ("repair" in skills, skills["computer-use"]) == (False, 2)


@pytest.mark.parametrize(
    ("levels", "chosen", "typed", "warnings"),
    [
        ({"expert": 1}, "gearhead group:simple dodge", [], []),
        ({"expert": 1}, "gearhead group:simple dodge", ["Ambidexterity"], []),
        ({"expert": 1}, "gearhead group:simple dodge", ["Surgery"], ["feats:over"]),
        ({"expert": 1}, "group:simple dodge", ["gearhead"], []),
        ({"expert": 1}, "dodge iron-will", [], ["feats:over"]),
        ({"expert": 1}, "skill-emphasis:spot skill-emphasis:hide dodge", [], []),
        ({"tech_specialist": 1}, "group:simple skill-emphasis:nets dodge", [], []),
        ({"tech_specialist": 1}, "group:simple skill-emphasis:spot dodge", [], ["feats:over"]),
        (
            {"diplomat": 1, "thug": 1},
            "group:simple group:blaster-pistols persuasive trustworthy athletic dodge",
            [],
            [],
        ),
        ({"expert": 1}, "weapon-focus:knife", [], ["feat:weapon-focus:need"]),
        ({"expert": 1}, "weapon-finesse:knife", [], ["feat:weapon-finesse:need"]),
        ({"thug": 1}, "weapon-focus:knife", [], []),
        ({"thug": 1}, "weapon-focus", [], ["feat:weapon-focus:choice"]),
        ({"thug": 1}, "skill-emphasis:whistling", [], ["feat:skill-emphasis:choice"]),
        ({"thug": 3}, "fame infamy", [], ["feat:infamy:excluded"]),
        ({"thug": 3}, "dodge dodge", [], ["feat:dodge:repeated"]),
    ],
)
def test_slots_and_needs(build, levels, chosen, typed, warnings):
    nets = [{"skill": "craft", "name": "Nets", "ranks": 1}]
    result = build(**classed(**levels), chosen_feats=feats(*chosen.split()), feats=typed, specialities=nets)
    assert (keys(result, "warning"), result.legal) == (warnings, True)


def test_with_no_class_rows_feats_are_held_to_the_most_that_a_class_gives(build):
    found = [keys(build(chosen_feats=feats(*["toughness"] * count)), "warning") for count in (4, 5)]
    assert found == [[], ["feats:over"]]


def test_unfilled_slots_are_notes_and_one_click_adds_the_starting_feats():
    document = parse({"system": "d20", "design": classed(scout=1)})
    result = evaluate(document)
    assert keys(result, "note") == ["skill-points:left", "feats:starting", "feats:left"]
    mended = parse(edited(document.as_json(), result.problems[1].fix.edits))
    assert [row.choice for row in mended.design.chosen_feats] == ["blaster-pistols", "blaster-rifles", "simple"]
    assert [meter.text for meter in evaluate(mended).meters[1:]] == ["24 left, of 24", "2 left, of 5"]


def test_the_stat_block_lists_each_feat_once(build):
    chosen = feats("group:heavy", "toughness", "dodge", "group:simple", "toughness")
    (block,) = [each for each in build(chosen_feats=chosen, feats=["Surgery"]).stat_block if each.title == "Feats"]
    assert [f"{figure.label} {figure.value}".strip() for figure in block.figures] == [
        "Dodge (+1 Defense against one chosen foe)",
        "Surgery",
        "Toughness × 2",
        "Weapon Group Proficiency (heavy, simple)",
    ]


def test_starting_feats_of_a_class_taken_in_play_go_with_its_level():
    design = classed(expert=1) | {"service_log": [{"event": "level", "class": "noble"}]}
    result = evaluate(parse({"system": "d20", "design": design}))
    mend = next(problem.fix for problem in result.problems if problem.key == "feats:starting#1")
    assert {edit.path for edit in mend.edits} == {"design.service_log.0.chosen_feats"}
