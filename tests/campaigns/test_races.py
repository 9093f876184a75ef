"""Real workers on a real database: SQLite, or PostgreSQL when DATABASE_URL names one."""

import re
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest

from tests.support.campaigns import Table, sign_up
from tests.support.databases import new_database
from tests.support.forms import text_of
from tests.support.server import Server
from tests.support.visitors import Visitor

ROUNDS = 8


pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def cast(tmp_path_factory):
    with new_database() as url, Server(tmp_path_factory.mktemp("site"), "--workers", "2", DATABASE_URL=url) as site:
        table = Table(sign_up(Visitor(site), "referee"))
        co_gm, player = table.join(Visitor(site), "Deputy"), table.join(Visitor(site), "Pilot")
        table.change_member("Deputy", "promote")
        yield table, co_gm, player


def together(*acts):
    ready = Barrier(len(acts))
    with ThreadPoolExecutor(len(acts)) as pool:
        return list(pool.map(lambda act: (ready.wait(60), act[0].post(*act[1:]))[1], acts))


@pytest.mark.parametrize("rival", ["rejected", "withdrew"])
def test_an_approval_and_its_rival_give_one_outcome_and_a_clear_message(cast, rival):
    table, co_gm, player = cast
    for _ in range(ROUNDS):
        droid = table.build(player)
        review = table.submit(player, droid)
        against = (
            (co_gm, f"{review}decide/", {"decision": rival}) if rival == "rejected" else (player, f"{review}withdraw/")
        )
        approval, other = together((table.gm, f"{review}decide/", {"decision": "approved"}), against)
        assert sorted([approval.status_code, other.status_code]) == [200, 302]
        approved = approval.status_code == 302
        assert f"already {'approved' if approved else rival} this submission" in text_of(
            other if approved else approval
        )
        assert ("Approved by Referee" in text_of(player.get(f"/d/{droid}/"))) == approved


def test_two_clicks_on_submit_at_once_submit_once(cast):
    table, _, player = cast
    click = (player, f"{table.url}droids/{table.build(player)}/submit/", {"base": 1})
    first, second = together(click, click)
    assert first["Location"] == second["Location"]


def test_a_removal_racing_a_submission_leaves_nothing_waiting(cast):
    table, co_gm, player = cast
    seat = re.search(r'<bdi>Pilot</bdi></h2>.*?action="([^"]+)"', co_gm.get(f"{table.url}members/").text, re.DOTALL)[1]
    for _ in range(ROUNDS):
        submit = (player, f"{table.url}droids/{table.build(player)}/submit/", {"base": 1})
        together(submit, (co_gm, seat, {"do": "remove"}))
        assert "No submission is waiting" in text_of(table.gm.get(f"{table.url}queue/"))
        table.change_member("Pilot", "readmit")
