"""The droids' part in merging, listing, downloading and deleting an owner."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import groupby
from operator import attrgetter
from typing import Any

from django.db.models import PROTECT, Exists, ManyToOneRel, OuterRef, Q, QuerySet
from django.db.models.fields.json import KT
from django.utils import timezone

from droidforge.accounts.models import Owner
from droidforge.sheets.lookup import listed_accesses
from droidforge.sheets.models import Access, Droid, Revision, Tag
from rules.document import droid_title

MOST_LISTED = 20
DROIDS_A_QUERY = 200
REVISIONS_IN_MEMORY = 20
# As text, or SQLite would read a name such as "42" or "null" as JSON.
_NAME = KT("document_json__name")


def list_droids(owner: Owner) -> list[str]:
    return _titles(listed_accesses(owner).filter(droid__owner=owner))


def list_shared_droids(owner: Owner) -> list[str]:
    return _titles(listed_accesses(owner).exclude(droid__owner=owner))


def _titles(accesses: QuerySet[Access]) -> list[str]:
    names = first_names(accesses.order_by("-droid__updated").values_list("droid__name", flat=True))
    return [droid_title(name) for name in names]


def first_names(names: "QuerySet[Any, str]") -> list[str]:
    """Return the first MOST_LISTED names, followed by "and more" if there are others."""
    first = list(names[: MOST_LISTED + 1])
    return [*first[:MOST_LISTED], "and more"] if len(first) > MOST_LISTED else first


def move_droids(source: Owner, target: Owner) -> None:
    """Give the source's droids, edit rights, tags and imports to the target."""
    source.droids.update(owner=target)
    source.accesses.exclude(droid__in=target.accesses.values("droid")).update(owner=target)
    # What the source still has, both had.
    for droid_id, name in Tag.objects.filter(access__owner=source).values_list("access__droid", "name"):
        Tag.objects.get_or_create(access=target.accesses.get(droid=droid_id), name=name)
    source.import_salts.update(owner=target)
    source.imports.update(owner=target)


def download_droids(owner: Owner) -> Iterator[dict[str, Any]]:
    tags = defaultdict(list)
    for droid_id, name in Tag.objects.filter(access__owner=owner).values_list("access__droid", "name"):
        tags[droid_id].append(name)
    deleted = dict(listed_accesses(owner).order_by("droid").values_list("droid", "droid__deleted"))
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


def revisions_on_record(droids: QuerySet[Droid]) -> QuerySet[Revision]:
    """Return the revisions that another table protects: those submitted to a GM."""
    protected = Q(pk__in=[])
    for relation in Revision._meta.get_fields(include_hidden=True):
        if isinstance(relation, ManyToOneRel) and relation.on_delete is PROTECT:
            rows = relation.field.model._default_manager.filter(**{relation.field.name: OuterRef("pk")})
            protected |= Q(Exists(rows))
    return Revision.objects.filter(protected, droid__in=droids)


def titles_on_record(droids: QuerySet[Droid]) -> list[str]:
    """Return the title and number of each revision that was submitted to a GM."""
    rows = revisions_on_record(droids).order_by("droid", "number").values_list(_NAME, "number")
    return [f"{droid_title(name)} (revision {number})" for name, number in rows]


def erase_rows(ids: list[str]) -> None:
    """Delete these locked droids. One that has revisions on record stays, with only those and no owner."""
    droids = Droid.objects.filter(id__in=ids)
    kept = revisions_on_record(droids)
    Access.objects.filter(droid__in=ids).delete()
    Revision.objects.filter(droid__in=ids).exclude(pk__in=kept).only("pk").delete()
    # A droid that stays must not show a later revision's name or cost.
    rows = kept.order_by("number").values_list("droid", "number", _NAME, "result_json__totals__cost")
    remains = {id: Droid(id=id, newest=number, name=name, cost=min(cost, 2**63 - 1)) for id, number, name, cost in rows}
    droids.exclude(id__in=remains).delete()
    Droid.objects.bulk_update(remains.values(), ["newest", "name", "cost"])
    droids.update(erased=True, deleted=timezone.now(), owner=None, key_hash="", key_salt="")
