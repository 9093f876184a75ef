"""Sending a notice as a post to Discord."""

import json
import math
from contextlib import closing, suppress
from datetime import timedelta
from functools import cache
from http import HTTPStatus
from importlib.metadata import version
from typing import Any

import httpx
from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from droidforge.hosting.database import release_connection
from droidforge.notices import outbox
from droidforge.notices.models import Notice, Topic, Webhook
from droidforge.pictures.views import as_png, picture_of
from droidforge.sheets.models import Revision

TIMEOUT_SECONDS = 10
USUAL_PAUSE_SECONDS, LONGEST_PAUSE_SECONDS = 5, 3_600
# Discord's codes for a forum that was given no thread, and for a thread that is gone, archived or locked.
THREAD_CODES = (220_001, 10_003, 50_083, 160_005)

GONE = "Discord no longer knows this webhook. It was deleted, or its address was cut short. Paste a new one."
FORBIDDEN = "Discord does not let this site post to that channel. Check the webhook in Discord, then send a test."
NO_THREAD = "That channel needs an open thread. Paste the address again, ending in ?thread_id= and the thread's ID."
NO_ANSWER = f"Discord did not answer within {TIMEOUT_SECONDS} seconds."
UNREACHABLE = "This site could not reach Discord. Its computer may be offline."
REDIRECTED = "Discord's address led somewhere else, and this site posts nowhere else."
LIMITED = "Discord asked this site to post more slowly."


def deliver(notice: Notice) -> None:
    """Try once to send a claimed post, and record what came of it."""
    webhook = notice.webhook
    if not (webhook and webhook.is_working and _is_still_wanted(webhook, notice)):
        return outbox.remove(notice)
    request = _write_request(webhook, notice)
    release_connection()
    try:
        with closing(_transport().handle_request(request)) as response:
            response.read()
    except httpx.RequestError as error:
        _note_fault(webhook, NO_ANSWER if isinstance(error, httpx.TimeoutException) else UNREACHABLE)
        return outbox.put_back(notice)
    return _record_answer(webhook, notice, response)


def _is_still_wanted(webhook: Webhook, notice: Notice) -> bool:
    """Say whether the channel may still have this post, which can have waited for a day."""
    if notice.topic and notice.topic not in webhook.topics:
        return False
    if notice.submission_id is None:
        return True
    on_roster = Notice.objects.filter(
        id=notice.id,
        actor__left=None,
        droid__deleted=None,
        droid__entry__member=notice.actor_id,
        droid__entry__on_roster=True,
    )
    return (on_roster.filter(submission__status="approved") if notice.topic == Topic.APPROVALS else on_roster).exists()


@cache
def _transport() -> httpx.BaseTransport:
    """Return a bare transport. Unlike a Client, it logs no address, and can follow no redirect."""
    return httpx.HTTPTransport()


def _write_request(webhook: Webhook, notice: Notice) -> httpx.Request:
    message: dict[str, Any] = {"content": _clip(notice.text), "allowed_mentions": {"parse": []}}
    body: dict[str, Any] = {"json": message}
    is_approval = notice.topic == Topic.APPROVALS
    approved = Revision.objects.filter(submission=notice.submission_id).select_related("droid")
    if is_approval and (revision := approved.first()):
        # Attached, since Discord could not fetch it from a site on a home network.
        picture = "droid.png", as_png(picture_of(revision)), "image/png"
        body = {"data": {"payload_json": json.dumps(message)}, "files": {"files[0]": picture}}
    return httpx.Request(
        "POST",
        f"{settings.DISCORD_API}/webhooks/{webhook.discord_id}/{webhook.token}",
        # Without `wait`, Discord answers before it has saved the message.
        params={"wait": "true"} | ({"thread_id": webhook.thread_id} if webhook.thread_id else {}),
        headers={"User-Agent": f"DiscordBot ({settings.SITE_URL or 'http://localhost'}, {version('droidforge')})"},
        extensions={"timeout": httpx.Timeout(TIMEOUT_SECONDS).as_dict()},
        **body,
    )


def _clip(text: str) -> str:
    """Cut a text to Discord's limit, counting two for an emoji."""
    units = text.encode("utf-16-le", errors="replace")
    fits = len(units) <= 2 * outbox.LONGEST_POST
    return text if fits else units[: 2 * (outbox.LONGEST_POST - 1)].decode("utf-16-le", errors="ignore") + "…"


@transaction.atomic
def _record_answer(webhook: Webhook, notice: Notice, response: httpx.Response) -> None:
    """Act on Discord's answer. Its words are never stored, since they could repeat the address."""
    status, headers, details = response.status_code, response.headers, _read_json(response)
    if response.is_success:
        _unless_replaced(webhook).update(delivered=timezone.now(), fault="", failed=None)
        if headers.get("X-RateLimit-Remaining") == "0":
            _pause(_unless_replaced(webhook), headers.get("X-RateLimit-Reset-After"))
        outbox.remove(notice)
    elif status == HTTPStatus.TOO_MANY_REQUESTS:
        limited = Webhook.objects.all() if details.get("global") else _unless_replaced(webhook)
        _pause(limited, details.get("retry_after", headers.get("Retry-After")))
        _note_fault(webhook, LIMITED)
        outbox.put_back(notice, 0)
    elif response.is_client_error and details.get("code") in THREAD_CODES:
        _stop(webhook, notice, NO_THREAD, forget=False)
    elif status in (HTTPStatus.UNAUTHORIZED, HTTPStatus.NOT_FOUND):
        # Discord shuts out a site that goes on using such an address.
        _stop(webhook, notice, GONE, forget=True)
    elif status == HTTPStatus.FORBIDDEN:
        _stop(webhook, notice, FORBIDDEN, forget=False)
    elif response.is_client_error and status != HTTPStatus.REQUEST_TIMEOUT:
        _note_fault(webhook, f"Discord refused a post (error {status}).")
        outbox.give_up(notice, f"error {status}")
    else:
        is_redirect = status < HTTPStatus.BAD_REQUEST
        _note_fault(webhook, REDIRECTED if is_redirect else f"Discord is having trouble (error {status}).")
        outbox.put_back(notice)


def _read_json(response: httpx.Response) -> dict[str, Any]:
    with suppress(ValueError):
        if isinstance(details := response.json(), dict):
            return details
    return {}


def _unless_replaced(webhook: Webhook) -> QuerySet[Webhook]:
    """Return a query for the webhook, which is empty if a GM changed its address while the post was under way."""
    return Webhook.objects.filter(pk=webhook.pk, token=webhook.token, thread_id=webhook.thread_id)


def _note_fault(webhook: Webhook, fault: str) -> None:
    _unless_replaced(webhook).update(fault=fault, failed=timezone.now())


def _stop(webhook: Webhook, notice: Notice, reason: str, *, forget: bool) -> None:
    outbox.stop(_unless_replaced(webhook), reason, forget=forget)
    # It is still there only if the address was replaced, and then it goes to the new one.
    outbox.put_back(notice, 0)


def _pause(webhooks: QuerySet[Webhook], asked: Any) -> None:
    """Post nothing to these webhooks for as many seconds as Discord asked."""
    seconds = float(USUAL_PAUSE_SECONDS)
    with suppress(TypeError, ValueError):
        if math.isfinite(float(asked)) and float(asked) > 0:
            seconds = min(float(asked), LONGEST_PAUSE_SECONDS)
    until = timezone.now() + timedelta(seconds=seconds)
    webhooks.filter(paused_until__lt=until).update(paused_until=until)
