from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("sheets", "0006_salts_of_earlier_imports"),
    ]

    operations = [
        migrations.AddField(
            model_name="droid",
            name="portrait_key",
            field=models.CharField(blank=True, db_default="", default="", max_length=20),
        ),
    ]
