import html
import re

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from droidforge.campaigns.models import Approval, Entry, Member, Roll
from droidforge.limits import rate_limits
from droidforge.play.models import Event
from rules.registry import SYSTEMS
from tests.support.campaigns import LoadedDice, Table, edit, newest, secret_link, sign_up
from tests.support.forms import save_droid, text_of
from tests.support.play import PlayPage, lengthen_log

pytestmark = pytest.mark.django_db


@pytest.fixture
def play(client):
    return PlayPage(client, save_droid(client, name="Mule"))


@pytest.fixture
def table():
    return Table(sign_up(Client(), "referee"), systems=["d20", "ffg"])


def actors(client, droid):
    return [line.who for line in PlayPage(client, droid).page.context["lines"]]


def queries(do):
    with CaptureQueriesContext(connection) as made:
        do()
    return len(made)


def offered(reply, action):
    return html.unescape(re.search(rf'name="offer" value="(action={action}[^"]*)"', reply.text)[1])


def test_two_taps_on_one_round_cost_a_failing_droid_one_wound(play):
    this_round = offered(play.tap("damage", amount=18), "next_round")
    replies = [play.tap("", offer=this_round) for _ in range(2)]
    assert ([reply["Tap"] for reply in replies], play.damage, len(play.stored["events"])) == (["done"] * 2, 19, 2)
    play.tap("", offer=offered(replies[0], "next_round"))
    assert play.damage == 20


def test_a_round_in_which_nothing_happens_offers_the_next(play):
    play.tap("", offer=offered(play.tap("", offer=offered(play.page, "next_round")), "next_round"))
    assert len(play.stored["events"]) == 2
    assert "answered" not in play.stored["state"]


def test_a_second_undo_of_one_line_adds_nothing_and_the_outcome_offers_no_redo(play):
    undo = offered(play.tap("damage", amount=3), "undo")
    assert "outcome-undo" not in play.tap("", offer=undo).text
    play.tap("", offer=undo)
    assert (play.damage, len(play.stored["events"])) == (0, 2)


def test_the_sheet_leads_to_the_play_page(play, client):
    assert f'href="{play.url}">Play<' in client.get(f"/d/{play.droid}/").text


@pytest.mark.parametrize("system", SYSTEMS)
def test_every_button_of_an_example_has_its_form_and_its_own_id(client, system):
    document = next(iter(SYSTEMS[system].examples.values())).document.as_json()
    created = client.post("/api/v1/droids", document, "application/json").json()
    client.post(f"/d/{created['id']}/key/", {"key": created["edit_key"]})
    PlayPage(client, created["id"]).tap("damage", amount=12)
    page = PlayPage(client, created["id"]).page.text
    asked, ids = set(re.findall(r'data-asks="([^"]+)"', page)), re.findall(r'<button[^>]* id="([^"]+)"', page)
    assert asked and asked <= set(re.findall(r'data-form="([^"]+)"', page))
    assert len(ids) == len(set(ids))


def test_a_tap_counts_once_and_another_device_sees_it(play, stranger):
    watcher = PlayPage(stranger, play.droid)
    assert watcher.poll().status_code == 204
    assert [play.tap("damage", "same", amount=" 3 ")["Tap"] for _ in range(2)] == ["done", "done"]
    assert play.damage == 3
    assert "Takes a hit of 3" in watcher.poll().text
    assert watcher.poll().status_code == play.poll().status_code == 204


def test_a_new_revision_is_news(play, client):
    edit(client, play.droid, name="Packhorse")
    assert "Packhorse" in play.poll().text


def test_news_has_only_the_lines_that_the_page_lacks_unless_one_is_undone(play):
    play.tap("damage", "first", amount=1)
    added = play.tap("damage", amount=2).text
    assert "hit of 2" in added and "hit of 1" not in added and 'id="unit-offers"' not in added
    redrawn = play.tap("undo", event="first").context
    assert (redrawn["adds_lines"], [line.undone for line in redrawn["lines"]]) == (False, [False, False, True])
    assert play.damage == 2


def test_a_roll_redraws_no_state_and_a_penalty_redraws_the_buttons(play):
    play.tap("next_round")
    assert 'id="unit-state"' not in play.tap("initiative").text
    assert 'id="unit-offers"' in play.tap("damage", amount=500).text


def test_a_tap_brings_other_peoples_events_and_shows_its_own(play, client):
    PlayPage(client, play.droid).tap("damage", amount=1)
    news = play.tap("initiative").context
    assert ([line.number for line in news["lines"]], news["outcome"].number, news["view"].damage) == ([2, 1], 2, 1)


def test_earlier_lines_know_of_a_later_undo(play, client):
    play.tap("damage", "first", amount=1)
    lengthen_log(play.droid, 60)
    play.tap("undo", event="first")
    assert play.damage == 0
    assert f"{play.url}before/43/" in PlayPage(client, play.droid).page.text
    earliest = client.get(f"{play.url}before/3/").context["lines"]
    assert [(line.number, line.undone) for line in earliest] == [(2, False), (1, True)]


def test_real_dice_are_taken_as_typed(play):
    play.tap("initiative", faces="17")
    roll = play.stored["events"][0]["rolls"][0]
    assert (roll["dice"][0]["face"], roll["typed"]) == (17, True)


