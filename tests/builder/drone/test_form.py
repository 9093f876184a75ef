import re

import pytest

from tests.support.forms import Tab


@pytest.fixture
def tab(client):
    return Tab(client, "/build/drone/")


def flags(tab):
    return re.findall(r'type="checkbox"[^>]* name="design\.locomotion\.0\.(\w+)"', tab.html)


def test_only_add_ons_that_fit_are_offered_and_a_misfit_has_a_fix(tab):
    tab.type({"design.locomotion.0.climbing_claws": "on"})
    assert flags(tab) == [
        "biped",
        "climbing_claws",
        "jump_servos",
        "magnetic_feet",
        "extra_legs",
        "exclusive",
        "limited",
    ]
    tab.type({"design.locomotion.0.type": "hovering"})
    assert flags(tab) == ["climbing_claws", "exclusive", "limited"]
    tab.press("Take off climbing claws")
    assert (flags(tab), tab.cost) == (["exclusive", "limited"], 3600)


def test_an_empty_speed_follows_the_table_and_steps_from_it(tab):
    assert tab.type({"design.size": "large"}).cost == 10 * 2 * 8**2
    assert tab.press("Lower Speed").cost == 10 * 2 * 7**2
    assert tab.type({"design.locomotion.0.speed": " "}).state["design"]["locomotion"][0]["speed"] is None


def test_the_charts_give_the_price_at_each_speed_and_of_each_type(tab):
    tab.type({"design.size": "small", "design.locomotion.0.biped": "on"})
    assert 'aria-label="1: 80; 2: 320; 3: 720; 4: 1,280"' in tab.html
    assert "Hovering 6 squares (9 m) 100 × 2 × speed² 7,200 cr" in tab.page.text
    assert "Wheeled 6 squares (9 m) 5 × 2 × speed² 360 cr" in tab.page.text


def test_the_saga_preset_sets_house_rules_and_the_budget(tab):
    state = tab.press("Saga Edition player droid").state
    assert state["budget"] == 1000
    assert state["house_rules"]["free_parts"] == {"hand": 2, "heuristic-processor": 1}
    tab.type({"design.locomotion.0.biped": "on"}).press("Hand").press("Hand")
    assert (tab.cost, tab.state["design"]["parts"]) == (0, [{"item": "hand", "quantity": 2, "telescopic": False}])
    assert tab.press("Hand").cost == 50


def test_a_biped_is_priced_by_the_chosen_rules_and_a_typed_budget_stays(tab):
    def chosen():
        return [each["value"] for each in tab.page.buttons if each.get("aria-pressed") == "true"]

    # Walking costs 10 × 6², and four times that under the variant.
    assert (tab.type({"design.locomotion.0.biped": "on"}).cost, chosen()) == (1440, ["price_by variant"])
    assert tab.press("Saga Edition player droid").cost == 0
    tab.send({"command": "price_by saga"})
    assert (tab.cost, tab.state["budget"], chosen()) == (360, None, ["price_by saga"])
    assert tab.type({"budget": "2,500"}).press("Saga Edition player droid").state["budget"] == 2500
    assert (tab.press("Fan variant").cost, tab.state["budget"]) == (1440, 2500)


def test_no_sixth_system_is_offered(tab):
    for kind in ("Wheeled", "Tracked", "Hovering"):
        tab.press(kind)
    assert "Add a system" in tab.page.text
    assert "Add a system" not in tab.press("Flying").page.text


def feats(tab):
    return [row["choice"] or row["feat"] for row in tab.state["design"]["saga"]["feats"]]


def test_someone_who_only_wants_a_price_meets_no_character_controls(tab):
    assert 'name="design.saga' not in tab.html
    assert not re.search(r'<details[^>]* id="region-(character|weapons)"[^>]* open', tab.html)


def test_picking_a_class_fills_in_its_starting_feats(tab):
    tab.press("Start as scoundrel")
    assert (feats(tab), tab.cost) == (["pistols", "simple", "point-blank-shot"], 360)
    assert "The scoundrel’s starting feats were added." in tab.page.text
    assert "Feats 3 of 4" in tab.page.text


