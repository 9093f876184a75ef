"""GMs, players and droids that leave an encounter's campaign."""

import json

import pytest
from django.test import Client

from droidforge.encounters.models import Encounter
from tests.support.campaigns import PASSWORD, edit, sign_in, sign_up
from tests.support.droids import save
from tests.support.encounters import Board, new_encounter
from tests.support.world import stored


@pytest.fixture
def deputys(table):
    """A second GM's encounter."""
    deputy = table.join(sign_up(Client(), "deputy"), "Deputy")
    table.change_member("Deputy", "promote")
    board = new_encounter(deputy, campaign=table.id, name="Heist")
    board.add_names("Guard")
    return board


def download(client):
    return json.loads(client.get("/accounts/download/").getvalue())["encounters"]


def has_it(client):
    pages = [client.get(address).text for address in ("/encounters/", "/accounts/delete/")]
    return [*("Heist" in page for page in pages), bool(download(client))]


@pytest.mark.parametrize("change", ["remove", "demote"])
def test_an_encounter_stays_with_the_present_gms(table, deputys, change):
    table.change_member("Deputy", change)
    deputy, url = deputys.client, deputys.url
    assert deputy.get(url).status_code == 404
    assert (has_it(deputy), has_it(table.gm)) == ([False] * 3, [True] * 3)
    table.gm.post(f"{url}delete/")
    deputy.post(f"{url}erase/")
    assert deputy.post(f"{url}undelete/").status_code == 404
    assert (has_it(deputy), has_it(table.gm)) == ([False] * 3, [True] * 3)
    table.gm.post(f"{url}undelete/")
    table.gm.post(f"{url}settings/", {"name": "Heist", "campaign": ""})
    assert (deputy.get(url).status_code, table.gm.get(url).status_code) == (404, 200)


def test_it_outlasts_its_maker_s_account_and_goes_with_the_last_gm_s(table, player, deputys):
    assert "Encounters that other GMs keep" in deputys.client.get("/accounts/delete/").text
    deputys.client.post("/accounts/delete/", {"password": PASSWORD})
    assert list(Board(table.gm, deputys.id).ids) == ["Guard"]
    table.gm.post("/accounts/delete/", {"password": PASSWORD})
    assert not Encounter.objects.exists()


def test_it_does_not_fall_back_to_a_removed_maker_when_the_campaign_goes(table, deputys):
    table.change_member("Deputy", "remove")
    table.gm.post("/accounts/delete/", {"password": PASSWORD})
    assert not Encounter.objects.exists()


def test_the_last_to_leave_a_campaign_keeps_its_encounters(table, deputys):
    table.change_member("Deputy", "remove")
    assert table.gm.post(f"{table.url}members/leave/").status_code == 302
    assert [client.get(deputys.url).status_code for client in (table.gm, deputys.client)] == [200, 404]


def test_a_removed_guest_gm_does_not_get_it_back_by_signing_in(table, player):
    table.change_member("Pilot", "promote")
    board = new_encounter(player, campaign=table.id)
    table.change_member("Pilot", "remove")
    sign_up(Client(), "pilot")
    sign_in(player, "pilot")
    player.post("/accounts/adopt/")
    assert Encounter.objects.get().owner.user.username == "pilot"
    assert [client.get(board.url).status_code for client in (table.gm, player)] == [200, 404]


def test_nothing_that_a_removed_player_does_later_shows(table, player, gms_board):
    droid = table.build(player)
    gms_board.add_droids({droid: 2}, themselves="yes", sight="figures")
    gms_board.tap("next_turn")
    ids = gms_board.ids
    table.change_member("Pilot", "remove")
    edit(player, droid, {"weapons": [{"name": "Later gun"}]}, name="Later name")
    player.post(f"/d/{droid}/play/events/", {"id": "a", "action": "condition", "name": "Later woe"})
    pages = ["", *(f"units/{id}/" for id in ids.values())]
    seen = "".join(table.gm.get(gms_board.url + page).text for page in pages) + json.dumps(download(table.gm))
    assert ("Later" in seen, droid in seen, gms_board.ids) == (False, False, ids)
    gms_board.tap("damage", "Mule 2", amount=1)
    gms_board.tap("remove", "Mule")
    gms_board.undo()
    table.gm.post(f"{table.url}members/{table_member('Pilot')}/", {"do": "readmit"})
    assert "Later name" in gms_board.ids


def table_member(name):
    return Encounter.objects.get().campaign.members.get(name=name).id


@pytest.mark.parametrize("themselves", ["yes", "no"])
def test_a_droid_that_is_deleted_for_good_leaves_no_word_behind(board, client, themselves):
    droid = save(client, name="Mule")
    board.add_names("Pilot")
    board.add_droids({droid: 1}, themselves=themselves)
    board.tap("next_turn")
    board.tap("take_turn", "Mule")
    board.tap("damage", "Mule", amount=1)
    board.tap("rename", "Mule", name="Mule the second")
    board.tap("rename", "Mule the second", name="Ox")
    board.undo()
    client.post(f"/d/{droid}/delete/")
    client.post(f"/d/{droid}/erase/")
    assert "Mule" not in repr(stored("encounters", "play"))
    for _ in range(5):
        board.undo()
    assert (board.moment, list(board.ids)) == ((0,), ["Pilot"])