def test_a_slip_is_refused_in_a_sentence(play):
    reply = play.tap("damage", amount="2,5")
    assert (reply.status_code, reply["Tap"]) == (200, "refused")
    assert reply.text.startswith("Damage must be a whole number")
    assert play.stored["events"] == []


def test_typed_text_stays_text(play):
    reply = play.tap("condition", '"><b>&x=', name="<i>Ionised</i>").text
    assert "<i>" not in reply and '"><b>&x' not in reply and "&lt;i&gt;Ionised" in reply


def test_a_droid_in_the_bin_is_not_played_and_comes_back_as_it_was(play, client):
    play.tap("damage", amount=3)
    client.post(f"/d/{play.droid}/delete/")
    assert (play.poll().status_code, play.tap("damage", amount=1).status_code) == (404, 404)
    client.post(f"/d/{play.droid}/undelete/")
    assert play.damage == 3


def test_a_holder_of_the_edit_link_plays_until_it_is_replaced(play, client):
    friend = sign_up(Client(), "wingman")
    path, key = secret_link(client.get(f"/d/{play.droid}/"), "edit-link")
    friend.post(path, {"key": key})
    theirs = PlayPage(friend, play.droid)
    theirs.tap("damage", amount=3)
    assert actors(client, play.droid) == ["wingman"]
    assert actors(Client(), play.droid) == ["A holder of its edit link"]
    client.post(f"/d/{play.droid}/key/replace/")
    assert (theirs.tap("damage", amount=3).status_code, play.damage) == (403, 3)


def test_a_campaign_sees_names_and_only_its_gms_join_in(table, stranger):
    player, fellow = table.join(Client(), "Pilot"), table.join(Client(), "Gunner")
    droid = table.build(player)
    table.decide(table.submit(player, droid))
    PlayPage(player, droid).tap("damage", amount=1)
    gms = PlayPage(table.gm, droid)
    gms.tap("damage", amount=2)
    assert PlayPage(fellow, droid).tap("damage", amount=4).status_code == 403
    assert actors(player, droid) == ["Referee (GM)", "You"]
    assert actors(fellow, droid) == ["Referee (GM)", "Pilot"]
    assert actors(stranger, droid) == ["The GM", "Its owner"]
    assert "Take a hit" not in PlayPage(fellow, droid).page.text
    assert Approval.objects.get().revision.number == newest(player, droid)["revision"]
    player.post(f"{table.url}members/leave/")
    assert (gms.tap("damage", amount=4).status_code, gms.damage) == (403, 3)


def test_an_unknown_flaw_is_for_the_gms_of_the_campaign_that_gave_it(table, stranger, monkeypatch):
    monkeypatch.setattr("droidforge.builder.views.rolls.SystemRandom", LoadedDice)
    player = table.join(sign_up(Client(), "pilot"), "Pilot")
    droid = table.builder(player, "ffg").roll("construction 0").fixed["droid"][0]
    Roll.objects.update(secret="Hums when it lies")
    PlayPage(player, droid).tap("damage", amount=1)
    event = Event.objects.get()
    Event.objects.update(data=event.data | {"secret": ["It hums now."]}, secret_for=table.id)

    def secrets_shown(client):
        addresses = [f"/d/{droid}/play/{part}" for part in ("", "news/", "before/9/")]
        addresses += [f"/api/v1/droids/{droid}/play", "/accounts/download/"]
        everything = "".join(client.get(address).getvalue().decode() for address in addresses)
        return "Hums when" in everything, "It hums now" in everything

    assert secrets_shown(table.gm) == (True, True)
    assert secrets_shown(player) == secrets_shown(stranger) == (False, False)
    own_campaign = Table(player, systems=["ffg"])
    Entry.objects.update(member=Member.objects.get(campaign=own_campaign.id))
    assert secrets_shown(player) == (False, False)


def test_a_poll_takes_one_query_and_nothing_takes_more_as_the_log_grows(play, client):
    play.tap("damage", amount=1)

    def counts(id):
        play.poll()
        return [
            queries(play.poll),
            queries(lambda: play.tap("damage", id, amount=1)),
            queries(lambda: play.tap("undo", event=id)),
            queries(lambda: client.get(play.url)),
            queries(lambda: play.stored),
        ]

    few = counts("early")
    lengthen_log(play.droid, 300)
    assert counts("late") == few
    assert (few[0], play.damage) == (1, 1)


def test_taps_are_rate_limited_and_polls_are_not(play, settings, monkeypatch):
    settings.RATE_LIMITS = True
    monkeypatch.setitem(rate_limits.LIMITS, "play-event", rate_limits.RateLimit("playing", 2, 10**9))
    play.client = Client()
    play.client.cookies = play.page.client.cookies
    assert [play.tap("damage", amount=1).status_code for _ in range(3)] == [200, 200, 429]
    assert (play.poll().status_code, play.damage) == (204, 2)


def test_events_count_towards_the_storage_quota(play, settings, monkeypatch):
    settings.DAILY_QUOTA = 100
    monkeypatch.setattr("droidforge.limits.quota.transaction.on_commit", lambda count: count())
    play.client = Client()
    play.client.cookies = play.page.client.cookies
    assert [play.tap("damage", amount=1).status_code for _ in range(2)] == [200, 429]
    assert "may store here in a day" in text_of(play.tap("damage", amount=1))
