"""Makes, renames and deletes garages."""

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from droidforge.accounts.keys import hashed, new_key
from droidforge.accounts.models import Owner
from droidforge.accounts.visitors import lock_owner
from droidforge.campaigns.models import Member
from droidforge.garages.limits import MAX_GARAGES
from droidforge.garages.models import EntryKind, Garage
from droidforge.garages.purse import add_entry
from rules.play.forms import RefusedError


@transaction.atomic
def create_garage(
    owner: Owner, name: str, system_slug: str, *, token: str = "", funds: int = 0, member: Member | None = None
) -> Garage:
    """Make a garage, with the `funds` that its owner typed. A repeat with the same token finds the first."""
    lock_owner(owner)
    garage_id = hashed(repr((owner.pk, token or new_key(), name, system_slug, funds, member and member.pk)))[:18]
    if garage := owner.garages.filter(id=garage_id).first():
        return garage
    if owner.garages.count() >= MAX_GARAGES:
        raise RefusedError(f"You can keep at most {MAX_GARAGES:,} garages. Delete one for good first.")
    garage = owner.garages.create(id=garage_id, name=name, system_slug=system_slug, member=member)
    if funds:
        add_entry(garage, EntryKind.FUNDS, "typed:funds", funds)
    return garage


def rename(garage: Garage, name: str) -> None:
    Garage.objects.filter(id=garage.id).update(name=name)


def set_deleted(garages: QuerySet[Garage], deleted: bool) -> None:
    """Delete garages in a way that can be undone, or bring them back. Their droids are left alone."""
    garages.filter(deleted__isnull=deleted).update(deleted=timezone.now() if deleted else None)
