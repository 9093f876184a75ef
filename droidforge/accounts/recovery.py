"""The link that brings back everything a guest owns. Its key is in the fragment, which browsers never send."""

from datetime import timedelta

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.http import HttpRequest
from django.urls import reverse
from django.utils import timezone

from droidforge.accounts.keys import hashed
from droidforge.accounts.models import Owner
from droidforge.accounts.visitors import browser_token, lock_owner
from droidforge.ui import absolute

# How long a new link heads My droids. A message would not do, since it is lost with its reply.
NEW_FOR = timedelta(minutes=15)


def recovery_url(request: HttpRequest, owner: Owner | None) -> str | None:
    """Return a guest's recovery link, or None unless this browser made it."""
    key = owner.key_for(browser_token(request)) if owner and owner.user_id is None else None
    return key and f"{absolute(request, reverse('recover'))}#{key}"


def link_is_new(owner: Owner | None) -> bool:
    return bool(owner and owner.key_replaced and timezone.now() - owner.key_replaced < NEW_FOR)


@transaction.atomic
def replace_recovery_link(guest: Owner, browser_token: str, version: str = "") -> None:
    """Give the guest a new recovery link, unless this request is a repeat of one that did."""
    lock_owner(guest)
    if not guest.browsers.filter(token_hash=hashed(browser_token)).exists():
        raise PermissionDenied("This browser has just been locked out.")
    guest.refresh_from_db()
    if not guest.replaced_since(version, browser_token):
        guest.set_key(browser_token)
        guest.key_replaced = timezone.now()
        guest.save(update_fields=["key_hash", "key_salt", "key_replaced"])
