"""The WSGI application. Importing this module loads all that a worker needs for its first request."""

import gc
import os
from collections.abc import Iterable
from wsgiref.types import StartResponse, WSGIEnvironment

from django.core.wsgi import get_wsgi_application
from django.urls import reverse

from droidforge.hosting.database import disconnect, wait_for_database
from droidforge.hosting.proxies import apply_forwarded_headers
from rules.registry import SYSTEMS

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "droidforge.settings")
_site = get_wsgi_application()


def application(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
    apply_forwarded_headers(environ)
    response = _site(environ, start_response)
    if environ["REQUEST_METHOD"] == "HEAD":
        # Django leaves it to the server to drop the body, and waitress leaves it to the application.
        response.close()
        return []
    return response


# Read the rulebooks now, so that building never waits for the database, and works while it is down.
wait_for_database()
for _system in SYSTEMS.values():
    _ = _system.book
disconnect()
# Imports every view before the first visitor has to wait for it.
reverse("home")
# All of that lives as long as the worker. Unless it is frozen, each full collection is a pause that users notice.
gc.collect()
gc.freeze()
# A live update makes thousands of short-lived objects, and few cycles.
gc.set_threshold(10_000)
