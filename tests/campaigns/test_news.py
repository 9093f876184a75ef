import re

import pytest
from django.db import OperationalError
from django.test import Client

from droidforge.campaigns.models import Look, Roll
from droidforge.notices.models import Webhook
from tests.support.campaigns import LoadedDice, Table, edit
from tests.support.encounters import new_encounter
from tests.support.forms import text_of
from tests.support.party import pay, start_garage


def poll(client, campaign="", seen=""):
    return client.get("/campaigns/badge/", {"campaign": campaign, "seen": seen}, headers={"HX-Request": "true"})


def version_in(response):
    return re.search(r'data-version="([^"]*)"', response.content.decode())[1]


def has_news(client, campaign, change):
    seen = version_in(poll(client, campaign))
    change()
    return poll(client, campaign, seen).status_code == 200


def test_a_poll_with_no_news_is_one_query_for_a_user_and_for_a_guest(
    table, player, review, settings, django_assert_num_queries
):
    settings.RATE_LIMITS = True
    for known in (table.gm, player):
        # A new client loads the middleware again, with its rate limits.
        client = Client()
        client.cookies = known.cookies
        for campaign in ("", table.id):
            seen = version_in(poll(client, campaign))
            with django_assert_num_queries(1):
                reply = poll(client, campaign, seen)
            assert (reply.status_code, list(reply.cookies)) == (204, [])


def test_a_fresh_page_is_at_the_version_that_a_poll_gives(table, review):
    for address in (table.url, f"{table.url}queue/", review):
        assert poll(table.gm, table.id, version_in(table.gm.get(address))).status_code == 204
    assert poll(table.gm, "", version_in(table.gm.get("/campaigns/"))).status_code == 204


@pytest.mark.slow
def test_whatever_changes_a_page_or_a_badge_is_news(table, player, fellow, droid, review, monkeypatch):
    monkeypatch.setattr("droidforge.builder.views.rolls.SystemRandom", LoadedDice)
    gm, other, sent = table.gm, Table(table.gm, "Inner Run", systems=["ffg"]), [review]
    other.join(player, "Pilot")
    views = [(client, "", "/campaigns/badge/") for client in (gm, player)]
    views += [(gm, table.id, address) for address in (f"{table.url}queue/", review)]
    views += [(player, table.id, table.url), (player, table.id, review), (fellow, table.id, table.url)]

    def mark():
        return gm.get(sent[-1]).context["flags"][0].mark

    changes = {
        "comment": lambda: gm.post(f"{review}comment/", {"text": "Why so plain?"}),
        "reply": lambda: player.post(f"{review}comment/", {"text": "It is cheap"}),
        "rules": lambda: table.set_rules(limits={"largest": "small"}),
        "waiver": lambda: gm.post(f"{review}waive/", {"mark": mark(), "text": "Fine"}),
        "garage": lambda: start_garage(table, player),
        "payment": lambda: pay(table, 900),
        "ask for changes": lambda: table.decide(review, "changes-requested"),
        "edit": lambda: edit(player, droid, name="Ox"),
        "resubmit": lambda: sent.append(table.submit(player, droid)),
        "approve": lambda: table.decide(sent[-1]),
        "take back": lambda: table.decide(sent[-1], "revoked"),
        "rename": lambda: player.post(f"{table.url}members/rename/", {"name": "Ace"}),
        "encounter": lambda: new_encounter(gm, "d20", table.id).tap("show", on="true"),
        "roll": lambda: other.builder(player, "ffg").roll("construction 0"),
        "spend": lambda: gm.post(Roll.objects.get().get_absolute_url(), {}),
        "discord stops": lambda: Webhook.objects.create(campaign_id=table.id, stopped=True, fault="It is gone."),
        "delete": lambda: player.post(f"/d/{droid}/delete/"),
        "remove": lambda: table.change_member("Ace", "remove"),
    }

    def shown():
        return [text_of(client.get(address, headers={"HX-Request": "true"})) for client, _, address in views]

    def versions():
        return [version_in(poll(client, campaign)) for client, campaign, _ in views]

    before = shown()
    for name, change in changes.items():
        seen = versions()
        change()
        latest, after = versions(), shown()
        changed = [at for at in range(len(views)) if before[at] != after[at]]
        assert changed, f"{name} changed no page"
        assert [views[at][2] for at in changed if seen[at] == latest[at]] == [], name
        # The first reading marked the news as read.
        before = shown()


def test_a_poll_gives_each_badge_and_marks_nothing_as_read(table, player, review):
    table.gm.post(f"{review}comment/", {"text": "Why so plain?"})
    other = Table(table.gm, "Inner Run")
    other.submit(table.gm, other.build(table.gm))

    def counts(client):
        found = re.findall(
            r'data-badge="(\w+)">(?:<span class="badge">(\d+))?', poll(client, table.id).content.decode()
        )
        return {name: int(count or 0) for name, count in found}

    assert counts(table.gm) == {"site": 2, "player": 0, "gm": 1}
    assert counts(player) == counts(player) == {"site": 1, "player": 1, "gm": 0}
    assert not Look.objects.exists()
    assert has_news(player, "", lambda: player.get(review))


def test_another_players_review_is_no_news(table, player, fellow, review):
    def private_business():
        player.post(f"{review}comment/", {"text": "Please"})
        table.decide(review, "rejected", "No")
        table.build(table.gm, name="Ambush")

    assert not has_news(fellow, table.id, private_business)


def test_an_outsider_hears_nothing_of_a_campaign(table, player, droid):
    stranger = Table(table.gm, "Inner Run").join(Client(), "Drifter")
    assert not has_news(stranger, table.id, lambda: table.submit(player, droid))


def test_a_version_holds_for_no_other_browser_nor_after_signing_out(table, player, review):
    seen = version_in(poll(table.gm, table.id))
    assert text_of(poll(player, table.id, seen)) == ""
    assert poll(player, table.id, seen).status_code == 200
    assert has_news(table.gm, table.id, lambda: table.gm.post("/accounts/logout/"))


@pytest.mark.parametrize("seen", ["x", "1.", "9" * 18 + ".ab", "9" * 40 + ".ab", "١.ab", "1.é"])
def test_a_damaged_version_gets_the_badges(table, seen):
    assert poll(table.gm, "no such' campaign %s", seen).status_code == 200


def test_a_poll_gives_no_count_while_the_database_is_away(table, monkeypatch):
    def fail(*arguments):
        raise OperationalError

    monkeypatch.setattr("droidforge.campaigns.news._version", fail)
    assert poll(table.gm, table.id, "1.ab").content == b""


def test_an_update_leaves_a_message_for_the_page_that_it_is_meant_for(table, review):
    table.decide(review)
    table.gm.get(table.url, headers={"HX-Request": "true"})
    assert "You approved Mule" in text_of(table.gm.get(f"{table.url}queue/"))
