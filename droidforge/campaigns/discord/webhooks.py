"""The writes to a campaign's webhook: saving, testing and disconnecting it."""

from collections.abc import Collection
from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from droidforge.campaigns.discord.posts import bold
from droidforge.campaigns.errors import RefusedError
from droidforge.campaigns.log import log_event
from droidforge.campaigns.members.membership import check_still_gm, lock
from droidforge.campaigns.models import Member
from droidforge.notices import outbox
from droidforge.notices.addresses import Address
from droidforge.notices.models import Topic, Webhook
from rules.wording import listed

TEST_LASTS = timedelta(minutes=10)
NO_ADDRESS = "This campaign has no webhook. Paste its address first."


@transaction.atomic
def save_webhook(gm: Member, address: Address | None, chosen: Collection[str]) -> None:
    """Store what is to be posted and, if one was pasted, a new address. A new address is tested at once."""
    webhook = _lock_webhook(gm) or Webhook(campaign=gm.campaign)
    if not (address or webhook.token):
        raise RefusedError(NO_ADDRESS)
    topics = [topic for topic in Topic.values if topic in chosen]
    detail = listed(topics) if topics else "nothing"
    is_same = address == (webhook.discord_id, webhook.token, webhook.thread_id) and webhook.is_working
    if address and not is_same:
        webhook.discord_id, webhook.token, webhook.thread_id = address
        webhook.added_by, webhook.topics, webhook.delivered, webhook.fault = gm, topics, None, ""
        log_event(gm, "connected a Discord channel", detail=f"It gets {detail}")
        _test(webhook)
        webhook.notices.update(due=timezone.now())
    elif topics != webhook.topics:
        webhook.topics = topics
        webhook.save(update_fields=["topics"])
        log_event(gm, "changed what is posted to Discord", detail=f"It gets {detail}")


@transaction.atomic
def send_test(gm: Member, seen: str) -> None:
    """Queue a test, which also restarts delivery. `seen` is how many there had been, so a repeat posts nothing."""
    webhook = _lock_webhook(gm)
    if not (webhook and webhook.token):
        raise RefusedError(NO_ADDRESS)
    if seen in ("", str(webhook.tests)):
        _test(webhook)


@transaction.atomic
def disconnect(gm: Member) -> None:
    """Erase the address, and drop the posts that wait."""
    webhook = _lock_webhook(gm)
    if webhook and (webhook.token or webhook.stopped):
        Webhook(campaign=gm.campaign, topics=webhook.topics, tests=webhook.tests).save()
        webhook.notices.all().delete()
        log_event(gm, "disconnected the Discord channel")


def _lock_webhook(gm: Member) -> Webhook | None:
    lock(gm.campaign_id)
    check_still_gm(gm)
    return Webhook.objects.select_for_update(no_key=True).filter(campaign=gm.campaign_id).first()


def _test(webhook: Webhook) -> None:
    """Save the webhook as one that is worth trying, and queue a test unless one waits."""
    if webhook.stopped:
        webhook.stopped, webhook.fault = False, ""
    webhook.tests, webhook.given_up = webhook.tests + 1, 0
    webhook.save()
    # The test must not stand for minutes behind a post that failed. One that is due sooner may be under way.
    webhook.notices.filter(due__gt=timezone.now() + outbox.CLAIM).update(due=timezone.now())
    text = f"This is a test from DroidForge. News of {bold(webhook.campaign.name)} will be posted here."
    if not webhook.notices.filter(text=text).update(expires=timezone.now() + TEST_LASTS):
        outbox.add_post(webhook, text, TEST_LASTS)
