import django.db.models.deletion
from django.db import migrations, models

import droidforge.accounts.keys


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("sheets", "0007_portraits"),
    ]

    operations = [
        migrations.CreateModel(
            name="Portrait",
            fields=[
                (
                    "key",
                    models.CharField(
                        default=droidforge.accounts.keys.new_id, max_length=20, primary_key=True, serialize=False
                    ),
                ),
                ("large", models.BinaryField()),
                ("small", models.BinaryField()),
                ("removed", models.DateTimeField(null=True)),
                (
                    "droid",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="portraits", to="sheets.droid"
                    ),
                ),
            ],
        ),
    ]
