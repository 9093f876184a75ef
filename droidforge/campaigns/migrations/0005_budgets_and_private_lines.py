import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0004_drop_marks"),
    ]

    operations = [
        migrations.AddField(
            model_name="campaign",
            name="other_budgets",
            field=models.JSONField(default=dict),
        ),
        migrations.AddField(
            model_name="event",
            name="reader",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.CASCADE, related_name="+", to="campaigns.member"
            ),
        ),
        migrations.AddField(
            model_name="member",
            name="other_budgets",
            field=models.JSONField(default=dict),
        ),
        migrations.AddField(
            model_name="roll",
            name="picks_hash",
            field=models.CharField(blank=True, max_length=64),
        ),
        migrations.AlterField(
            model_name="submission",
            name="status",
            field=models.CharField(
                choices=[
                    ("pending", "Pending"),
                    ("changes-requested", "Changes requested"),
                    ("approved", "Approved"),
                    ("rejected", "Rejected"),
                    ("withdrawn", "Withdrawn"),
                    ("replaced", "Replaced"),
                ],
                default="pending",
                max_length=20,
            ),
        ),
    ]
