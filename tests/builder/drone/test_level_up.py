"""Level up, the pickers, and the controls for effects."""

import pytest

from rules.registry import SYSTEMS
from tests.support.designs import document_of
from tests.support.forms import Tab

DRONE = SYSTEMS["drone"]


def hero(client, levels=1, name="soldier", **saga):
    saga |= {"classes": [{"class": name, "levels": levels}]}
    return Tab(client, "/build/drone/").load(document_of("drone", saga=saga).as_json())


def result(tab):
    return DRONE.evaluate(DRONE.parse(tab.state))


def run(tab, *commands):
    for command in commands:
        tab.send({"command": command})
    return tab


# A soldier 2 has 30 + 5.5 on average, and a scout's die is a d8.
@pytest.mark.parametrize(
    ("typed", "answer", "hit_points"), [(None, "average", 40), (None, "8", 43), (33, "average", 37), (33, "1", 34)]
)
def test_the_new_levels_hit_points_are_its_roll_or_the_average(client, typed, answer, hit_points):
    tab = hero(client, 2, hit_points=typed).open("level-up:class").press("Scout 1")
    assert "hit points for level 3" in result(tab).choices_left
    run(tab, f"hit_points {answer}", f"hit_points {answer}")
    assert (result(tab).totals["hit_points"], tab.state["design"]["saga"].get("new_level")) == (hit_points, None)


@pytest.mark.parametrize(("name", "choice", "raised"), [("soldier", "Str and Wis", 2), ("nonheroic", "Str 10", 1)])
def test_every_fourth_level_raises_abilities_once_and_before_the_next(client, name, choice, raised):
    tab = run(hero(client, 3, name, degree=1, abilities={"str": 12}), f"level_up {name}", f"level_up {name}")
    assert "Choose them before the next level" in tab.page.text
    run(tab.press(choice.split(" 10")[0]), "raise str wis", f"level_up {name}")
    saga = tab.state["design"]["saga"]
    assert (sum(saga["abilities"].values()), saga["classes"][0]["levels"]) == (52 + raised, 5)
    assert "Abilities to raise" not in tab.page.text


def test_a_level_that_is_taken_off_by_hand_asks_for_nothing(client):
    tab = run(hero(client, 3), "level_up soldier").type({"design.saga.classes.0.levels": "3"})
    assert "Hit points for level" not in tab.page.text


@pytest.mark.parametrize("command", ["level_up nobody", "hit_points 11", "hit_points x", "raise con"])
def test_an_answer_that_is_not_on_offer_changes_nothing(client, command):
    tab = run(hero(client), "level_up soldier")
    before = tab.state
    assert run(tab, command).state == before
    assert "notice error" in tab.html


def test_talents_are_drawn_only_while_open_with_those_that_it_can_take_first(client):
    tab = hero(client)
    assert "Melee Smash" not in tab.page.text
    now, _, later = tab.open("level-up:talent").page.text.partition("that it cannot take now")
    assert DRONE.book.talents["melee-smash"].description in now
    assert all(name in later and f"{name} " not in now for name in ("Stunning Strike", "Sneak Attack"))
    tab.press("Melee Smash")
    assert "Choose a talent" not in tab.page.text
    assert "1 talent" not in result(tab).choices_left


def test_an_effect_shows_only_the_fields_of_its_kind(client):
    tab = hero(client, effects=[{"kind": "add"}])
    tab.type({"design.saga.effects.0.kind": "reduce", "design.saga.effects.0.amount": "5"})
    shown = [tab.named(f"design.saga.effects.0.{key}") in tab.page.fields for key in ("amount", "reason", "dice")]
    assert (shown, result(tab).totals["damage_reduction"]) == ([True, True, False], 5)


def test_a_homebrew_talent_joins_the_picker(client):
    tab = hero(client).send({"do": '[["append","house_rules.homebrew.talents",{"slug":"","name":"Plated"}]]'})
    tab.press("Add to Effects").type({"house_rules.homebrew.talents.0.effects.0.kind": "reduce"})
    tab.type({"house_rules.homebrew.talents.0.effects.0.amount": "2"}).open("level-up:talent").press("Plated")
    assert result(tab).totals["damage_reduction"] == 2
