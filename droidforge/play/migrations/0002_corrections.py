from typing import Any

from django.db import migrations, models

BATCH = 200


def mark_undone(apps: Any, schema_editor: Any) -> None:
    """Marks the lines that are undone. An undo that is itself undone counts for nothing."""
    events = apps.get_model("play", "Event").objects
    undos = events.filter(data__action="undo")
    for unit_id in list(undos.values_list("unit", flat=True).distinct()):
        undone = set()
        for undo in undos.filter(unit=unit_id).order_by("-number").values_list("data", flat=True).iterator(BATCH):
            if undo["undoes"] and undo["id"] not in undone:
                undone.add(undo["undoes"])
        keys = list(undone)
        for start in range(0, len(keys), BATCH):
            events.filter(unit=unit_id, key__in=keys[start : start + BATCH]).update(undone=True)


class Migration(migrations.Migration):
    dependencies = [("play", "0001_initial")]

    operations = [
        migrations.AddField("event", "undone", models.BooleanField(default=False)),
        migrations.AddField("event", "retold", models.JSONField(null=True)),
        migrations.RunPython(mark_undone, migrations.RunPython.noop),
    ]
