"""Prestige classes, talent slots and needs, worked by hand. The droid has 10 in every score."""

import pytest

from rules.drone.engine.saga.character import Character
from rules.drone.engine.saga.options import class_options, feat_options, talent_options
from rules.drone.engine.saga.slots import open_slots
from rules.drone.engine.saga.talent_slots import open_talent_slots
from rules.registry import SYSTEMS
from rules.terms.checks import Terms, check
from tests.support.saga import droid, droid_document, faults, picked, totals

DRONE = SYSTEMS["drone"]
FIGURES = ("hit_points", "base_attack", "reflex", "fortitude", "will")


def character(*args, **keys):
    return Character.of(droid_document(*args, **keys), DRONE.book)


def warned(result, kind):
    return [key.partition(":")[2] for _, key in faults(result) if key.startswith(kind)]


# Noble 7 has 39 hit points, +5 to attack, bonuses of 1/0/2 and four talents. Level 11 makes each defense 21.
@pytest.mark.parametrize(
    ("slug", "figures", "talents"),
    [
        ("independent-droid", (65, 8, 23, 21, 25), 6),
        ("droid-commander", (61, 9, 23, 23, 23), 6),
        ("elite-trooper", (65, 9, 23, 25, 23), 6),
        ("bounty-hunter", (61, 9, 25, 23, 23), 6),
        ("gunslinger", (57, 9, 25, 21, 23), 6),
        ("ace-pilot", (57, 8, 25, 23, 23), 6),
        ("officer", (57, 9, 23, 21, 25), 6),
        ("crime-lord", (57, 8, 23, 21, 25), 8),
        ("saboteur", (57, 8, 23, 21, 25), 6),
        ("martial-arts-master", (61, 9, 23, 25, 23), 6),
    ],
)
def test_four_levels_of_a_prestige_class(slug, figures, talents):
    hero = totals({"noble": 7, slug: 4})
    assert tuple(hero[key] for key in FIGURES) == figures
    assert (hero["challenge_level"], hero["force_points"]) == (11, 11)
    # Two starting feats, one at first level, three for level 11 and three from noble.
    assert [each["allowed"] for each in hero["slots"].values()] == [6, 9, talents]
    assert hero["damage_reduction"] == (2 if slug == "elite-trooper" else 0)


QUALIFIED = {
    "independent-droid": ("noble", 3, "use-computer", "", ""),
    "droid-commander": ("noble", 7, "knowledge-tactics use-computer", "", "born-leader"),
    "elite-trooper": ("soldier", 7, "", "armor-proficiency:medium martial-arts point-blank-shot", "draw-fire"),
    "bounty-hunter": ("scout", 7, "survival", "", "acute-senses keen-shot"),
    "gunslinger": ("scout", 7, "", "weapon-proficiency:pistols point-blank-shot precise-shot quick-draw", ""),
    "ace-pilot": ("scout", 7, "pilot", "vehicular-combat", ""),
    "officer": ("soldier", 7, "knowledge-tactics", "", "draw-fire"),
    "crime-lord": ("noble", 7, "deception persuasion", "", "wealth"),
    "saboteur": ("scoundrel", 7, "deception mechanics use-computer", "", ""),
    "martial-arts-master": ("soldier", 7, "", "martial-arts martial-arts melee-defense", "gun-club"),
}


@pytest.mark.parametrize("slug", QUALIFIED)
def test_a_prestige_class_needs_each_thing_on_its_list(slug):
    first, levels, *lists = QUALIFIED[slug]
    lists = [each.split() for each in lists]

    def unmet(levels, skills, feats, talents, parts=("heuristic-processor",), typed=("Echani Training",)):
        keys = {"trained_skills": skills, "picked_talents": picked(*talents), "other_feats": typed}
        return warned(droid({first: levels, slug: 2}, feats, parts, **keys), "class-needs")

    assert unmet(levels, *lists) == []
    assert unmet(levels - 1, *lists) == [slug]
    assert bool(unmet(levels, *lists, parts=())) == (slug == "independent-droid")
    assert bool(unmet(levels, *lists, typed=())) == (slug == "martial-arts-master")
    for at, held in enumerate(lists):
        for gone in range(len(held)):
            assert unmet(levels, *lists[:at], held[:gone] + held[gone + 1 :], *lists[at + 1 :]) == [slug]


def test_a_prestige_class_cannot_come_first_or_pass_ten_levels():
    assert ("error", "prestige-first") in faults(droid({"officer": 1, "noble": 7}))
    assert ("error", "prestige-levels:officer") in faults(droid({"noble": 7, "officer": 11}))
    assert droid({"noble": 7, "officer": 10}).legal


def test_a_jedi():
    result = droid({"jedi": 4}, trained_skills=["acrobatics", "stealth"])
    assert tuple(result.totals[key] for key in FIGURES) == (46, 4, 15, 15, 15)
    assert [each["allowed"] for each in result.totals["slots"].values()] == [2, 6, 2]
    assert (result.totals["force_points"], faults(result)) == (7, [("warning", "class-skill:stealth")])


def test_fractions_of_base_attack_add_up_by_house_rule():
    classes = {"noble": 1, "scout": 1, "scoundrel": 2}
    assert totals(classes)["base_attack"] == 1
    assert totals(classes, house_rules={"fractional_attack": True})["base_attack"] == 3


