from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("campaigns", "0003_fill_keys")]

    operations = [
        migrations.RemoveField("waiver", "mark"),
        migrations.RemoveField("submission", "approved_flags"),
    ]
