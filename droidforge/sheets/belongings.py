"""An owner's droids, when the account is listed, downloaded or deleted."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import groupby
from operator import attrgetter
from typing import Any

from droidforge.accounts.models import Owner
from droidforge.sheets.erasing import erase_droids, titles_on_record
from droidforge.sheets.listing import listed_for
from droidforge.sheets.models import Revision, Tag
from rules.document import droid_title

MOST_LISTED = 20
DROIDS_A_QUERY = 200
REVISIONS_IN_MEMORY = 20


def list_droids(owner: Owner, **kwargs: Any) -> tuple[str, list[str]]:
    newest_first = listed_for(owner).order_by("-droid__updated").values_list("droid__name", flat=True)
    names = [droid_title(name) for name in newest_first[: MOST_LISTED + 1]]
    return "Droids", [*names[:MOST_LISTED], "and more"] if len(names) > MOST_LISTED else names


def list_kept(owner: Owner, **kwargs: Any) -> tuple[str, list[str]]:
    return "Submitted to a GM", titles_on_record(owner.droids.all())


def erase_own_droids(owner: Owner, **kwargs: Any) -> None:
    erase_droids(owner.droids.all())


def download_droids(owner: Owner, **kwargs: Any) -> dict[str, Any]:
    return {"droids": _droids(owner)}


def _droids(owner: Owner) -> Iterator[dict[str, Any]]:
    tags = defaultdict(list)
    for droid_id, name in Tag.objects.filter(access__owner=owner).values_list("access__droid", "name"):
        tags[droid_id].append(name)
    deleted = dict(listed_for(owner).order_by("droid").values_list("droid", "droid__deleted"))
    ids = list(deleted)
    for start in range(0, len(ids), DROIDS_A_QUERY):
        revisions = Revision.objects.filter(droid__in=ids[start : start + DROIDS_A_QUERY]).order_by("droid", "number")
        for droid_id, history in groupby(revisions.iterator(REVISIONS_IN_MEMORY), attrgetter("droid_id")):
            yield {
                "id": droid_id,
                "deleted": deleted[droid_id],
                "tags": sorted(tags[droid_id]),
                "revisions": map(_revision, history),
            }


def _revision(revision: Revision) -> dict[str, Any]:
    return {
        "revision": revision.number,
        "started_from": revision.started_from,
        "saved": revision.created,
        "reason": revision.reason,
        "document": revision.document_json,
        "result": revision.result_json,
    }
