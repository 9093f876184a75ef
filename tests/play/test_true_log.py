"""After an undo, the lines that stand are true wherever they are read."""

import json
from importlib import import_module

import pytest
from django.apps import apps
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test.utils import CaptureQueriesContext

from droidforge.play import recording
from droidforge.play.models import Event
from droidforge.sheets.models import Droid
from tests.support.campaigns import sign_up
from tests.support.encounters import new_encounter
from tests.support.forms import save_droid
from tests.support.play import PlayPage, lengthen_log

pytestmark = pytest.mark.django_db

# A blank d20 droid has 10 wounds.
ALONE = [
    "It loses 13 wounds, leaving −3.",
    "Disabled, and losing 1 wound a round until it is shut down.",
]
AFTER_8 = ["It loses 13 wounds, leaving −11.", "Destroyed."]


@pytest.fixture
def play(client):
    page = PlayPage(client, save_droid(sign_up(client, "pilot"), name="Mule"))
    page.tap("damage", "8", amount=8)
    page.tap("damage", "13", amount=13)
    return page


def words(play, id="13"):
    return next(event["words"] for event in play.stored["events"] if event["id"] == id)


def undone(play):
    return [event["id"] for event in play.stored["events"] if event["undone"]]


def test_the_page_the_api_and_a_download_follow_an_undo_and_its_redo(play, client):
    for reply in (play.tap("undo", "undo", event="8"), client.get(play.url), client.get(f"{play.url}before/3/")):
        assert " ".join(ALONE) in reply.text
        assert "Destroyed." not in reply.text
    first, second, _ = json.loads(client.get("/accounts/download/").getvalue())["play"][0]["events"]
    assert (words(play), second["words"], first["undone"]) == (ALONE, ALONE, True)
    play.tap("undo", "redo", event="undo")
    assert (words(play), undone(play)) == (AFTER_8, ["undo"])


def test_a_boards_log_follows_an_undo(client):
    droid, board = save_droid(sign_up(client, "pilot"), name="Mule"), new_encounter(client)
    board.add_droids({droid: 1})
    [(title, combatant)] = board.ids.items()
    board.tap("damage", title, id="8", amount=8)
    board.tap("damage", title, amount=13)
    text = board.tap_unit(combatant, "undo", event="8").text
    assert " ".join(ALONE) in text
    assert "Destroyed." not in text


def test_an_import_keeps_the_words_and_what_is_undone(play, client, stranger):
    play.tap("undo", "undo", event="8")
    play.tap("undo", "redo", event="undo")
    play.tap("undo", event="8")
    file = SimpleUploadedFile("droidforge-data.json", client.get("/accounts/download/").getvalue())
    stranger.post("/import/", {"file": file})
    copy = PlayPage(stranger, Droid.objects.exclude(id=play.droid).get().id)
    assert (words(copy), undone(copy)) == (ALONE, ["8", "undo"])


def test_lines_stored_by_release_1_1_are_reworded_and_keep_their_own_sentences(play):
    play.tap("rest", "rest", hours=1)
    play.tap("recharge", "recharge")
    play.tap("initiative", "roll", faces="3 4")
    kept = {id: words(play, id) for id in ("rest", "recharge", "roll")}
    for row in Event.objects.all():
        del row.data["words_in_effects"]
        row.data["effects"] = [effect for effect in row.data["effects"] if effect[0] != "tell"]
        row.save()
    play.tap("undo", event="8")
    assert words(play) == ALONE
    assert {id: words(play, id) for id in kept} == kept
    assert all(kept.values())


def test_the_upgrade_marks_the_lines_that_were_undone(play):
    for id, event in (("a", "8"), ("b", "13"), ("c", "a")):
        play.tap("undo", id, event=event)
    Event.objects.update(undone=False)
    import_module("droidforge.play.migrations.0002_corrections").mark_undone(apps, None)
    assert undone(play) == ["13", "a"]


def test_early_lines_are_read_without_any_later_one(play, client):
    lengthen_log(play.droid, 30)
    play.tap("undo", event="8")
    with CaptureQueriesContext(connection) as made:
        assert [line.undone for line in client.get(f"{play.url}before/3/").context["lines"]] == [False, True]
    assert sum("play_event" in query["sql"] for query in made) == 1


def test_a_chain_of_undos_is_followed_only_so_far(play, monkeypatch):
    monkeypatch.setattr(recording, "UNDO_REACH", 3)
    play.tap("undo", "a", event="8")
    play.tap("undo", "b", event="a")
    assert "more than 3 events" in play.tap("undo", event="b").text
    assert play.damage == 21
