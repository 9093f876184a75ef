"""Keeps plain names and their figures, so that their owner can use them in other encounters."""

import json
from collections.abc import Iterable, Mapping
from typing import Any

from django.db import transaction
from django.db.models import QuerySet

from droidforge.accounts.keys import hashed
from droidforge.accounts.models import Owner
from droidforge.accounts.visitors import lock_owner
from droidforge.encounters.limits import MAX_SAVED_NAMES
from droidforge.encounters.models import SavedName
from rules.play.forms import RefusedError


def saved_names_of(owner: Owner) -> QuerySet[SavedName]:
    return owner.saved_names.filter(forgotten=False).order_by("name", "id")


@transaction.atomic
def save_names(
    owner: Owner,
    system_slug: str,
    names: Iterable[str],
    profile: Mapping[str, Any],
    initiative_inputs: Mapping[str, Any],
) -> None:
    """Keep each name that the owner does not have with these figures. A namesake with other figures stays too."""
    lock_owner(owner)
    figures = {"system_slug": system_slug, "profile": profile, "initiative_inputs": initiative_inputs}
    by_digest = {hashed(json.dumps([name, figures], sort_keys=True)): name for name in names}
    kept = set(saved_names_of(owner).values_list("digest", flat=True))
    if not (new := by_digest.keys() - kept):
        return
    _check_room(len(kept) + len(new))
    rows = [SavedName(owner=owner, digest=digest, name=by_digest[digest], **figures) for digest in sorted(new)]
    SavedName.objects.bulk_create(rows, ignore_conflicts=True)
    owner.saved_names.filter(digest__in=new).update(forgotten=False)


@transaction.atomic
def forget_name(owner: Owner, name_id: str) -> None:
    """Take a name off the owner's list. It can be brought back until another is forgotten."""
    lock_owner(owner)
    if saved_names_of(owner).filter(id=name_id).update(forgotten=True):
        owner.saved_names.filter(forgotten=True).exclude(id=name_id).delete()


@transaction.atomic
def bring_back_name(owner: Owner, name_id: str) -> None:
    lock_owner(owner)
    if owner.saved_names.filter(id=name_id, forgotten=True).update(forgotten=False):
        _check_room(saved_names_of(owner).count())


def _check_room(count: int) -> None:
    if count > MAX_SAVED_NAMES:
        raise RefusedError(f"You can save at most {MAX_SAVED_NAMES:,} names. Delete some first.")
