from django.apps.registry import Apps
from django.db import migrations
from django.db.models import OuterRef
from django.utils import timezone


def settle_ownerless_droids(apps: Apps, schema_editor: object) -> None:
    """Release 1.0.0 left some of a deleted account's droids behind, with no owner."""
    ownerless = apps.get_model("sheets", "Droid").objects.filter(owner=None)
    holders = apps.get_model("sheets", "Access").objects.filter(droid=OuterRef("pk")).order_by("pk")
    # Only an owner can delete a droid, so one that others edit goes to the first of them.
    ownerless.update(owner=holders.values("owner")[:1])
    # One with no edit key was kept for a GM's record, which does not need a public sheet.
    ownerless.filter(key_hash="", deleted=None).update(deleted=timezone.now())


class Migration(migrations.Migration):
    dependencies = [("sheets", "0003_erased_droids")]
    operations = [migrations.RunPython(settle_ownerless_droids, migrations.RunPython.noop)]
