import json
from dataclasses import replace
from pathlib import Path

import pytest

from tests.support.droids import save
from tests.support.ffg import FFG, document, lucky
from tests.support.forms import text_of
from tests.support.foundry import first_import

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


def items(made, kind):
    return {item["name"]: item["system"] for item in made["items"] if item["type"] == kind}


def qualities(weapon):
    assert {each["type"] for each in weapon["itemmodifier"]} <= {"itemmodifier"}
    return [(each["name"], each["system"]["rank"]) for each in weapon["itemmodifier"]]


def from_file(name):
    """The droid as each tool gets it. It has Brawn 2."""
    made = FFG.parse(json.loads((Path(__file__).parent / "ffg" / f"{name}.json").read_bytes()))
    return exported("adversaries", made)[0], exported("foundry", made)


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
            "qualities": ["Accurate 1", "Stun Setting"],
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
    assert system["stats"] == {"soak": {"value": 4}, "defence": {"melee": 2, "ranged": 1}, "encumbrance": {"max": 7}}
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
    assert first_import(rival) == {"soak.value": 3, "wounds.max": 11, "encumbrance.max": 6}
    assert "strain" not in rival["system"]["stats"]
    assert rival["system"]["skills"]["Knowledge: Xenology"] == {
        "rank": 1,
        "characteristic": "Intellect",
        "type": "Knowledge",
        "groupskill": False,
        "careerskill": False,
    }
    (weapon,) = [item["system"] for item in rival["items"] if item["type"] == "weapon"]
    assert qualities(weapon) == [("Accurate", 1), ("Stun Setting", None)]
    assert {key: part["value"] for key, part in weapon.items() if key != "itemmodifier"} == {
        "skill": "Ranged: Heavy",
        "damage": 9,
        "crit": 3,
        "range": "Long",
        "special": "",
        "characteristic": "",
        "quantity": 1,
    }


def test_a_nemesis_for_foundry_keeps_its_strain_talent_ranks_and_flaws():
    nemesis = actor(NEMESIS)
    assert first_import(nemesis) == {"soak.value": 7, "wounds.max": 19, "encumbrance.max": 9, "strain.max": 10}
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
        house_rules={
            "homebrew": {
                "chassis": [{"slug": "x-a", "name": typed, "cost": 1}],
                "talents": [{"slug": "x-t", "name": typed, "description": typed}],
                "directives": [{"slug": "x-d", "name": typed, "talents": {"x-t": 1}}],
            }
        },
        custom_items=[{"name": typed, "cost": 1}],
        chassis="x-a",
        directive="x-d",
        gear=[typed],
        weapons=[dict.fromkeys(RIFLE, typed)],
        programming=[{"spends": [{"option": "positive-quirk", "choice": typed}]}],
    ).model_copy(update={"notes": typed})
    data = exported(slug, made)
    if slug == "adversaries":
        # That site shows the name as plain text.
        assert data[0].pop("name") == typed
    text = json.dumps(data, ensure_ascii=False)
    assert text.count("img src=x") == {"adversaries": 14, "foundry": 16}[slug]
    assert [live for live in ("<img", "[[/r", "@UUID", ":boost:") if live in text] == []


def test_each_tool_is_left_to_add_brawn_to_melee_damage():
    site, foundry = from_file("melee-damage")
    assert (site["characteristics"]["Brawn"], foundry["system"]["characteristics"]["Brawn"]) == (2, {"value": 2})
    assert [(each["plus-damage"], each.get("damage")) for each in site["weapons"]] == [(1, None), (2, None)]
    weapons = items(foundry, "weapon").values()
    assert [(each["damage"]["value"], each["characteristic"]["value"]) for each in weapons] == [
        (1, "Brawn"),
        (2, "Brawn"),
    ]


def test_a_weapon_with_blank_fields_can_be_rolled_and_says_what_was_guessed():
    site, foundry = from_file("blank-weapon-fields")
    keys = ("skill", "damage", "crit", "range", "special")
    assert [[each[key]["value"] for key in keys] for each in items(foundry, "weapon").values()] == [
        ["Ranged: Light", 8, 0, "Short", ""],
        ["Melee", 5, 0, "Engaged", "check its skill and range, which had to be guessed"],
    ]
    assert [each["skill"] for each in site["weapons"]] == ["Ranged: Light", "Melee"]


def test_the_adversaries_site_gets_the_name_as_typed_and_notes_in_one_paragraph():
    site, _ = from_file("name")
    assert (site["name"], site["notes"]) == ("Tinker's Mate & Co", "Owes a debt. Will not fly.")


