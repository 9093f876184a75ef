"""Deleting droids for good."""

from django.db import transaction
from django.db.models import PROTECT, Exists, ManyToOneRel, OuterRef, Q, QuerySet
from django.db.models.fields.json import KT
from django.dispatch import Signal
from django.utils import timezone

from droidforge.sheets.models import Access, Droid, Revision
from rules.document import droid_title

# Sent with a batch of `droid_ids`, while those droids are locked and still whole.
erasing_droids = Signal()
BATCH = 500
# As text, or SQLite would read a name such as "42" or "null" as JSON.
_NAME = KT("document_json__name")


@transaction.atomic
def erase_droids(droids: QuerySet[Droid]) -> int:
    """Returns how many there were. The revisions that are on record stay, and nothing else does."""
    locked = Droid.objects.select_for_update().filter(id__in=droids.values("id")).order_by("id")
    ids = list(locked.values_list("id", flat=True))
    for start in range(0, len(ids), BATCH):
        _erase(ids[start : start + BATCH])
    return len(ids)


def on_record(droids: QuerySet[Droid]) -> QuerySet[Revision]:
    """The revisions that another table protects: those submitted to a GM."""
    protected = Q(pk__in=[])
    for relation in Revision._meta.get_fields(include_hidden=True):
        if isinstance(relation, ManyToOneRel) and relation.on_delete is PROTECT:
            rows = relation.field.model._default_manager.filter(**{relation.field.name: OuterRef("pk")})
            protected |= Q(Exists(rows))
    return Revision.objects.filter(protected, droid__in=droids)


def titles_on_record(droids: QuerySet[Droid]) -> list[str]:
    rows = on_record(droids).order_by("droid", "number").values_list(_NAME, "number")
    return [f"{droid_title(name)} (revision {number})" for name, number in rows]


def _erase(ids: list[str]) -> None:
    erasing_droids.send(Droid, droid_ids=ids)
    droids = Droid.objects.filter(id__in=ids)
    kept = on_record(droids)
    Access.objects.filter(droid__in=ids).delete()
    Revision.objects.filter(droid__in=ids).exclude(pk__in=kept).only("pk").delete()
    # A droid that stays must not show a later revision's name or cost.
    rows = kept.order_by("number").values_list("droid", "number", _NAME, "result_json__totals__cost")
    remains = {id: Droid(id=id, newest=number, name=name, cost=min(cost, 2**63 - 1)) for id, number, name, cost in rows}
    droids.exclude(id__in=remains).delete()
    Droid.objects.bulk_update(remains.values(), ["newest", "name", "cost"])
    droids.update(erased=True, deleted=timezone.now(), owner=None, key_hash="", key_salt="")
