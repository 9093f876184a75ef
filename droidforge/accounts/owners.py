"""An owner as a whole. The apps above this one each answer for what they keep."""

from typing import Any, cast

from django.db import transaction
from django.dispatch import Signal

from droidforge.accounts.keys import hashed
from droidforge.accounts.models import Browser, Owner

# Sent with `source` and `target`: each app moves what the first owns to the second.
merging = Signal()
# Each of these is sent with `owner`. A receiver of the first returns a heading and the names of what the owner has;
# of the second, a dict of JSON values.
listing = Signal()
downloading = Signal()
erasing = Signal()


def belongings(owner: Owner) -> list[tuple[str, list[str]]]:
    answers = (cast(tuple[str, list[str]], answer) for _, answer in listing.send(Owner, owner=owner))
    return [(heading, names) for heading, names in answers if names]


def all_data(owner: Owner) -> dict[str, Any]:
    user = owner.user
    data = {"account": user and {"username": user.username, "email": user.email, "joined": user.date_joined}}
    for _, part in downloading.send(Owner, owner=owner):
        data |= cast(dict[str, Any], part)
    return data


@transaction.atomic
def erase(owner: Owner) -> None:
    erasing.send(Owner, owner=owner)
    (owner.user or owner).delete()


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
