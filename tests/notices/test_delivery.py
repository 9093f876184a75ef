"""The address, and what comes of each answer that Discord can give."""

import logging

import httpx
import pytest
from django.db import transaction
from django.test import Client
from django.urls import reverse

from droidforge import settings as real_settings
from droidforge.campaigns.models import Campaign
from droidforge.notices import outbox
from droidforge.notices.addresses import read_address
from droidforge.notices.models import Channel, Notice, Webhook
from tests.support.campaigns import Table, sign_up
from tests.support.forms import text_of
from tests.support.notices import ADDRESS, HANG, TOKEN, connect, let_pass, send_all


def queue(table, *texts):
    for text in texts:
        outbox.add_post(Webhook.objects.get(campaign=table.id), text)


def page(table):
    return text_of(table.gm.get(f"{table.url}discord/"))


@pytest.mark.parametrize(
    "pasted",
    [
        "https://example.com/api/webhooks/1/abc",
        "https://discord.com.example.com/api/webhooks/1/abc",
        "https://discord.com@example.com/api/webhooks/1/abc",
        "https://discord.com:8443/api/webhooks/1/abc",
        "https://discord.com/api/webhooks/1/../../users",
        "https://discord.com/api/webhooks/1/a%2Fb",
        "https://discord.com/api/webhooks/١/abc",
        "https://discord.com/api/webhooks/1/abc?thread_id=x",
        "https://discord.com/api/webhooks/1/abc\ndef",
        "https://discord.com/channels/1/2",
    ],
)
def test_only_a_webhooks_address_is_read(pasted):
    assert read_address(pasted) is None


def test_every_spelling_is_posted_to_the_one_host(table, settings, monkeypatch):
    asked = []
    transport = httpx.MockTransport(lambda request: asked.append(request) or httpx.Response(200))
    monkeypatch.setattr("droidforge.notices.discord._transport", lambda: transport)
    settings.DISCORD_API = real_settings.DISCORD_API
    for pasted in (
        " https://discordapp.com/api/webhooks/1/a ",
        "<https://canary.discord.com/api/v9/webhooks/2/b/github>",
        "ptb.discord.com/api/webhooks/3/c?wait=false&thread_id=77",
    ):
        connect(table, pasted)
        send_all()
    assert [str(request.url).removeprefix("https://discord.com/api/v10/webhooks/") for request in asked] == [
        "1/a?wait=true",
        "2/b?wait=true",
        "3/c?wait=true&thread_id=77",
    ]
    assert asked[0].headers["User-Agent"].startswith("DiscordBot (")


def test_the_address_is_never_shown_logged_or_downloaded(table, discord, caplog):
    caplog.set_level(logging.DEBUG)
    queue(table, "One", "Two")
    discord.answers += [(400, {"message": ADDRESS}, {}), (500, ADDRESS, {})]
    send_all()
    refused = connect(table, f"{ADDRESS} and more")
    assert "not a Discord webhook's address" in text_of(refused)
    pages = [table.url + each for each in ("discord/", "discord/delivery/", "settings/", "log/")]
    replies = [refused, *map(table.gm.get, [*pages, "/accounts/download/"])]
    assert {reply.status_code for reply in replies} == {200}
    assert not any(TOKEN in text for text in [caplog.text, *(reply.getvalue().decode() for reply in replies)])


@pytest.mark.parametrize(
    ("answer", "reason"),
    [
        ((503, "<html>", {}), "having trouble (error 503)"),
        ((307, "", {"Location": "/elsewhere"}), "posts nowhere else"),
        (HANG, "did not answer"),
    ],
)
def test_a_failed_post_is_explained_and_tried_again_in_order(table, discord, monkeypatch, answer, reason):
    queue(table, "One", "Two")
    discord.answers.append(answer)
    with monkeypatch.context() as patch:
        patch.setattr("droidforge.notices.discord.TIMEOUT_SECONDS", 0.5 if answer == HANG else 10)
        assert discord.take() == ["One"]
    assert reason in page(table)
    assert "2 posts wait" in page(table)
    let_pass(seconds=5)
    assert discord.take() == ["One", "Two"]
    assert "Connected The last post arrived" in page(table)


def test_waits_double_up_to_five_minutes_and_a_day_is_the_end(table, discord):
    queue(table, "One")
    discord.answers += [(500, "", {})] * 9
    send_all()
    for seconds in (5, 10, 20, 40, 80, 160, 300, 300):
        discord.posts.clear()
        let_pass(seconds=seconds * 0.6)
        assert discord.take() == []
        let_pass(seconds=seconds * 0.4)
        assert discord.take() == ["One"]
    let_pass(days=1)
    assert (discord.take(), Notice.objects.count()) == ([], 0)
    assert "1 post was given up" in page(table)
    assert "Posts are not arriving" in text_of(table.gm.get(f"{table.url}queue/"))


@pytest.mark.parametrize(
    ("answer", "then"),
    [
        ((429, {"retry_after": 90.5}, {}), ["One", "Two"]),
        ((429, "<html>", {"Retry-After": "90"}), ["One", "Two"]),
        ((200, {}, {"X-RateLimit-Remaining": "0", "X-RateLimit-Reset-After": "90"}), ["Two"]),
    ],
)
def test_a_limit_is_waited_out(table, discord, answer, then):
    queue(table, "One", "Two")
    discord.answers.append(answer)
    assert discord.take() == ["One"]
    let_pass(seconds=60)
    assert discord.take() == []
    let_pass(seconds=31)
    assert discord.take() == then


