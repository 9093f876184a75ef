"""Play in an account's download, its import, a merger and a deletion."""

import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from droidforge.account_data.deletion import erase_droids, erase_owner
from droidforge.account_data.imports import play as importing
from droidforge.account_data.merging import merge
from droidforge.accounts.models import Owner
from droidforge.play.models import Event, Unit
from droidforge.sheets.models import Droid
from tests.support.campaigns import Table, sign_up
from tests.support.forms import save_droid
from tests.support.play import PlayPage

pytestmark = pytest.mark.django_db


@pytest.fixture
def play(client):
    page = PlayPage(client, save_droid(sign_up(client, "pilot"), name="Mule"))
    page.tap("damage", "hit", amount=3)
    page.tap("condition", name="Ionised", rounds=2)
    page.tap("initiative", faces="17")
    return page


@pytest.fixture
def archive(play, client, monkeypatch):
    monkeypatch.setattr(importing, "BATCH", 2)
    return json.loads(client.get("/accounts/download/").getvalue())


def upload(client, archive, **options):
    file = SimpleUploadedFile("droidforge-data.json", json.dumps(archive, **options).encode())
    return client.post("/import/", {"file": file})


def copy_of(play, client):
    return PlayPage(client, Droid.objects.exclude(id=play.droid).get().id)


@pytest.mark.parametrize("sort_keys", [False, True])
def test_an_import_brings_back_the_state_and_the_log_once(play, archive, stranger, sort_keys):
    assert [upload(stranger, archive, sort_keys=sort_keys).status_code for _ in range(2)] == [302, 302]
    old, new = play.stored, copy_of(play, stranger).stored
    assert new["state"] == old["state"]
    assert new["events"] == [event | {"by": "Its owner (imported)"} for event in old["events"]]


def test_play_goes_on_after_an_import_and_a_repeat_does_not_set_it_back(play, archive, stranger):
    upload(stranger, archive)
    copy = copy_of(play, stranger)
    assert "cannot be undone" in copy.tap("undo", event="hit").text
    copy.tap("damage", "new", amount=2)
    upload(stranger, archive)
    assert copy.damage == 5
    copy.tap("undo", event="new")
    assert copy.damage == 3


def test_an_import_leaves_alone_a_droid_that_is_here_already(play, archive, client):
    play.tap("repair", amount=1)
    upload(client, archive)
    assert (play.damage, Event.objects.count()) == (2, 4)


@pytest.mark.parametrize(
    "damage",
    [
        lambda unit: unit["state"].update(damage=-1),
        lambda unit: unit["state"].update(conditions=[{"key": "a"}]),
        lambda unit: unit["events"][1].update(id="hit"),
        lambda unit: unit["events"][0].update(title="a\0b"),
        lambda unit: unit["events"][0].update(title="\ud800"),
        lambda unit: unit["events"][2]["rolls"][0].update(icons=["../../x"]),
        lambda unit: unit["events"].append(7),
    ],
)
def test_a_damaged_log_is_reported_and_leaves_a_page_that_opens(play, archive, stranger, damage):
    damage(archive["play"][0])
    assert upload(stranger, archive).context["outcome"].left_out == 1
    assert copy_of(play, stranger).tap("damage", amount=1)["Tap"] == "done"


def test_a_files_effects_and_secrets_are_not_stored(play, archive, stranger):
    archive["play"][0]["events"][0] |= {"effects": [["hit", [9], {}]], "secret": ["Hums"]}
    upload(stranger, archive)
    stored = Event.objects.get(imported=True, key="hit").happened
    assert (stored.effects, stored.secret) == ((), ())


def test_a_guests_events_are_still_theirs_after_a_merger(play, client, stranger):
    droid = save_droid(stranger)
    PlayPage(stranger, droid).tap("damage", amount=1)
    merge(Owner.objects.get(user=None), Owner.objects.get(user__username="pilot"))
    assert [line.who for line in PlayPage(client, droid).page.context["lines"]] == ["You"]


def test_deleting_an_account_deletes_its_units_and_takes_its_name_off_other_logs(play, client):
    table = Table(client)
    player = table.join(Client(), "Gunner")
    droid = table.build(player)
    PlayPage(client, droid).tap("damage", amount=2)
    erase_owner(Owner.objects.get(user__username="pilot"))
    assert [unit.id for unit in Unit.objects.all()] == [droid]
    page = PlayPage(player, droid)
    assert ([line.who for line in page.page.context["lines"]], page.damage) == (["The GM"], 2)


def test_a_droid_that_stays_on_a_gms_record_keeps_no_play():
    table = Table(sign_up(Client(), "referee"))
    player = table.join(Client(), "Gunner")
    droid = table.build(player)
    table.submit(player, droid)
    PlayPage(player, droid).tap("damage", amount=2)
    erase_droids(Droid.objects.all())
    assert (Droid.objects.count(), Unit.objects.count(), Event.objects.count()) == (1, 0, 0)
