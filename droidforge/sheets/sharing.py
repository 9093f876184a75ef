"""Granting, giving up and replacing the right to edit a droid."""

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import F, Q
from django.http import HttpRequest
from django.urls import reverse

from droidforge.accounts.models import Owner
from droidforge.accounts.visitors import lock_owner
from droidforge.sheets.models import Access, Droid
from droidforge.sheets.saving import lock_droid
from droidforge.ui import absolute

BATCH = 500


def edit_url(request: HttpRequest, droid: Droid, key: str) -> str:
    """Return a droid's edit link. The key is in the fragment, which reaches no log and no Referer header."""
    return f"{absolute(request, reverse('edit-link', args=[droid.id]))}#{key}"


@transaction.atomic
def grant_access(droid: Droid, owner: Owner) -> None:
    """Let an owner who has given the droid's key edit it, unless that key has just been replaced."""
    lock_owner(owner)
    if lock_droid(droid.id).key_hash != droid.key_hash:
        raise PermissionDenied("That edit link has just been replaced by a newer one.")
    Access.objects.get_or_create(droid=droid, owner=owner)
    Droid.objects.filter(id=droid.id, owner=None).update(owner=owner)


@transaction.atomic
def leave(droid_id: str, holder: Owner) -> None:
    """Give up the right to edit a droid that someone else owns."""
    lock_owner(holder)
    holder.accesses.filter(droid=droid_id).exclude(droid__owner=holder).delete()


@transaction.atomic
def replace_edit_link(droid: Droid, by: Owner, browser_token: str, version: str = "") -> None:
    """Give the droid a new edit link, unless this request is a repeat of one that did."""
    lock_owner(by)
    droid = lock_droid(droid.id)
    if not droid.accesses.filter(owner=by).exists():
        raise PermissionDenied("This browser can no longer edit that droid.")
    if not droid.replaced_since(version, browser_token):
        _replace_keys([droid], by, browser_token)


def replace_edit_links(owner: Owner, browser_token: str) -> None:
    """Replace every edit link that one of the owner's browsers could show."""
    shown = owner.accesses.filter(Q(droid__owner=owner) | Q(made_link=True)).values("droid")
    droids = list(Droid.objects.select_for_update().filter(id__in=shown).order_by("id"))
    for start in range(0, len(droids), BATCH):
        _replace_keys(droids[start : start + BATCH], owner, browser_token)


def _replace_keys(droids: list[Droid], by: Owner, browser_token: str) -> None:
    """Give the droids new keys, and shut out everyone else who came in by an old link. Owners stay."""
    for droid in droids:
        droid.set_key(browser_token)
    Droid.objects.bulk_update(droids, ["key_hash", "key_salt"])
    accesses = Access.objects.filter(droid__in=droids)
    accesses.exclude(owner=by).exclude(droid__owner=F("owner")).delete()
    accesses.update(made_link=Q(owner=by))
