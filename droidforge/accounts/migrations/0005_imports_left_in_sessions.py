"""Releases 1.0.0 and 1.1.0 kept an imported Document in its session, even after the droid was deleted for good."""

import json
import zlib
from typing import Any

from django.contrib.sessions.backends.db import SessionStore
from django.core.signing import b64_decode
from django.db import migrations


def holds_imports(session_data: str) -> bool:
    """Read a session without checking its signature, since a restore migrates before it has the site's secret key."""
    payload = session_data.partition(":")[0]
    try:
        content = b64_decode(payload.removeprefix(".").encode())
        return "imports" in json.loads(zlib.decompress(content) if payload.startswith(".") else content)
    except (ValueError, zlib.error):
        return False


def clear_imports(apps: Any, schema_editor: Any) -> None:
    sessions, store = apps.get_model("sessions", "Session").objects, SessionStore()
    keys = [key for key, data in sessions.values_list("pk", "session_data").iterator(20) if holds_imports(data)]
    for key in keys:
        # A session that another secret key signed decodes as empty, and goes whole.
        rest = store.decode(sessions.get(pk=key).session_data)
        rest.pop("imports", None)
        if rest:
            sessions.filter(pk=key).update(session_data=store.encode(rest))
        else:
            sessions.filter(pk=key).delete()


class Migration(migrations.Migration):
    dependencies = [("accounts", "0004_edit_links_version"), ("sessions", "0001_initial")]

    operations = [migrations.RunPython(clear_imports, migrations.RunPython.noop)]
