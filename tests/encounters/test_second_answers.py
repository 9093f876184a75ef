"""Two GMs press the same button on pages that were drawn at the same moment."""

import pytest
from django.test import Client

from tests.support.campaigns import sign_up
from tests.support.droids import save
from tests.support.encounters import Board, button_for
from tests.support.world import stored

STARTED = ["roll_for_the_rest", "next_turn"]


@pytest.fixture
def boards(table, gms_board):
    second = table.join(sign_up(Client(), "second"), "Second")
    table.change_member("Second", "promote")
    gms_board.add_droids({save(table.gm, name="Mule"): 1})
    gms_board.add_names("A", "B")
    gms_board.tap("condition", "A", name="Blinded", rounds=5)
    return gms_board, Board(second, gms_board.id)


def assert_only_the_first_counts(first, second):
    before = stored("encounters", "play")
    first.press()
    after = stored("encounters", "play")
    second.press()
    first.press()
    assert before != after == stored("encounters", "play")


@pytest.mark.parametrize(
    ("earlier", "first", "second"),
    [
        ([], "go-on", "go-on"),
        (["roll_for_the_rest"], "go-on", "go-on"),
        (STARTED, "go-on", "go-on"),
        ([*STARTED, "next_turn", "next_turn"], "go-on", "next-round"),
        (STARTED, "next-round", "go-on"),
        (STARTED, "end", "go-on"),
        ([*STARTED, "end"], "go-on", "go-on"),
        (["next_turn"], "roll-rest", "roll-rest"),
        *((STARTED, id, id) for id in ["next-round", "end", "show", "undo-step"]),
    ],
)
def test_a_second_answer_changes_nothing(boards, earlier, first, second):
    for action in earlier:
        boards[0].tap(action)
    assert_only_the_first_counts(boards[0].button(first), boards[1].button(second))


@pytest.mark.parametrize(
    ("action", "typed"),
    [
        ("set_initiative", {}),
        ("set_initiative", {"initiative": "99"}),
        ("take_turn", {}),
        ("rename", {"name": "Ox"}),
        ("set_sight", {"sight": "hidden"}),
    ],
)
def test_nor_does_a_second_answer_on_a_card(boards, action, typed):
    for each in STARTED:
        boards[0].tap(each)
    assert_only_the_first_counts(*(board.button(button_for(board.text, action), **typed) for board in boards))


def test_initiative_is_rolled_once_from_a_unit_s_page_and_for_the_ticked(boards):
    mine, theirs = boards
    mule = mine.ids["Mule"]
    page = f"{mine.url}units/{mule}/"
    on_its_page = mine.button(button_for(mine.client.get(page).text, "initiative"), page)
    assert_only_the_first_counts(on_its_page, theirs.button(button_for(theirs.text, "initiative"), who=mule))


def test_a_late_end_leaves_a_fight_that_has_started_again(boards):
    mine, theirs = boards
    mine.tap("next_turn")
    late = theirs.button("end")
    mine.tap("end")
    mine.tap("restart")
    late.press()
    assert "Not started" in mine.text
