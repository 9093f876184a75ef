"""Who may edit a droid."""

from typing import Any

from django.db import transaction
from django.http import HttpRequest
from django.urls import reverse

from droidforge.accounts.models import Owner
from droidforge.sheets.models import Access, Droid, Tag
from droidforge.ui import absolute


def edit_url(request: HttpRequest, droid: Droid, key: str) -> str:
    """The key is in the fragment, which browsers never send: it reaches no log and no Referer header."""
    return f"{absolute(request, reverse('edit-link', args=[droid.id]))}#{key}"


@transaction.atomic
def grant_access(droid: Droid, owner: Owner) -> None:
    Access.objects.get_or_create(droid=droid, owner=owner)
    Droid.objects.filter(id=droid.id, owner=None).update(owner=owner)


@transaction.atomic
def replace_edit_link(droid: Droid, by: Owner, browser_token: str) -> None:
    """Everyone who came in by the old link loses their access. The droid's owner never does."""
    droid.set_key(browser_token)
    droid.save(update_fields=["key_hash", "key_salt"])
    droid.accesses.exclude(owner__in=[by.pk, droid.owner_id or by.pk]).delete()


def move_droids(source: Owner, target: Owner, **kwargs: Any) -> None:
    source.droids.update(owner=target)
    source.accesses.exclude(droid__in=target.accesses.values("droid")).update(owner=target)
    # What the source still has, both had.
    for droid_id, name in Tag.objects.filter(access__owner=source).values_list("access__droid", "name"):
        Tag.objects.get_or_create(access=target.accesses.get(droid=droid_id), name=name)
