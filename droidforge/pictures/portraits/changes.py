"""Setting, removing and copying a droid's portrait. It belongs to the droid, so none of this makes a revision."""

from datetime import timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from droidforge.pictures.models import Portrait
from droidforge.pictures.portraits.images import Jpegs
from droidforge.sheets.models import Droid
from droidforge.sheets.saving import lock_droid

UNDO_TIME = timedelta(days=1)


def shown_portraits() -> QuerySet[Portrait]:
    """Return the portraits in use, without those of droids in the bin."""
    return Portrait.objects.filter(removed=None, droid__deleted=None)


def restorable_portraits(droid: Droid) -> QuerySet[Portrait]:
    """Return a query for the portrait that the droid had last, if that can still be brought back."""
    return droid.portraits.filter(removed__gt=timezone.now() - UNDO_TIME)


@transaction.atomic
def set_portrait(droid_id: str, jpegs: Jpegs) -> None:
    """Give the droid this portrait, unless it has it already."""
    droid = lock_droid(droid_id)
    if not droid.portraits.filter(removed=None, large=jpegs.large).exists():
        _use(droid, droid.portraits.create(**jpegs._asdict()).key)


@transaction.atomic
def remove_portrait(droid_id: str, key: str) -> bool:
    """Go back to the drawing, unless another portrait has replaced this one. Return whether the droid now has none."""
    droid = lock_droid(droid_id)
    if key and droid.portrait_key == key:
        _use(droid, "")
    return not droid.portrait_key


@transaction.atomic
def restore_portrait(droid_id: str, key: str) -> bool:
    """Bring back a portrait that was removed or replaced. Return whether the droid now has it."""
    droid = lock_droid(droid_id)
    if restorable_portraits(droid).filter(key=key).update(removed=None):
        _use(droid, key)
    return bool(key) and droid.portrait_key == key


def copy_portrait(original_id: str, copy: Droid) -> None:
    """Give a droid that this transaction has just made the original's portrait, if there is one."""
    if original_id and (portrait := shown_portraits().filter(droid=original_id).first()):
        _use(copy, copy.portraits.create(large=portrait.large, small=portrait.small).key)


def _use(droid: Droid, key: str) -> None:
    """Make this the locked droid's portrait, and keep only the one before it for Undo."""
    droid.portraits.exclude(key__in=[key, droid.portrait_key]).delete()
    droid.portraits.exclude(key=key).update(removed=timezone.now())
    droid.portrait_key = key
    droid.save(update_fields=["portrait_key"])


@transaction.atomic
def erase_portraits(droid_ids: list[str]) -> None:
    """Delete these droids' portraits for good."""
    # First, since it locks the droids.
    Droid.objects.filter(id__in=droid_ids).update(portrait_key="")
    Portrait.objects.filter(droid__in=droid_ids).delete()


def erase_expired_portraits() -> None:
    """Delete the removed portraits that can no longer be brought back."""
    Portrait.objects.filter(removed__lte=timezone.now() - UNDO_TIME).delete()
