from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import QuerySet

from droidforge.accounts.models import Owner
from droidforge.accounts.visitors import lock_owners_for_removal
from droidforge.campaigns import owner_data as campaigns
from droidforge.encounters import owner_data as encounters
from droidforge.garages import owner_data as garages
from droidforge.hosting.sqlite_files import empty_log
from droidforge.pictures.portraits.changes import erase_portraits
from droidforge.play import owner_data as play
from droidforge.sheets.models import Droid
from droidforge.sheets.owner_data import erase_rows

BATCH = 500


@transaction.atomic
def erase_owner(owner: Owner) -> None:
    """Delete an owner, their user and all that they own, except what other people's campaigns keep."""
    if lock_owners_for_removal(owner):
        erase_droids(owner.droids.all())
        garages.erase_own_garages(owner)
        campaigns.erase_seats(owner)
        encounters.erase_own_encounters(owner)
        User.objects.filter(owner=owner).delete()
        Owner.objects.filter(pk=owner.pk).delete()


@transaction.atomic
def erase_user(user: User) -> None:
    if owner := Owner.objects.filter(user=user).first():
        erase_owner(owner)
    User.objects.filter(pk=user.pk).delete()


@transaction.atomic
def erase_droids(droids: QuerySet[Droid]) -> int:
    """Delete the droids for good, and return how many there were. Only the revisions in a GM's record stay."""
    locked = Droid.objects.select_for_update().filter(id__in=droids.values("id")).order_by("id")
    ids = list(locked.values_list("id", flat=True))
    for start in range(0, len(ids), BATCH):
        batch = ids[start : start + BATCH]
        campaigns.release_droids(batch)
        garages.release_droids(batch)
        unit_ids = play.lock_units(batch)
        encounters.forget_units(unit_ids)
        play.erase_units(unit_ids)
        erase_portraits(batch)
        erase_rows(batch)
    transaction.on_commit(empty_log)
    return len(ids)
