from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("encounters", "0003_saved_names_and_figures"),
    ]

    operations = [
        migrations.AlterField(
            model_name="combatant",
            name="sight",
            field=models.CharField(
                choices=[("name", "Name only"), ("figures", "Name and stats"), ("hidden", "Nothing")],
                default="name",
                max_length=10,
            ),
        ),
    ]
