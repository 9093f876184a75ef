"""Award XP and Buy, which write to a d20 droid's service log."""

import pytest
from django.test import Client

from droidforge.campaigns.models import Approval
from tests.support.campaigns import Table, edit, newest, sign_up
from tests.support.forms import save_droid
from tests.support.play import PlayPage

pytestmark = pytest.mark.django_db


@pytest.fixture
def play(client):
    return PlayPage(client, save_droid(client, name="Mule"))


def record(play):
    droid = newest(play.client, play.droid)
    return droid["revision"], [row.get("xp", row["event"]) for row in droid["document"]["design"]["service_log"]]


def test_each_is_written_once_and_the_damage_stays(play):
    play.tap("damage", amount=3)
    for _ in range(2):
        assert play.tap("award_xp", "award", xp="1,200")["Tap"] == "done"
        assert play.tap("buy_other", "buy", name="Oil", cost=5)["Tap"] == "done"
    assert record(play) == (3, [1200, "purchase"])
    assert [event["action"] for event in play.stored["events"]] == ["damage", "award_xp", "buy_other"]
    assert play.damage == 3


def test_one_that_is_refused_writes_nothing(play):
    assert play.tap("award_xp", xp="lots")["Tap"] == "refused"
    assert (record(play), play.stored["events"]) == ((1, []), [])


def test_an_entry_is_undone_once_and_can_be_put_back(play):
    play.tap("award_xp", "first", xp=100)
    play.tap("undo", "undo", event="first")
    assert record(play) == (3, [])
    play.tap("undo", event="undo")
    assert record(play) == (4, [100])
    play.tap("undo", event="first")
    play.tap("award_xp", xp=100)
    # From a stale page. The entry that is there now only looks the same.
    play.tap("undo", event="first")
    assert record(play) == (6, [100])


def test_an_undo_never_discards_a_later_change(play, client):
    play.tap("award_xp", "award", xp=100)
    edit(client, play.droid, name="Packhorse")
    assert "changed since" in play.tap("undo", event="award").text
    assert record(play) == (3, [100])


def test_a_gms_award_and_its_undo_keep_the_approval():
    table = Table(sign_up(Client(), "referee"))
    player = table.join(Client(), "Pilot")
    droid = table.build(player)
    table.decide(table.submit(player, droid))
    gms = PlayPage(table.gm, droid)
    gms.tap("award_xp", "award", xp=100)
    assert record(gms)[1] == [100]
    gms.tap("undo", event="award")
    revision, log = record(gms)
    assert (log, Approval.objects.filter(revision__number__in=(revision - 1, revision)).count()) == ([], 2)
