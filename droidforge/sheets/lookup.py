"""Fetching a revision with its droid, and the visitor's right to edit it, in one query."""

from django.core.exceptions import PermissionDenied
from django.db.models import Exists, F, Q, QuerySet
from django.http import HttpRequest
from django.shortcuts import get_object_or_404

from droidforge.accounts.models import Owner
from droidforge.accounts.visitors import moved_to_an_account, owner_of
from droidforge.sheets.models import Access, Revision


def find_revision(
    droid_id: str, number: int | None = None, owner: Owner | None = None, related: str = "droid"
) -> tuple[Revision, bool]:
    """Return a revision, the newest unless `number` names one, and whether `owner` may edit its droid.

    `related` may name a relation of the droid's, to fetch in the same query.
    """
    revisions = Revision.objects.select_related(related)
    if owner:
        revisions = revisions.annotate(editable=Exists(Access.objects.filter(droid=droid_id, owner=owner)))
    wanted = F("droid__newest") if number is None else number
    revision = get_object_or_404(revisions, droid=droid_id, droid__deleted=None, number=wanted)
    return revision, getattr(revision, "editable", False)


def editable_revision(request: HttpRequest, droid_id: str, number: int | None = None) -> tuple[Revision, Owner]:
    """Return a revision and the visitor's owner, or raise PermissionDenied unless they may edit the droid."""
    owner = owner_of(request)
    revision, editable = find_revision(droid_id, number, owner)
    if owner and editable:
        return revision, owner
    if moved_to_an_account(request):
        raise PermissionDenied("The droids that this browser had now belong to an account. Sign in to edit them.")
    raise PermissionDenied("This browser cannot edit that droid. Open its edit link, or make your own copy.")


def listed_accesses(owner: Owner) -> QuerySet[Access]:
    """Return the accesses that put droids on an owner's list. A deleted droid is listed for its owner alone."""
    return Access.objects.filter(Q(droid__deleted=None) | Q(droid__owner=owner), owner=owner)
