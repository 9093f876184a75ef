"""An encounter through signing up, backups, downloading, importing and deleting."""

import json

from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.urls import reverse

from droidforge.encounters.models import Combatant, Encounter
from droidforge.play.models import Unit
from tests.support.campaigns import PASSWORD, sign_in, sign_up
from tests.support.droids import save
from tests.support.encounters import Board, new_encounter
from tests.support.server import Server, droidforge
from tests.support.visitors import Visitor


def fill(board):
    """A droid as itself, its copy, a generated droid and a name, each hurt."""
    mule = save(board.client, name="Mule")
    board.add_droids({mule: 2}, themselves="yes")
    board.add("generated/", count=1, quantity=1)
    board.add_names("Pilot", in_party="yes")
    board.put_in_order("Pilot")
    board.tap("next_turn")
    board.tap("damage", *board.ids, amount=3)
    return mule


def download(client):
    return client.get("/accounts/download/").getvalue()


def test_a_guest_s_encounter_follows_them_into_an_account_and_its_download(board, client):
    mule = fill(board)
    sign_up(client, "referee")
    elsewhere = Client()
    sign_in(elsewhere, "referee")
    assert Board(elsewhere, board.id).moment == (1, "Pilot")

    [encounter] = json.loads(download(elsewhere))["encounters"]
    itself, copy, generated, name = encounter["units"]
    assert (encounter["name"], encounter["round"], encounter["turn"]) == ("Ambush", 1, name["id"])
    assert (itself["droid"], itself["itself"], copy["droid"], copy["itself"]) == (mule, True, mule, False)
    assert generated["document"]["system"] == "d20"
    assert (name["state"]["damage"], len(name["events"]), name["initiative"]["text"]) == (3, 1, "50")


def test_a_download_brings_its_encounters_back_once(board, client):
    fill(board)
    file = download(sign_up(client, "referee"))
    newcomer = Client()
    for importer, imported in ((client, "0 droids"), (newcomer, "1 droid and 1 encounter"), (newcomer, "0 droids")):
        page = importer.post("/import/", {"file": SimpleUploadedFile("data.json", file)}, follow=True)
        assert page.redirect_chain == [(reverse("my-droids"), 302)]
        assert f"Imported {imported}." in page.text
    copy = Board(newcomer, Encounter.objects.exclude(id=board.id).get().id)

    def figures(board):
        cards = [board.client.get(f"{board.url}units/{id}/").context["card"] for id in board.ids.values()]
        return [(card.title, card.in_party, card.view.damage, card.view.trackers) for card in cards]

    assert (figures(copy), copy.moment) == (figures(board), (1, "Pilot"))
    assert Unit.objects.count() == 8


def test_deleting_can_be_undone_until_it_is_for_good(board, client):
    mule = fill(board)
    client.post(f"{board.url}erase/")
    client.post(f"{board.url}delete/")
    assert client.get(board.url).status_code == 404
    client.post(f"{board.url}undelete/")
    assert len(board.ids) == 4
    client.post(f"{board.url}delete/")
    Client().post(f"{board.url}erase/")
    assert Encounter.objects.exists()
    client.post(f"{board.url}erase/")
    assert (Encounter.objects.count(), list(Unit.objects.values_list("id", flat=True))) == (0, [mule])


def test_deleting_an_account_takes_its_encounters_and_leaves_the_players_droids(table, player, gms_board):
    droid = table.build(player)
    gms_board.add_droids({droid: 2}, themselves="yes")
    gms_board.add_names("Guard")
    assert "Ambush" in table.gm.get("/accounts/delete/").text
    table.gm.post("/accounts/delete/", {"password": PASSWORD})
    assert (Encounter.objects.count(), Combatant.objects.count()) == (0, 0)
    assert list(Unit.objects.values_list("id", flat=True)) == [droid]


def test_the_fight_goes_on_when_the_droid_with_the_turn_is_erased(board, client):
    mule = save(client, name="Mule")
    board.add_droids({mule: 1})
    board.add_names("Pilot")
    board.tap("next_turn")
    client.post(f"/d/{mule}/delete/")
    client.post(f"/d/{mule}/erase/")
    board.tap("next_turn")
    assert (board.moment, list(board.ids)) == ((1, "Pilot"), ["Pilot"])


def test_a_restored_site_goes_on_with_the_fight(tmp_path, database):
    (tmp_path / "old").mkdir()
    with Server(tmp_path / "old") as server:
        gm = Visitor(server)
        board = new_encounter(gm)
        fill(board)
        ids = board.ids
    backup = droidforge(tmp_path / "old", "backup", "-").stdout
    assert droidforge(tmp_path / "new", "restore", "-", input=backup, DATABASE_URL=database).returncode == 0
    with Server(tmp_path / "new", DATABASE_URL=database) as server:
        gm.move_to(server)
        assert (board.ids, board.moment) == (ids, (1, "Pilot"))
        assert "Damage <b>3</b>" in board.text
        board.undo()
        assert "Damage <b>0</b>" in board.text
