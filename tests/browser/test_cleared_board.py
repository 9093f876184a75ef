"""A board that a player may no longer see leaves their screen."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import PHONE, as_visitor
from tests.support.campaigns import Table, sign_up
from tests.support.encounters import new_encounter
from tests.support.visitors import Visitor


@pytest.mark.slow
def test_a_board_is_cleared_and_comes_back_if_it_is_shown_again(server, new_browser, console_errors):
    table = Table(sign_up(Visitor(server), "board-clearer"))
    page = as_visitor(new_browser(PHONE), table.join(Visitor(server), "Pilot"), server)
    board = new_encounter(table.gm, campaign=table.id)
    board.add_names("Lurker")
    board.tap("show", on="true")
    page.goto(board.url)
    expect(page.locator("main")).to_contain_text("Lurker")

    board.tap("show", on="false")
    expect(page.get_by_role("heading", level=1)).to_have_text("No encounter here")
    assert "Lurker" not in page.content() and "Ambush" not in page.content()
    board.tap("show", on="true")
    expect(page.locator("main")).to_contain_text("Lurker")

    table.change_member("Pilot", "remove")
    expect(page.locator("main")).not_to_contain_text("Lurker")
    page.close()
    console_errors[:] = [error for error in console_errors if "404" not in str(error)]
