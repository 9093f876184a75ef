"""Adding notices to the outbox, in the transaction of their cause, and taking them out to be sent."""

import logging
from collections.abc import Iterable
from datetime import timedelta
from typing import Any

from django.conf import settings
from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import Exists, F, OuterRef, QuerySet
from django.utils import timezone

from droidforge.notices.models import Channel, Notice, Webhook

logger = logging.getLogger(__name__)

LONGEST_POST = 2_000
LASTS = timedelta(days=1)
RESET_LASTS = timedelta(hours=1)
# How long a sender has a notice to itself. If it is killed, another takes over after this.
CLAIM = timedelta(minutes=1)
FIRST_WAIT_SECONDS, LONGEST_WAIT_SECONDS = 5, 300


def add_letters(member_ids: Iterable[str], subject: str, text: str, **about: Any) -> None:
    """Queue a letter to each of these members. `about` is its actor, droid and submission."""
    fields = {"channel": Channel.MAIL, "subject": subject, "text": text, "expires": timezone.now() + LASTS}
    Notice.objects.bulk_create(Notice(reader_id=id, **fields, **about) for id in member_ids)


@transaction.atomic
def add_password_reset(user: User, site: str) -> None:
    """Queue a password reset, unless one waits already or the account has just been deleted."""
    if User.objects.select_for_update(no_key=True).filter(pk=user.pk).exists():
        fields = {"channel": Channel.MAIL, "text": site, "expires": timezone.now() + RESET_LASTS}
        Notice.objects.update_or_create(reset_for=user, defaults=fields)


def add_post(webhook: Webhook, text: str, lasts: timedelta = LASTS, **about: Any) -> None:
    """Queue a post to Discord. The caller escapes users' text."""
    webhook.notices.create(channel=Channel.DISCORD, text=text, expires=timezone.now() + lasts, **about)


def working_webhooks() -> QuerySet[Webhook]:
    return Webhook.objects.filter(stopped=False).exclude(token="") if settings.DISCORD else Webhook.objects.none()


def claim_next(channel: Channel) -> Notice | None:
    """Return a notice that is due, and that no other sender has. Each recipient's go one at a time, in order."""
    now = timezone.now()
    earlier = Notice.objects.filter(id__lt=OuterRef("id"))
    due = Notice.objects.filter(channel=channel, due__lte=now)
    if channel == Channel.DISCORD:
        due = due.filter(~Exists(earlier.filter(webhook=OuterRef("webhook"))), webhook__paused_until__lte=now)
    else:
        due = due.filter(~Exists(earlier.filter(reader=OuterRef("reader"))))
    # Only reads until there is work, since a write takes SQLite's one lock.
    for notice in due.select_related("webhook").order_by("due", "id")[:10]:
        if Notice.objects.filter(id=notice.id, tries=notice.tries).update(due=now + CLAIM, tries=F("tries") + 1):
            notice.tries += 1
            return notice
    return None


def remove(notice: Notice) -> None:
    Notice.objects.filter(id=notice.id).delete()


def put_back(notice: Notice, seconds: float | None = None) -> None:
    """Make a claimed notice due again. By default, each failure doubles the wait."""
    if seconds is None:
        seconds = min(FIRST_WAIT_SECONDS * 2 ** min(notice.tries - 1, 10), LONGEST_WAIT_SECONDS)
    Notice.objects.filter(id=notice.id, tries=notice.tries).update(due=timezone.now() + timedelta(seconds=seconds))


@transaction.atomic
def give_up(notice: Notice, reason: str) -> None:
    """Delete a notice that was not sent, and count that where its GM will see it."""
    logger.error("A notice by %s was given up: %s", notice.channel, reason)
    Webhook.objects.filter(pk=notice.webhook_id or "").update(given_up=F("given_up") + 1)
    remove(notice)


@transaction.atomic
def stop(webhooks: QuerySet[Webhook], reason: str, *, forget: bool) -> None:
    """Stop posting to these webhooks, and drop what waits for them. `forget` erases their addresses too."""
    if ids := list(webhooks.select_for_update(no_key=True).values_list("pk", flat=True)):
        address = {"discord_id": "", "token": "", "thread_id": ""} if forget else {}
        Webhook.objects.filter(pk__in=ids).update(stopped=True, fault=reason, failed=timezone.now(), **address)
        Notice.objects.filter(webhook__in=ids).delete()


def remove_stranded() -> None:
    """Delete what no sender came for, as when the host has turned its channel off."""
    Notice.objects.filter(expires__lt=timezone.now() - LASTS).delete()
