from django.apps.registry import Apps
from django.db import migrations


def add_salts(apps: Apps, schema_editor: object) -> None:
    """Gives each owner the salt that release 1.1.0 used for their imports: their number."""
    salt = apps.get_model("sheets", "ImportSalt")
    numbers = apps.get_model("accounts", "Owner").objects.values_list("pk", flat=True)
    salt.objects.bulk_create((salt(value=str(number), owner_id=number) for number in numbers), batch_size=400)


class Migration(migrations.Migration):
    dependencies = [("sheets", "0005_imports")]
    operations = [migrations.RunPython(add_salts, migrations.RunPython.noop)]
