import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from datetime import UTC, datetime, timedelta

import pytest
from django.test import Client
from django.urls import get_resolver
from django_smart_ratelimit.models import RateLimitCounter

from droidforge.limits.rate_limits import LIMITS, SIGNING_IN
from droidforge.sheets.models import Droid
from tests.support.campaigns import PASSWORD, Table, sign_in, sign_up
from tests.support.forms import Markup, Tab, text_of
from tests.support.server import Server
from tests.support.visitors import Visitor


@pytest.fixture
def clock(db, settings, monkeypatch):
    """Turns the limits on, at two a minute for saving and for keys, and stops the clock 20 seconds into a minute."""
    settings.RATE_LIMITS = True
    for name in ("save", "api:create", "recover"):
        monkeypatch.setitem(LIMITS, name, replace(LIMITS[name], times=2, seconds=60))
    now = [datetime(2030, 1, 1, 12, 0, 20, tzinfo=UTC)]
    monkeypatch.setattr("django.utils.timezone.now", lambda: now[0])
    return now


def create(address="127.0.0.1"):
    return Client(REMOTE_ADDR=address).post("/api/v1/droids", {"system": "d20"}, "application/json")


def test_a_refused_save_keeps_its_input_and_goes_through_later(clock, client, django_assert_num_queries):
    assert [create().status_code for _ in range(2)] == [201, 201]
    tab = Tab(client, "/build/d20/").type({"name": "Mule"})
    refused = tab.post(tab.form["action"], {"save": ""})
    assert (refused.status_code, refused["Retry-After"]) == (429, "40")
    assert refused.text.endswith("Your input is kept: try again in 40 seconds.")
    assert "saving more often" in create().json()["detail"]
    with django_assert_num_queries(0):
        tab.type({"budget": "500"})
    clock[0] += timedelta(seconds=41)
    assert Droid.objects.get(id=tab.save()).name == "Mule"
    assert RateLimitCounter.objects.count() == 1


def test_a_neighbour_who_uses_up_the_addresss_taps_leaves_a_player_some(clock, client, monkeypatch):
    for name in ("play-event", "api:play_event"):
        monkeypatch.setitem(LIMITS, name, replace(LIMITS[name], times=2, reserve=1))
    address = f"/d/{Tab(client, '/build/d20/').save()}/play/events/"
    assert [Client().post(address).status_code for _ in range(3)][-1] == 429
    taps = [client.post(address, {"id": key, "action": "damage", "amount": "1"}).status_code for key in "ab"]
    assert taps == [302, 429]


def test_a_refused_plain_form_offers_to_post_itself_again(clock, client):
    posted = {"key": "a\r\nb", "lost": ["1", "2"], "password1": "swordfish"}
    *_, refused = [client.post("/recover/", posted) for _ in range(3)]
    assert refused.status_code == 429
    assert Markup(refused.text).fields == {"key": ["a\r\nb"], "lost": ["1", "2"]}


@pytest.mark.parametrize(
    ("route", "asked", "doing"),
    [
        ("solve", {"document": {"system": "drone"}, "budget": 100}, "asking the solver"),
        ("generate", {"system": "android"}, "generating droids"),
    ],
)
def test_costly_work_is_refused_past_its_limit(clock, client, monkeypatch, route, asked, doing):
    monkeypatch.setitem(LIMITS, f"api:{route}", replace(LIMITS[f"api:{route}"], times=2))
    replies = [client.post(f"/api/v1/{route}", asked, "application/json") for _ in range(3)]
    assert [reply.status_code for reply in replies] == [200, 200, 429]
    assert f"{doing} more often" in replies[-1].json()["detail"]


def test_every_limit_names_a_route():
    api = {f"api:{name}" for name in get_resolver().namespace_dict["api"][1].reverse_dict}
    assert LIMITS.keys() <= {*get_resolver().reverse_dict, *api}


def test_each_network_has_its_own_count_and_none_is_stored(clock):
    household = [create(f"2001:db8:0:1::{host}").status_code for host in (1, 2, 3)]
    assert household == [201, 201, 429]
    assert create("2001:db8:0:2::1").status_code == create("198.51.100.7").status_code == 201
    assert [create("::ffff:198.51.100.7").status_code for _ in range(2)] == [201, 429]
    assert not RateLimitCounter.objects.filter(key__contains="198.51").exists()


def test_a_busy_table_of_eight_meets_no_limit_but_guessing_a_password_does(tmp_path, database):
    with Server(tmp_path, "--workers", "2", DATABASE_URL=database, DROIDFORGE_RATE_LIMITS="on") as server:
        table = Table(sign_up(Visitor(server), "referee"))
        for number in range(7):
            player = table.join(sign_up(Visitor(server), f"player{number}"), f"Player {number}")
            *_, droid = [table.build(player) for _ in range(5)]
            review = table.submit(player, droid)
            assert {player.post(f"{review}comment/", {"text": text}).status_code for text in "abc"} == {302}
        # A new connection each time, so that both workers are asked.
        guesser = Visitor(server, Connection="close")
        for _ in range(10):
            assert "Too many" not in text_of(sign_in(guesser, "referee", "a wrong guess"))
        assert "Too many" in text_of(sign_in(guesser, "referee", PASSWORD))
        assert sign_in(guesser, "player0").status_code == 302


@pytest.mark.parametrize("proxies", ["", "127.0.0.1"], ids=["direct", "behind a proxy"])
def test_a_limit_is_exact_across_workers(tmp_path, database, proxies):
    def try_a_key(claimed="198.51.100.7"):
        return visitor.post("/recover/", {"key": "wrong"}, {"X-Forwarded-For": claimed})

    settings = {"DATABASE_URL": database, "DROIDFORGE_RATE_LIMITS": "on", "DROIDFORGE_TRUSTED_PROXIES": proxies}
    with Server(tmp_path, "--workers", "2", **settings) as server, ThreadPoolExecutor(8) as pool:
        visitor = Visitor(server, Connection="close")
        visitor.get("/recover/")
        # The count starts afresh with each window, so the run must not straddle two.
        if (left := -time.time() % SIGNING_IN.seconds) < 30:
            time.sleep(left)
        statuses = [reply.status_code for reply in pool.map(lambda _: try_a_key(), range(SIGNING_IN.times + 10))]
        assert sorted(statuses) == [403] * SIGNING_IN.times + [429] * 10
        assert try_a_key("203.0.113.9").status_code == (403 if proxies else 429)
        assert try_a_key("203.0.113.9, 198.51.100.7").status_code == 429


def test_long_texts_share_a_tighter_limit_on_both_ways_in(client, clock, monkeypatch):
    monkeypatch.setattr("droidforge.limits.rate_limits.LONG_TEXTS_A_MINUTE", 2)

    def post(text):
        replies = (
            client.post("/import/", {"text": text}),
            client.post("/api/v1/read", {"text": text}, "application/json"),
        )
        return [reply.status_code for reply in replies]

    long = "x" + " " * 20_000
    assert [post(long), post(long), post("x")] == [[200, 422], [429, 429], [200, 422]]