def test_another_first_class_swaps_only_the_starting_feats(tab):
    tab.press("Start as scoundrel")
    tab.open("feat-catalogue:feat").press("Toughness").type({"design.saga.classes.0.class": "soldier"})
    assert feats(tab) == ["pistols", "simple", "toughness", "rifles", "light", "medium"]
    assert "The scoundrel’s starting feats were taken off." in tab.page.text
    assert len(feats(tab.open("classes:class").press("Noble"))) == 6


def test_a_feat_that_was_removed_stays_removed(tab):
    tab.press("Start as scout").press("Remove Weapon Proficiency (rifles)").press("Raise Levels")
    assert feats(tab) == ["pistols", "simple"]
    assert feats(tab.press("Add its starting feats")) == ["pistols", "simple", "rifles"]


def test_skills_show_their_bonus_and_the_slots_left(tab):
    tab.press("Start as soldier")
    assert "Mechanics Needs training Perception +0 Persuasion Needs training, not a class skill" in tab.page.text
    tab.type({"design.saga.trained_skills": ["mechanics"]}).open("feat-catalogue:feat").press("Skill Focus (Mechanics)")
    assert "Mechanics +11" in tab.page.text
    assert "Trained skills 1 of 4" in tab.page.text


def test_a_feat_from_a_file_can_be_given_its_choice(tab):
    tab.load({"system": "drone", "design": {"saga": {"feats": [{"feat": "armor-proficiency"}]}}})
    assert feats(tab.type({"design.saga.feats.0.choice": "light"})) == ["light"]


def test_a_weapon_is_picked_once(tab):
    tab.press("Start as soldier").press("Blaster rifle")
    assert tab.cost == 1360
    assert "+1 to attack, 3d8 energy" in tab.page.text
    assert tab.press("Remove the character").state["design"]["saga"] is None
    assert "3d8 energy, autofire, stun" in tab.page.text


def test_a_typed_weapon_gets_its_attack_worked_out(tab):
    typed = {"name": "Pike", "damage": "1d8", "cost": "40", "group": "simple", "size": "large"}
    tab.press("Start as soldier").press("Your own weapon")
    tab.type({f"design.weapons.0.{key}": value for key, value in typed.items()} | {"design.saga.abilities.str": "14"})
    assert (tab.cost, "+3 to attack, 1d8+4" in tab.page.text) == (400, True)


def test_another_hand_does_not_join_a_telescopic_one(tab):
    tab.press("Hand").type({"design.parts.0.telescopic": "on"}).press("Hand")
    assert (tab.cost, [row["telescopic"] for row in tab.state["design"]["parts"]]) == (510, [True, False])


def test_starting_scores_are_shown_as_guidance(tab):
    classes = [{"class": "nonheroic", "levels": 5}, {"class": "scout", "levels": 3}]
    tab.load({"system": "drone", "design": {"saga": {"abilities": {"str": 18, "cha": 8}, "classes": classes}}})
    # 16 + 2 + 2 + 2 + 0 points; the fourth and the eighth level may both have been a scout's.
    assert "These scores would cost 22 points. This droid’s levels can add at most 4." in tab.page.text
    assert "would cost" not in tab.press("Raise Str").page.text


def test_a_late_press_for_a_removed_character_changes_nothing(tab):
    tab.press("Start as scout").open("feat-catalogue:feat")
    late = next(button["value"] for button in tab.page.buttons if button["text"].startswith("Toughness"))
    tab.press("Remove the character").type({"do": late, "design.saga.degree": "3"})
    assert tab.state["design"]["saga"] is None


def test_the_panel_lists_fifty_problems_and_counts_the_rest(tab):
    # Climbing claws do not fit a flyer.
    tab.load({"system": "drone", "design": {"locomotion": [{"type": "flying", "climbing_claws": True}] * 60}})
    problems = int(re.search(r"(\d+) problems", tab.page.text)[1])
    assert problems > 60
    assert tab.html.count("data-field=") == 50
    assert f"And {problems - 50} more, shown beside their fields." in tab.page.text
