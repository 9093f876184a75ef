import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models

import droidforge.accounts.keys


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0004_edit_links_version"),
        ("sheets", "0004_droids_of_deleted_accounts"),
    ]

    operations = [
        migrations.CreateModel(
            name="Import",
            fields=[
                (
                    "id",
                    models.CharField(
                        default=droidforge.accounts.keys.new_id, max_length=20, primary_key=True, serialize=False
                    ),
                ),
                ("file_digest", models.CharField(max_length=64)),
                ("outcome_json", models.JSONField()),
                ("percent", models.PositiveSmallIntegerField(default=0)),
                ("ended", models.BooleanField(default=False)),
                ("updated", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "owner",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="imports", to="accounts.owner"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="ImportSalt",
            fields=[
                (
                    "value",
                    models.CharField(
                        default=droidforge.accounts.keys.new_id, max_length=20, primary_key=True, serialize=False
                    ),
                ),
                (
                    "owner",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="import_salts", to="accounts.owner"
                    ),
                ),
            ],
        ),
    ]
