"""An owner as a whole. The apps above this one each answer for what they keep."""

from typing import Any, cast

from django.contrib.auth.models import User
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.dispatch import Signal
from django.utils import timezone

from droidforge.accounts.keys import hashed
from droidforge.accounts.models import Browser, MovedBrowser, Owner
from droidforge.accounts.visitors import OwnerGoneError, hold

# Sent with `source` and `target`: each app moves what the first owns to the second.
merging = Signal()
# The rest are sent with `owner`. A receiver returns a heading, and the names of what the owner has.
listing = Signal()
# The same, for what would stay after the owner is erased.
listing_kept = Signal()
# A receiver returns a dict of JSON values, in which a long list may be an iterator.
downloading = Signal()
erasing = Signal()
# Also with `browser_token`: each app replaces the secrets that the owner's other browsers could show.
locking_out = Signal()

Lists = list[tuple[str, list[str]]]


def belongings(owner: Owner) -> Lists:
    return _lists(listing, owner)


def kept_after_erasing(owner: Owner) -> Lists:
    return _lists(listing_kept, owner)


def _lists(signal: Signal, owner: Owner) -> Lists:
    answers = (cast(tuple[str, list[str]], answer) for _, answer in signal.send(Owner, owner=owner))
    return [(heading, names) for heading, names in answers if names]


def all_data(owner: Owner) -> dict[str, Any]:
    user = owner.user
    data = {"account": user and {"username": user.username, "email": user.email, "joined": user.date_joined}}
    for _, part in downloading.send(Owner, owner=owner):
        data |= cast(dict[str, Any], part)
    return data


@transaction.atomic
def erase(owner: Owner) -> None:
    if _lock(owner):
        erasing.send(Owner, owner=owner)
        User.objects.filter(owner=owner).delete()
        Owner.objects.filter(pk=owner.pk).delete()


@transaction.atomic
def erase_user(user: User) -> None:
    if owner := Owner.objects.filter(user=user).first():
        erase(owner)
    User.objects.filter(pk=user.pk).delete()


@transaction.atomic
def merge(source: Owner, target: Owner) -> None:
    present = _lock(source, target)
    if source == target or source not in present:
        return
    if target not in present:
        raise OwnerGoneError
    merging.send(Owner, source=source, target=target)
    if target.user_id is None:
        source.browsers.update(owner=target)
    else:
        # A user is known by signing in, so that signing out of a shared browser leaves nothing behind.
        moved = [MovedBrowser(token_hash=browser.token_hash, owner=target) for browser in source.browsers.all()]
        MovedBrowser.objects.bulk_create(moved, ignore_conflicts=True)
    source.delete()


@transaction.atomic
def recover(key: str, browser_token: str, *, forget_others: bool) -> bool:
    """Gives this browser all that the key's guest owns. Returns whether the key works."""
    key_hash, token_hash = hashed(key), hashed(browser_token)
    guest = Owner.objects.select_for_update().filter(key_hash=key_hash, user=None).first()
    if guest is None:
        return Browser.objects.filter(token_hash=token_hash, spent_key_hash=key_hash).exists()
    if earlier_guest := Owner.objects.filter(browsers=token_hash).first():
        merge(earlier_guest, guest)
    spent = {"spent_key_hash": key_hash} if forget_others else {}
    Browser.objects.update_or_create(token_hash=token_hash, defaults={"owner": guest, **spent})
    if forget_others:
        guest.browsers.exclude(token_hash=token_hash).delete()
        # The lost browser could show the old links, and so let itself in again.
        replace_recovery_link(guest, browser_token)
        replace_edit_links(guest, browser_token)
    return True


@transaction.atomic
def replace_recovery_link(guest: Owner, browser_token: str, version: str = "") -> None:
    hold(guest)
    if not guest.browsers.filter(token_hash=hashed(browser_token)).exists():
        raise PermissionDenied("This browser has just been locked out.")
    guest.refresh_from_db()
    if not guest.replaced_since(version, browser_token):
        guest.set_key(browser_token)
        guest.key_replaced = timezone.now()
        guest.save(update_fields=["key_hash", "key_salt", "key_replaced"])


@transaction.atomic
def replace_edit_links(owner: Owner, browser_token: str, version: str = "") -> None:
    hold(owner)
    owner.refresh_from_db()
    if version in ("", str(owner.edit_links_version)):
        Owner.objects.filter(pk=owner.pk).update(edit_links_version=owner.edit_links_version + 1)
        locking_out.send(Owner, owner=owner, browser_token=browser_token)


def _lock(*owners: Owner) -> list[Owner]:
    """Waits for their writes that are under way, and returns those of them that still exist."""
    return list(Owner.objects.select_for_update().filter(pk__in=[owner.pk for owner in owners]).order_by("pk"))
