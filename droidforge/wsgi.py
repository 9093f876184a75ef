import gc
import os
from collections.abc import Iterable
from wsgiref.types import StartResponse, WSGIEnvironment

from django.conf import settings
from django.core.wsgi import get_wsgi_application
from django.db import connections
from django.urls import reverse
from granian.utils.proxies import wrap_wsgi_with_proxy_headers

from droidforge.hosting.database import wait_for_database
from rules.registry import SYSTEMS

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "droidforge.settings")
_site = wrap_wsgi_with_proxy_headers(get_wsgi_application(), settings.TRUSTED_PROXIES)


def application(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
    if settings.HTTPS:
        # Only a trusted proxy can say otherwise. To assume plain HTTP would redirect every request for ever.
        environ["wsgi.url_scheme"] = "https"
    response: Iterable[bytes] = _site(environ, start_response)
    return response


# Read the rulebooks now, so that building never waits for the database, and works while it is down.
wait_for_database()
for _system in SYSTEMS.values():
    _ = _system.book
connections.close_all()
# Imports every view before the first visitor has to wait for it.
reverse("home")
# All of that lives as long as the worker. Left in sight, it makes each full collection a pause that users notice.
gc.collect()
gc.freeze()
# A live update makes thousands of short-lived objects, and few cycles.
gc.set_threshold(10_000)