@pytest.mark.parametrize("is_global", [False, True])
def test_only_a_global_limit_holds_up_another_campaign(table, discord, is_global):
    queue(table, "One")
    connect(Table(table.gm, "Other"), f"{ADDRESS}2")
    discord.answers.append((429, {"retry_after": 90, "global": is_global}, {}))
    assert len(discord.take()) == (1 if is_global else 2)


@pytest.mark.parametrize("status", [401, 404])
def test_a_forgotten_webhook_is_never_used_again(table, player, droid, discord, status):
    queue(table, "One", "Two")
    discord.answers.append((status, {"code": 10015}, {}))
    assert discord.take() == ["One"]
    table.submit(player, droid)
    table.gm.post(f"{table.url}discord/test/")
    assert (Notice.objects.count(), Webhook.objects.get().token) == (0, "")
    assert "no longer knows this webhook" in text_of(table.gm.get(f"{table.url}queue/"))
    assert "webhook" not in text_of(player.get(table.url))
    connect(table, f"{ADDRESS}2")
    assert len(discord.take()) == 1
    assert "Connected" in page(table)


@pytest.mark.parametrize(
    ("answer", "reason"), [((403, {}, {}), "does not let"), ((400, {"code": 220001}, {}), "thread")]
)
def test_a_refusal_stops_delivery_until_a_test(table, discord, answer, reason):
    queue(table, "One", "Two")
    discord.answers.append(answer)
    assert discord.take() == ["One"]
    assert "Stopped" in page(table)
    assert reason in page(table)
    for _ in range(2):
        table.gm.post(f"{table.url}discord/test/", {"tests": "1"})
        send_all()
    assert len(discord.take()) == 1


def test_a_test_does_not_wait_minutes_behind_a_failed_post(table, discord):
    queue(table, "Held up")
    outbox.put_back(outbox.claim_next(Channel.DISCORD), outbox.LONGEST_WAIT_SECONDS)
    table.gm.post(reverse("test-discord", args=[table.id]))
    assert [text[:7] for text in discord.take()] == ["Held up", "This is"]


def test_one_bad_post_holds_up_no_other(table, discord, monkeypatch):
    queue(table, "Refused", "😀" * 1001)
    discord.answers.append((400, {}, {}))
    assert discord.take() == ["Refused", "😀" * 999 + "…"]
    queue(table, "Cannot be written", "Next")
    monkeypatch.setattr("droidforge.notices.discord._clip", {"Next": "Next"}.__getitem__)
    assert discord.take() == ["Next"]
    assert "2 posts were given up" in page(table)


def test_what_a_killed_sender_had_is_sent_by_another_a_minute_later(table, discord):
    queue(table, "One", "Two")
    assert outbox.claim_next(Channel.DISCORD).text == "One"
    assert discord.take() == []
    let_pass(minutes=1)
    assert discord.take() == ["One", "Two"]


def test_an_old_addresss_answer_does_not_stop_a_new_one(table, discord, monkeypatch):
    queue(table, "One")
    discord.answers.append((404, {}, {}))
    meanwhile = [lambda: connect(table, f"{ADDRESS}2")]
    monkeypatch.setattr("droidforge.notices.discord.release_connection", lambda: meanwhile and meanwhile.pop()())
    send_all()
    assert [post.path.endswith(f"{TOKEN}2?wait=true") for post in discord.posts] == [False, True, True]


def test_a_notice_is_undone_with_its_cause(table, player, droid, discord):
    with transaction.atomic():
        table.submit(player, droid)
        assert Notice.objects.count() == 1
        transaction.set_rollback(True)
    assert discord.take() == []


def test_an_idle_sender_only_reads(table, discord, django_assert_num_queries):
    with django_assert_num_queries(len(Channel)):
        send_all()


def test_the_address_goes_with_the_gm_who_pasted_it(table, discord):
    deputy = table.join(sign_up(Client(), "deputy"), "Deputy")
    table.join(Client(), "Pilot").post(f"{table.url}members/leave/")
    table.change_member("Deputy", "promote")
    assert Webhook.objects.get().is_working
    queue(table, "One")
    table.gm.post(f"{table.url}members/leave/")
    assert (discord.take(), Webhook.objects.get().token) == ([], "")
    assert "has left the campaign" in text_of(deputy.get(table.url))


def test_disconnecting_or_deleting_the_campaign_erases_the_address(table, discord):
    queue(table, "One")
    table.gm.post(f"{table.url}discord/disconnect/")
    assert (discord.take(), Webhook.objects.get().token) == ([], "")
    assert "Paste its address first" in text_of(connect(table, ""))
    connect(table)
    Campaign.objects.all().delete()
    assert (Webhook.objects.count(), Notice.objects.count()) == (0, 0)


def test_the_pages_poll_brings_only_news(table, discord):
    poll = f"{table.url}discord/delivery/?seen={table.gm.get(f'{table.url}discord/').context['version']}"
    assert table.gm.get(poll).status_code == 204
    queue(table, "One")
    assert "1 post is on the way" in table.gm.get(poll).text


def test_a_host_can_turn_discord_off(table, player, droid, discord, settings):
    settings.DISCORD = False
    table.submit(player, droid)
    assert "turned off" in text_of(connect(table, f"{ADDRESS}2"))
    assert discord.take() == []
