"""Each round reaches a droid once."""

import pytest

from droidforge.play.models import Event, Unit
from tests.support.droids import save
from tests.support.encounters import new_encounter
from tests.support.play import PlayPage


@pytest.fixture
def droid(client, board):
    droid = save(client, name="Mule")
    board.add_droids({droid: 1}, themselves="yes")
    board.tap("next_turn")
    return droid


@pytest.fixture
def boards(client, board, droid):
    board.tap("condition", "Mule", name="Blinded", rounds=9)
    other = new_encounter(client, name="Chase")
    other.add_droids({droid: 1}, themselves="yes")
    other.tap("next_turn")
    return {"a": board, "b": other}


def rounds_left(droid):
    return [condition["rounds"] for condition in Unit.objects.get(id=droid).state["conditions"]]


@pytest.mark.parametrize(("presses", "left"), [("ababab", 6), ("abba", 7), ("aaa", 6), ("bbb", 6)])
def test_two_boards_give_a_droid_one_round(boards, droid, presses, left):
    for name in presses:
        boards[name].tap("next_round")
    assert rounds_left(droid) == [left]


@pytest.mark.parametrize("first_board", ["undone", "left"])
def test_a_round_on_a_board_that_no_longer_counts_excuses_none(boards, droid, first_board):
    boards["a"].tap("next_round")
    if first_board == "undone":
        boards["a"].undo()
    else:
        boards["a"].tap("remove", "Mule")
    boards["b"].tap("next_round")
    assert rounds_left(droid) == [8 if first_board == "undone" else 7]


@pytest.mark.parametrize(("ended", "left"), [("a", [9]), ("b", []), ("ab", [])])
def test_ending_a_forgotten_encounter_leaves_the_present_one_s_effects(boards, droid, ended, left):
    for name in ended:
        boards[name].tap("end")
    assert rounds_left(droid) == left


def test_undoing_a_shutdown_bleeds_the_droid_for_the_rounds_since(client, board, droid):
    page = PlayPage(client, droid)
    page.tap("damage", id="hit", amount="1", critical="on")
    disabled = page.damage
    page.tap("shut_down", id="shutdown", bonus="20", faces="20")
    for _ in range(3):
        board.tap("next_round")
    assert page.damage == disabled
    page.tap("undo", id="back", event="shutdown")
    assert page.damage == disabled + 3
    assert "It is shut down, so" not in client.get(page.url).text


def test_a_round_that_means_nothing_to_a_droid_is_not_logged(board, droid):
    board.tap("next_round")
    assert not Event.objects.exists()
