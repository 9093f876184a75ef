"""Fetching a revision with its droid, and the visitor's right to edit it, in one query."""

from django.core.exceptions import PermissionDenied
from django.db.models import Exists, F, OuterRef, Q
from django.http import Http404, HttpRequest

from droidforge.accounts.models import Owner
from droidforge.accounts.visitors import owner_of
from droidforge.sheets.models import Access, Revision


def find_revision(droid_id: str, number: int | None = None, owner: Owner | None = None) -> tuple[Revision, bool]:
    """The newest unless `number` names one; and whether `owner` may edit the droid."""
    wanted = Q(number=F("droid__newest") if number is None else number)
    revisions = Revision.objects.select_related("droid").filter(wanted, droid=droid_id, droid__deleted=None)
    if owner:
        revisions = revisions.annotate(editable=Exists(Access.objects.filter(droid=OuterRef("droid"), owner=owner)))
    for revision in revisions:
        return revision, getattr(revision, "editable", False)
    raise Http404


def editable_revision(request: HttpRequest, droid_id: str, number: int | None = None) -> tuple[Revision, Owner]:
    owner = owner_of(request)
    revision, editable = find_revision(droid_id, number, owner)
    if not owner or not editable:
        raise PermissionDenied("This browser cannot edit that droid. Open its edit link, or make your own copy.")
    return revision, owner
