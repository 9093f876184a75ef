"""Writes to owners."""

from django.db import transaction
from django.dispatch import Signal

from droidforge.accounts.keys import hashed
from droidforge.accounts.models import Browser, Owner

# Sent with `source` and `target`: each app moves what the first owns to the second.
merging = Signal()


@transaction.atomic
def merge(source: Owner, target: Owner) -> None:
    if source == target:
        return
    merging.send(Owner, source=source, target=target)
    if target.user_id is None:
        # A user is known by signing in, so that signing out of a shared browser leaves nothing behind.
        source.browsers.update(owner=target)
    source.delete()


@transaction.atomic
def recover(guest: Owner, visitor: Owner | None, browser_token: str, *, forget_others: bool) -> None:
    """Gives this browser all that the guest owns."""
    if forget_others:
        guest.browsers.all().delete()
    if visitor and visitor.user_id:
        merge(guest, visitor)
        return
    if visitor:
        merge(visitor, guest)
    Browser.objects.update_or_create(token_hash=hashed(browser_token), defaults={"owner": guest})
    if forget_others:
        # The lost browser could show the old link, and so let itself in again.
        replace_recovery_link(guest, browser_token)


def replace_recovery_link(guest: Owner, browser_token: str) -> None:
    guest.set_key(browser_token)
    guest.save(update_fields=["key_hash", "key_salt"])
