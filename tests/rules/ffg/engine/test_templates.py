"""Every chassis with every directive, against the rules' own tables."""

import pytest

from rules.result import Track
from rules.schema.validation import MalformedError
from tests.support.ffg import PICKS, block, document, errors, group_table, lucky, plan, result, totals

# Price, hours, difficulty, type, characteristics, soak, wounds, strain, ranged defense, silhouette.
CHASSIS = {
    "monotask": (600, 24, 2, "minion", [1, 1, 1, 1, 1, 1], 2, 3, None, 0, 0),
    "labor": (3500, 48, 2, "minion", [3, 1, 2, 1, 1, 1], 4, 7, None, 0, 1),
    "combat": (3250, 48, 3, "minion", [2, 2, 1, 1, 1, 1], 4, 4, None, 0, 1),
    "specialist": (4500, 56, 4, "rival", [1, 1, 2, 2, 2, 2], 3, 11, None, 0, 1),
    "advanced-combat": (32500, 240, 5, "nemesis", [4, 3, 3, 3, 1, 1], 7, 19, 10, 1, 1),
}
# Hours, difficulty, ranks in each pick, other skills, talents.
DIRECTIVES = {
    "labor": (8, 1, 2, {}, {}),
    "combat": (16, 2, 1, {}, {"body-guard": 1}),
    "translation": (24, 3, 1, {"charm": 1}, {"convincing-demeanor": 1, "kill-with-kindness": 1}),
    "repair": (24, 3, 0, {"computers": 1, "mechanics": 2}, {"gearhead": 1, "solid-repairs": 1}),
    "navigation": (
        72,
        3,
        0,
        {"astrogation": 2, "computers": 1, "piloting-space": 1},
        {"galaxy-mapper": 1, "technical-aptitude": 1},
    ),
    "healing": (72, 4, 0, {"xenology": 1, "medicine": 2}, {"bacta-specialist": 1, "surgeon": 1}),
    "elimination": (
        168,
        5,
        4,
        {"cool": 2, "xenology": 1, "mechanics": 2, "stealth": 2},
        {"adversary": 2, "lethal-blows": 3},
    ),
}
HOMEBREW = {
    "chassis": [
        {
            "slug": "x-crab",
            "name": "Crab",
            "cost": 900,
            "hours": 10,
            "type": "rival",
            "characteristics": {"brawn": 4},
            "wounds": 9,
        }
    ],
    "directives": [
        {
            "slug": "x-spy",
            "name": "Spy",
            "hours": 5,
            "picks": 1,
            "pick_rank": 2,
            "skills": {"stealth": 1},
            "talents": {"adversary": 1},
            "makes_nemesis": True,
        }
    ],
}


@pytest.mark.parametrize("directive", DIRECTIVES)
@pytest.mark.parametrize("chassis", CHASSIS)
def test_every_chassis_with_every_directive(chassis, directive):
    price, hours, difficulty, kind, scores, soak, wounds, strain, ranged, silhouette = CHASSIS[chassis]
    more_hours, programming, pick_rank, skills, talents = DIRECTIVES[directive]
    skills = skills | dict.fromkeys(PICKS.get(directive, ()), pick_rank)
    if directive == "elimination":
        kind, strain = "nemesis", strain or wounds
    made = result(chassis=chassis, directive=directive)
    expected = {
        "cost": price,
        "hours": hours + more_hours,
        "type": kind,
        "soak": soak,
        "wounds": wounds,
        "strain": strain,
        "melee_defense": 0,
        "ranged_defense": ranged,
        "silhouette": silhouette,
        "skills": {} if kind == "minion" else skills,
        "group_skills": sorted(skills) if kind == "minion" else [],
        "talents": talents,
    }
    assert made.problems == ()
    assert {name: made.totals[name] for name in expected} == expected
    assert list(made.totals["characteristics"].values()) == scores
    pools = [entry.icons.count("ffg/difficulty") for entry in block(made, "Build log").values()]
    assert pools == [difficulty, programming]


@pytest.mark.parametrize(
    ("chassis", "check"),
    [
        ("monotask", "Easy Negotiation"),
        ("labor", "Easy Negotiation"),
        ("combat", "Average Streetwise"),
        ("specialist", "Easy Negotiation"),
        ("advanced-combat", "Hard Streetwise"),
    ],
)
def test_the_check_to_find_materials(chassis, check):
    assert block(result(chassis=chassis), "To make it")["To find materials"].value == check


@pytest.mark.parametrize(
    ("directive", "picks", "expected"),
    [
        ("combat", ["brawl"], ["picks:count"]),
        ("combat", ["brawl", "brawl", "melee"], ["picks:twice"]),
        ("combat", ["brawl", "melee", "lore"], ["picks:kind"]),
        ("labor", ["melee"], ["picks:kind"]),
        ("repair", ["cool"], ["picks:count"]),
        (None, ["cool"], ["picks:none"]),
    ],
)
def test_wrong_picks(directive, picks, expected):
    assert errors(result(directive=directive, skills=picks)) == expected


def test_house_rules():
    assert totals(chassis="specialist", house_rules={"specialist_hours": 72})["hours"] == 72
    repriced = result(house_rules={"prices": {"monotask": 701}}, crafter={"talents": {"deft-maker": 3}})
    assert (repriced.cost, repriced.ledger[0].origin) == (351, "house")
    stronger = [plan("superior-hardware:brawn")]
    assert totals(construction=stronger, house_rules={"brawn_raises_soak": False})["soak"] == 2


def test_a_homebrew_chassis_and_directive_work_as_listed_ones_do():
    made = totals(
        house_rules={"homebrew": HOMEBREW},
        chassis="x-crab",
        directive="x-spy",
        skills=["stealth"],
        crafter={"schematics": {"x-crab": 2}},
        construction=[plan("reinforced-chassis")],
    )
    assert (made["cost"], made["hours"], made["type"], made["strain"]) == (900, 15, "nemesis", 10)
    assert (made["characteristics"]["brawn"], made["skills"], made["talents"]) == (4, {"stealth": 3}, {"adversary": 1})
    # No Difficulty dice: it fails only if both Proficiency dice and the Ability die show no success.
    assert made["construction_odds"] == pytest.approx(1 - (4 / 12) ** 2 * (4 / 8))


def test_homebrew_that_is_not_defined_is_refused():
    with pytest.raises(MalformedError, match=r"design\.chassis"):
        document(chassis="x-crab")


def test_a_minion_group_has_pools_and_wound_steps():
    made = result(chassis="combat", directive="combat", group_size=4, construction=[lucky()])
    assert made.cost == 3250
    assert block(made, "Group skills")["Gunnery"].value == "2 Proficiency, 1 Ability"
    assert block(made, "In play")["Group wounds (4 minions)"].value == "16"
    pools = ["2 Proficiency, 1 Ability", "2 Proficiency", "1 Proficiency, 1 Ability", "2 Ability"]
    assert group_table(made) == {
        "Standing": ["4", "3", "2", "1"],
        "Wounds": ["0–4", "5–8", "9–12", "13–16"],
        "Rank": ["3", "2", "1", "0"],
        "Brawl": pools,
        "Gunnery": pools,
        "Melee": pools,
    }
    assert made.tracks == (Track("Wounds", 16, per_member=4),)
    assert block(made, "To make it")["Droids built"].value == "1"


def test_a_large_group_stops_at_rank_five():
    steps = group_table(result(chassis="combat", directive="combat", group_size=10))
    assert [steps[row][:2] for row in ("Standing", "Wounds", "Rank")] == [
        ["10 to 6", "5"],
        ["0–20", "21–24"],
        ["5", "4"],
    ]
