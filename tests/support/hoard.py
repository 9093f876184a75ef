"""An owner with many droids, written straight to the database."""

from django.db import transaction

from droidforge.sheets.models import Access, Droid, Revision, Tag


@transaction.atomic
def hoard(droid_id, count):
    """Copies a droid's first revision until its owner has `count` droids, each copy with a tag."""
    model = Revision.objects.select_related("droid").get(droid=droid_id, number=1)
    like = {name: getattr(model.droid, name) for name in ("system_slug", "owner_id", "name", "cost")}
    saved = {name: getattr(model, name) for name in ("number", "document_json", "result_json", "tables_digest")}
    droids = Droid.objects.bulk_create(Droid(**like) for _ in range(count - 1))
    Revision.objects.bulk_create((Revision(droid=droid, **saved) for droid in droids), batch_size=100)
    accesses = Access.objects.bulk_create(Access(droid=droid, owner_id=droid.owner_id) for droid in droids)
    Tag.objects.bulk_create(Tag(access=access, name="spare") for access in accesses)
