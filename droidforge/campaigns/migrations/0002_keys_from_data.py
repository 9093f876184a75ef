import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("campaigns", "0001_initial")]

    operations = [
        migrations.AddField("waiver", "problem_key", models.TextField(default="")),
        migrations.AddField("waiver", "terms", models.JSONField(default=dict)),
        migrations.AddField("submission", "approved_terms", models.JSONField(default=dict)),
        migrations.CreateModel(
            "SpendRevision",
            fields=[
                (
                    "revision",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                        to="sheets.revision",
                    ),
                ),
            ],
        ),
    ]
