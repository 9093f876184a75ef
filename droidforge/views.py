"""The home page and the health checks."""

import logging

from django.db import connection
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from droidforge.errors import try_later
from droidforge.hosting.database import storage_fault

logger = logging.getLogger(__name__)


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    return render(request, "home.html")


def ping(request: HttpRequest) -> HttpResponse:
    """Answer "ok" while the process lives. The benchmark measures other views against this empty one."""
    return HttpResponse("ok", content_type="text/plain")


def healthz(request: HttpRequest) -> HttpResponse:
    """Answer "ok" if the database answers and has room for a save, and 503 if not."""
    with connection.cursor() as cursor:
        cursor.execute("SELECT 1")
    if fault := storage_fault():
        logger.error(fault)
        return try_later(request, 503, "This site cannot store anything just now.", 60)
    return ping(request)
