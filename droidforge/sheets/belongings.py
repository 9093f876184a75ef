"""An owner's droids, when the account is listed, downloaded or deleted."""

from contextlib import suppress
from typing import Any

from django.db.models import ProtectedError

from droidforge.accounts.models import Owner
from droidforge.sheets.models import Droid
from rules.document import droid_title

MOST_LISTED = 20


def list_droids(owner: Owner, **kwargs: Any) -> tuple[str, list[str]]:
    droids = Droid.objects.filter(accesses__owner=owner).order_by("-updated")
    names = [droid_title(name) for name in droids.values_list("name", flat=True)[: MOST_LISTED + 1]]
    return "Droids", [*names[:MOST_LISTED], "and more"] if len(names) > MOST_LISTED else names


def download_droids(owner: Owner, **kwargs: Any) -> dict[str, Any]:
    accesses = owner.accesses.select_related("droid").prefetch_related("droid__revisions", "tags").order_by("id")
    return {
        "droids": [
            {
                "id": access.droid.id,
                "deleted": access.droid.deleted,
                "tags": sorted(tag.name for tag in access.tags.all()),
                "revisions": [
                    {
                        "revision": revision.number,
                        "saved": revision.created,
                        "reason": revision.reason,
                        "document": revision.document_json,
                        "result": revision.result_json,
                    }
                    for revision in sorted(access.droid.revisions.all(), key=lambda revision: revision.number)
                ],
            }
            for access in accesses
        ]
    }


def erase_droids(owner: Owner, **kwargs: Any) -> None:
    """A droid stays if someone else works on it, or if a campaign's record holds it."""
    owner.accesses.all().delete()
    for droid in owner.droids.filter(accesses=None):
        with suppress(ProtectedError):
            droid.delete()
    # Otherwise the next holder of the link would become the owner of a campaign's record.
    owner.droids.filter(accesses=None).update(key_hash="", key_salt="")
