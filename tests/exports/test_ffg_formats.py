import json

import pytest

from tests.support.ffg import FFG, document, lucky

RIFLE = {
    "name": "Rifle",
    "attack": "ranged heavy",
    "damage": " 9",
    "range": "long",
    "critical": "3",
    "notes": "Accurate 1, Stun setting",
}
BUILT = [
    lucky(
        "deflective-carapace", "deflective-carapace", "narrow-profile", "modular-hardware:scanner-limb", "wear-and-tear"
    )
]
MINION = {"name": "Pilot", "chassis": "combat", "directive": "navigation", "group_size": 3, "construction": BUILT}
RIVAL = {"chassis": "specialist", "directive": "healing", "construction": BUILT, "gear": ["Medpac"], "weapons": [RIFLE]}
NEMESIS = {
    "chassis": "advanced-combat",
    "directive": "elimination",
    "skills": ["melee", "ranged-heavy", "ranged-light"],
    "construction": [lucky("delicate-mechanisms")],
    "programming": [lucky("negative-quirks:Ruthless")],
}


def exported(slug, made):
    (export,) = [each for each in FFG.exports if each.slug == slug]
    return json.loads(export.write(made, FFG.evaluate(made), FFG.book))


def adversary(design):
    (only,) = exported("adversaries", document(**design))
    return only


def actor(design):
    return exported("foundry", document(**design))


def test_a_minion_for_the_adversaries_site():
    minion = adversary(MINION)
    assert minion["id"].startswith("my-pilot-")
    assert (minion["name"], minion["type"], minion["tags"][:2]) == ("Pilot", "Minion", ["source:Mine", "minion"])
    assert list(minion["characteristics"].items()) == [
        ("Brawn", 2),
        ("Agility", 2),
        ("Intellect", 1),
        ("Cunning", 1),
        ("Willpower", 1),
        ("Presence", 1),
    ]
    assert minion["derived"] == {"soak": 4, "wounds": 4, "defence": [2, 1]}
    assert minion["skills"] == ["Astrogation", "Computers", "Piloting: Space"]
    assert minion["abilities"] == ["Droid", "Silhouette 1"]


def test_a_rival_for_the_adversaries_site():
    rival = adversary(RIVAL)
    assert rival["skills"] == {"Medicine": 2, "Knowledge: Xenology": 1}
    assert rival["gear"] == "Scanner limb, Medpac"
    assert rival["weapons"] == [
        {
            "name": "Rifle",
            "skill": "Ranged: Heavy",
            "damage": 9,
            "critical": 3,
            "range": "Long",
            "qualities": ["Accurate 1", "Stun setting"],
        }
    ]


def test_a_nemesis_for_the_adversaries_site():
    nemesis = adversary(NEMESIS)
    assert nemesis["derived"] == {"soak": 7, "wounds": 19, "strain": 10, "defence": [0, 1]}
    assert (nemesis["skills"]["Ranged: Light"], nemesis["talents"]) == (4, ["Adversary 2", "Lethal Blows 3"])
    assert [each["name"] for each in nemesis["abilities"][2:] if each["description"]] == [
        "Ruthless",
        "Delicate Mechanisms",
    ]
    assert nemesis["id"] != adversary(RIVAL)["id"]


def test_a_minion_for_foundry_keeps_its_group():
    minion = actor(MINION)
    system = minion["system"]
    assert (minion["type"], system["unit_wounds"], system["quantity"]) == (
        "minion",
        {"value": 4},
        {"value": 3, "max": 3},
    )
    assert system["stats"] == {"soak": {"value": 4}, "defence": {"melee": 2, "ranged": 1}}
    assert [name for name, skill in system["skills"].items() if skill["groupskill"]] == [
        "Astrogation",
        "Computers",
        "Piloting: Space",
    ]
    assert {skill["rank"] for skill in system["skills"].values()} == {0}
    assert "<p>Silhouette 1.</p>" in system["biography"]
    assert minion["flags"]["starwarsffg"]["config"]["enableAutoSoakCalculation"] is False


def test_a_rival_for_foundry_keeps_its_wounds_ranks_and_weapon():
    rival = actor(RIVAL)
    assert rival["system"]["stats"]["wounds"] == {"value": 0, "max": 11}
    assert "strain" not in rival["system"]["stats"]
    assert rival["system"]["skills"]["Knowledge: Xenology"] == {
        "rank": 1,
        "characteristic": "Intellect",
        "type": "Knowledge",
        "groupskill": False,
        "careerskill": False,
    }
    (weapon,) = [item["system"] for item in rival["items"] if item["type"] == "weapon"]
    assert {key: part["value"] for key, part in weapon.items()} == {
        "skill": "Ranged: Heavy",
        "damage": 9,
        "crit": 3,
        "range": "Long",
        "special": "Accurate 1, Stun setting",
    }


def test_a_nemesis_for_foundry_keeps_its_strain_talent_ranks_and_flaws():
    nemesis = actor(NEMESIS)
    assert nemesis["system"]["stats"]["strain"] == {"value": 0, "max": 10}
    assert nemesis["system"]["characteristics"]["Brawn"] == {"value": 4}
    ranks = {item["name"]: item["system"]["ranks"] for item in nemesis["items"] if item["type"] == "talent"}
    assert ranks == {"Adversary": {"ranked": True, "current": 2}, "Lethal Blows": {"ranked": True, "current": 3}}
    assert [item["name"] for item in nemesis["items"] if item["type"] == "ability"] == [
        "Droid",
        "Ruthless",
        "Delicate Mechanisms",
    ]


@pytest.mark.parametrize("slug", ["adversaries", "foundry"])
def test_what_users_typed_stays_text(slug):
    typed = "<img src=x> [[/r 1d6]] @UUID[x] :boost:"
    made = document(
        name=typed,
        house_rules={"homebrew": {"chassis": [{"slug": "x-a", "name": typed, "cost": 1}]}},
        chassis="x-a",
        directive="repair",
        gear=[typed],
        weapons=[dict.fromkeys(RIFLE, typed)],
        programming=[{"spends": [{"option": "positive-quirk", "choice": typed}]}],
    ).model_copy(update={"notes": typed})
    text = json.dumps(exported(slug, made), ensure_ascii=False)
    assert text.count("img src=x") == 11
    assert [live for live in ("<img", "[[/r", "@UUID", ":boost:") if live in text] == []