def test_a_homebrew_class_is_a_prestige_class():
    row = {"slug": "x-medic", "name": "Medic", "die": 6, "full_attack": True, "fortitude": 3}
    house = {"homebrew": {"classes": [row]}}
    result = droid({"noble": 7, "x-medic": 4}, house_rules=house, picked_talents=picked("evasion"))
    assert tuple(result.totals[key] for key in FIGURES) == (53, 9, 22, 24, 23)
    assert (result.totals["force_points"], faults(result)) == (11, [])
    assert ("error", "prestige-first") in faults(droid({"x-medic": 1}, house_rules=house))


@pytest.mark.parametrize(
    ("classes", "talents", "left_out"),
    [
        ({"soldier": 1}, ["evasion"], ["evasion"]),
        ({"soldier": 1}, ["adept-assistant"], []),
        ({"soldier": 1}, ["etiquette"], ["etiquette"]),
        ({"soldier": 1, "scout": 1}, ["draw-fire", "gun-club"], ["gun-club"]),
        # Draw Fire moves to the officer's slot.
        ({"soldier": 1, "officer": 1}, ["draw-fire", "gun-club"], []),
    ],
)
def test_a_talent_needs_a_slot_that_offers_its_tree(classes, talents, left_out):
    assert warned(droid(classes, picked_talents=picked(*talents)), "talent-tree") == left_out


def test_picked_and_typed_talents_share_the_slots():
    result = droid({"soldier": 1}, picked_talents=picked("draw-fire"), talents=["Comrades in Arms"])
    assert faults(result) == [("warning", "slots:talents")]


@pytest.mark.parametrize(
    ("talent", "keys", "is_met"),
    [
        ("weapon-specialization:rifles", {"feats": ["weapon-focus:rifles"]}, True),
        ("weapon-specialization:rifles", {"feats": ["weapon-focus:heavy"]}, False),
        ("cover-fire", {"talents": ["battle analysis"]}, True),
        ("cover-fire", {}, False),
        ("swift-droid", {"talents": ["Soft Reset", "Repair Self"]}, True),
        ("swift-droid", {"talents": ["Soft Reset"]}, False),
        ("just-a-scratch", {"parts": ["durasteel-battle-armor"]}, True),
        ("just-a-scratch", {"parts": ["plasteel-shell"]}, False),
        ("heavy-duty-actuators", {}, True),
        ("heavy-duty-actuators", {"size": "small"}, False),
    ],
)
def test_a_talents_needs(talent, keys, is_met):
    result = droid({"soldier": 9}, picked_talents=picked(talent), **keys)
    assert warned(result, "talent-needs") == ([] if is_met else [talent])


@pytest.mark.parametrize(("levels", "dex", "is_met"), [(6, 15, True), (5, 15, False), (6, 14, False)])
def test_a_feats_needs(levels, dex, is_met):
    result = droid({"soldier": levels}, ["dual-weapon-mastery-i", "dual-weapon-mastery-ii"], abilities={"dex": dex})
    assert warned(result, "feat-needs") == ([] if is_met else ["dual-weapon-mastery-ii"])


def test_repeats_and_missing_choices():
    talents = picked("tough-as-nails", "tough-as-nails", "indomitable", "indomitable", "devastating-attack")
    result = droid({"soldier": 9}, picked_talents=talents)
    assert faults(result) == [("error", "talent-again:tough-as-nails"), ("warning", "talent-choice:devastating-attack")]
    assert result.totals["second_winds"] == 2


def test_a_typed_linguist_is_still_a_nobles_starting_feat():
    feats, smart = ["weapon-proficiency:pistols", "weapon-proficiency:simple"], {"int": 11}
    lacks = [
        "starting-feats#1"
        in {each.key for each in droid({"noble": 1}, feats, abilities=smart, other_feats=typed).problems}
        for typed in ([], ["Linguist"])
    ]
    assert lacks == [True, False]


def test_what_it_can_take_now():
    hero = character({"soldier": 1, "scout": 3}, picked_talents=picked("gun-club", "acute-senses"))
    unmet = {each.name: each.unmet for each in (*talent_options(hero), *feat_options(hero), *class_options(hero))}
    assert (open_slots(hero)["talents"], open_talent_slots(hero)) == (1, {"scout": 1})
    assert "Gun Club" not in unmet
    assert unmet["Keen Shot"] == unmet["Adept Assistant"] == unmet["Quick Draw"] == unmet["Noble"] == ()
    assert unmet["Melee Smash"] == ("a free talent slot of Soldier",)
    assert unmet["Uncanny Dodge I"] == ("Improved Initiative",)
    assert unmet["Dodge"] == ("Dex 13",)
    assert unmet["Independent Droid"] == ("training in Use Computer", "a heuristic processor")


def test_every_need_and_effect_in_the_tables_can_be_read():
    hero, book = character({"soldier": 1}), DRONE.book
    assert {each.slug for each in talent_options(hero)} == set(book.talents)
    assert {each.slug for each in feat_options(hero)} == set(book.feats)
    features = (*book.classes.values(), *book.feats.values(), *book.talents.values())
    effects = [effect for feature in features for effect in feature.effects]
    typed = droid_document(effects=[effect.model_dump(mode="json") for effect in effects])
    assert not any(effect.missing_key for effect in typed.design.saga.effects)


def test_a_campaigns_terms_reach_talents():
    document = droid_document({"scout": 1}, picked_talents=picked("long-stride"))
    problems = check(document, DRONE.evaluate(document), Terms(limits={"speed": 7}, bans=["talents:long-stride"]))
    assert [each.key for each in problems] == ["limit:speed#1", "ban:talents:long-stride#1"]
    assert [edit.path for edit in problems[1].fix.edits] == ["design.saga.picked_talents.0"]
