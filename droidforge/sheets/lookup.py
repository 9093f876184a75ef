"""Fetching a revision with its droid, and the visitor's right to edit it, in one query."""

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest

from droidforge.accounts.models import Owner
from droidforge.accounts.visitors import owner_of
from droidforge.sheets.models import Droid, Revision

# In the model's order. `updated` is left to load if it is asked for, which no page of one droid does.
_DROID = ("key_hash", "key_salt", "id", "system_slug", "owner_id", "newest", "name", "cost", "deleted")
# In SQL, because having the ORM write it took a fifth of a sheet's time.
_REVISION = f"""
    SELECT revision.*, {", ".join(f"droid.{column} AS its_{column}" for column in _DROID)},
        EXISTS (SELECT 1 FROM sheets_access WHERE droid_id = droid.id AND owner_id = %s) AS editable
    FROM sheets_droid droid
    JOIN sheets_revision revision ON revision.droid_id = droid.id AND revision.number = COALESCE(%s, droid.newest)
    WHERE droid.id = %s AND droid.deleted IS NULL
"""
_LAST_NUMBER = 2**31 - 1


def find_revision(droid_id: str, number: int | None = None, owner: Owner | None = None) -> tuple[Revision, bool]:
    """The newest unless `number` names one; and whether `owner` may edit the droid."""
    if number is None or 0 < number <= _LAST_NUMBER:
        for revision in Revision.objects.raw(_REVISION, [owner and owner.pk, number, droid_id]):
            row = vars(revision)
            revision.droid = Droid.from_db(revision._state.db, _DROID, [row[f"its_{column}"] for column in _DROID])
            return revision, bool(row["editable"])
    raise Http404


def editable_revision(request: HttpRequest, droid_id: str, number: int | None = None) -> tuple[Revision, Owner]:
    owner = owner_of(request)
    revision, editable = find_revision(droid_id, number, owner)
    if not owner or not editable:
        raise PermissionDenied("This browser cannot edit that droid. Open its edit link, or make your own copy.")
    return revision, owner