def test_qualities_and_gear_arrive_as_each_tools_own():
    site, foundry = from_file("qualities-and-gear")
    assert (site["weapons"][0]["qualities"], site["gear"]) == (["Stun Setting", "Auto-Fire", "Accurate 1"], "Tool kit")
    assert qualities(items(foundry, "weapon")["Carbine"]) == [
        ("Stun Setting", None),
        ("Auto-fire", None),
        ("Accurate", 1),
    ]
    assert list(items(foundry, "gear")) == ["Tool kit"]


def test_picked_weapons_the_implants_pistol_and_armor_are_exported():
    design = {
        "weapons": [{"item": "vibro-ax"}],
        "custom_items": [{"name": "Coat", "cost": 500, "quantity": 2, "soak": 1}],
        "construction": [lucky("modular-hardware:weapon-implant")],
    }
    site, foundry = adversary(design), actor(design)
    assert [(each["name"], each["qualities"]) for each in site["weapons"]] == [
        ("Vibro-ax", ["Pierce 2", "Sunder", "Vicious 3"]),
        ("Built-in light blaster pistol", ["Stun Setting"]),
    ]
    assert (site["gear"], site["derived"]["soak"]) == ("Weapon implant, Coat × 2 (+1 soak)", 3)
    assert items(foundry, "gear")["Coat"] == {
        "description": "+1 soak",
        "quantity": {"value": 2},
        "price": {"value": 500},
    }
    assert items(foundry, "weapon")["Vibro-ax"]["encumbrance"] == {"value": 4}


@pytest.mark.parametrize("export", FFG.exports, ids=lambda export: export.slug)
def test_a_result_that_lists_no_weapons_still_exports_the_typed_ones(export):
    made = document(**RIVAL)
    now = FFG.evaluate(made)
    old = replace(now, totals={key: value for key, value in now.totals.items() if key != "weapons"})
    old = FFG.upgrade_result(old, made, FFG.book)
    assert export.write(made, old, FFG.book) == export.write(made, now, FFG.book)


def cautions(**design):
    made = document(**design)
    return [export.cautions(made, FFG.evaluate(made), FFG.book) for export in FFG.exports]


def test_a_droid_with_whole_weapons_needs_no_caution():
    assert [cautions(**design) for design in (MINION, RIVAL, NEMESIS)] == [[[], []]] * 3


def test_foundry_gets_social_skills_dice_for_accuracy_and_a_working_repair_patch():
    weapons = [RIFLE, RIFLE | {"name": "Musket", "notes": "inaccurate 2"}]
    made = actor(RIVAL | {"weapons": weapons, "equipment": [{"item": "emergency-repair-patch"}]})
    social = [name for name, skill in made["system"]["skills"].items() if skill["type"] == "Social"]
    assert social == ["Charm", "Coercion", "Deception", "Leadership", "Negotiation"]
    modifiers = [each["system"] for weapon in items(made, "weapon").values() for each in weapon["itemmodifier"]]
    assert [(each["rank"], each["attributes"]) for each in modifiers] == [
        (1, {"attr1": {"modtype": "Roll Modifiers", "mod": "Add Boost", "value": "1"}}),
        (None, {}),
        (2, {"attr1": {"modtype": "Roll Modifiers", "mod": "Add Setback", "value": "1"}}),
    ]
    assert {item["name"]: item["flags"] for item in made["items"] if "flags" in item} == {
        "Emergency repair patch": {"starwarsffg": {"config": {"medicalType": 2}}}
    }


@pytest.mark.parametrize(("design", "second_bar"), [(MINION, None), (RIVAL, None), (NEMESIS, "stats.strain")])
def test_foundry_gets_a_version_and_a_token_with_bars(design, second_bar):
    made = actor(design)
    assert int(made["_stats"]["coreVersion"].partition(".")[0]) >= 10
    assert [made["prototypeToken"][bar]["attribute"] for bar in ("bar1", "bar2")] == ["stats.wounds", second_bar]


def test_many_weapons_without_figures_are_counted():
    site, _ = cautions(weapons=[{"name": f"Stick {n}"} for n in range(9)])
    assert site[3:] == ["6 more weapons also lack figures."]


@pytest.mark.django_db
def test_the_sheet_says_beside_each_button_what_was_guessed(client):
    droid = save(client, **json.loads((Path(__file__).parent / "ffg" / "blank-weapon-fields.json").read_bytes()))
    page = text_of(client.get(f"/d/{droid}/"))
    guess = "“Welder” has no readable skill or range, so it goes with skill Melee and range Engaged."
    assert f"{guess} Download Star Wars Adversaries" in page
    assert f"in Foundry itself. Note {guess} Download Foundry VTT" in page
