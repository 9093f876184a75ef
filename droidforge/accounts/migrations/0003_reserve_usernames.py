from hashlib import sha256
from unicodedata import normalize

from django.apps.registry import Apps
from django.conf import settings
from django.db import migrations


def reserve_usernames(apps: Apps, schema_editor: object) -> None:
    """Where two names differ only by case, the older account holds the reservation. Both still sign in."""
    username = apps.get_model("accounts", "Username")
    holders: dict[str, int] = {}
    for pk, name in apps.get_model(settings.AUTH_USER_MODEL).objects.order_by("pk").values_list("pk", "username"):
        holders.setdefault(sha256(normalize("NFKC", normalize("NFKC", name).casefold()).encode()).hexdigest(), pk)
    username.objects.bulk_create((username(key=key, user_id=pk) for key, pk in holders.items()), batch_size=500)


class Migration(migrations.Migration):
    dependencies = [("accounts", "0002_usernames_and_moved_browsers")]
    operations = [migrations.RunPython(reserve_usernames, migrations.RunPython.noop)]
