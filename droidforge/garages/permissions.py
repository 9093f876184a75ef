"""Look-ups that also check who is asking. To anyone but its owner and their GMs, a garage does not exist."""

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.http import HttpRequest

from droidforge.accounts.models import Owner
from droidforge.accounts.visitors import owner_of
from droidforge.campaigns.permissions import seats_of
from droidforge.errors import MembersOnlyError
from droidforge.garages.models import Garage


def garages_of(owner: Owner | None) -> QuerySet[Garage]:
    """Return the owner's garages that are not deleted."""
    return Garage.objects.filter(owner=owner, deleted=None) if owner else Garage.objects.none()


def garages_seen_by(owner: Owner | None) -> QuerySet[Garage]:
    """Return the owner's garages, and those of the present members of each campaign where the owner is a GM."""
    if owner is None:
        return Garage.objects.none()
    is_gm = Exists(seats_of(owner).filter(is_gm=True, campaign=OuterRef("member__campaign")))
    return Garage.objects.filter(Q(owner=owner) | Q(is_gm, member__left=None), deleted=None)


def garage_of(droid_id: str) -> Garage | None:
    """Return the garage that a droid is in, whoever is asking, or None."""
    return Garage.objects.filter(droids=droid_id, deleted=None).first()


def own_garage(request: HttpRequest, garage_id: str) -> Garage:
    """Return one of the visitor's own garages, or raise a 404."""
    return _found(garages_of(owner_of(request)), garage_id)


def garage_and_role(request: HttpRequest, garage_id: str) -> tuple[Garage, bool]:
    """Return a garage that the visitor may see, and whether they are its owner rather than a GM."""
    owner = owner_of(request)
    garage = _found(garages_seen_by(owner), garage_id)
    return garage, owner is not None and garage.owner_id == owner.pk


def _found(garages: QuerySet[Garage], garage_id: str) -> Garage:
    if garage := garages.select_related("member__campaign").filter(id=garage_id).first():
        return garage
    raise MembersOnlyError("A garage opens only for its owner and their GMs. If it is yours, sign in.")
