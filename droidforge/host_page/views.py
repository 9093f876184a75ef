"""The host's page. Each post carries the key: behind a tunnel every visitor is local, so an address proves nothing.

The key also does a CSRF token's job. No cookie is involved, since a browser sends those to every port of 127.0.0.1.
"""

from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import CommandError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods, require_POST

from droidforge.errors import refusal
from droidforge.host_page.keys import is_host_key
from droidforge.hosting.addresses import reach_of
from droidforge.hosting.backup_files import write_backup_file
from droidforge.hosting.sqlite_files import database_file
from droidforge.ui import absolute

REFUSAL = "This page opens only for whoever started the site, until it stops. To open it, start DroidForge again."


@csrf_exempt
@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def host_page(request: HttpRequest) -> HttpResponse:
    """Return an empty page, which posts the key from its fragment to get its contents."""
    if request.method != "POST":
        return render(request, "host_page/page.html")
    if not is_host_key(request.POST.get("key", "")):
        return _refuse(request)
    address = absolute(request, "/")
    context = {
        "address": address,
        "reach": reach_of(address),
        # A browser is a different guest at each address, and the one that a network or a tunnel gives can change.
        "own_address": address if settings.HTTPS and not settings.LOCAL_HTTP else "/",
        "data_folder": settings.DATA_DIR,
        "database_file": database_file(),
    }
    return render(request, "host_page/contents.html", context | _latest_backup())


@csrf_exempt
@never_cache
@require_POST
def back_up(request: HttpRequest) -> HttpResponse:
    """Write a backup into the data folder. It is named by the minute, so a repeated press leaves one file."""
    if not is_host_key(request.POST.get("key", "")):
        return _refuse(request)
    path = _backup_folder() / f"droidforge-{timezone.now():%Y-%m-%d-%H%M}.jsonl.gz"
    outcome: dict[str, Any]
    try:
        path.parent.mkdir(mode=0o700, exist_ok=True)
        write_backup_file(path)
        outcome = {"is_written": True}
    except OSError as error:
        outcome = {"fault": f"{error.strerror or error}. Check that {path.parent} is a folder, on a disk with room."}
    except CommandError as error:
        outcome = {"fault": str(error)}
    return render(request, "host_page/contents.html#backups", outcome | _latest_backup())


def _refuse(request: HttpRequest) -> HttpResponse:
    """Return the 403. An old tab often gets one, and raising it would put a traceback in the host's window."""
    return refusal(request, 403, "For the host only", REFUSAL)


def _backup_folder() -> Path:
    return settings.DATA_DIR / "backups"


def _latest_backup() -> dict[str, Any]:
    """Return the newest backup's path, size and time, for a template. With no backup, return nothing."""
    if not (path := max(_backup_folder().glob("droidforge-*.jsonl.gz"), default=None)):
        return {}
    facts = path.stat()
    return {"backup": path, "backup_size": facts.st_size, "backup_time": datetime.fromtimestamp(facts.st_mtime, UTC)}
