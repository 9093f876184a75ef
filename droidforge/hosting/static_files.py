"""Puts a digest of the static files in their addresses, so that a page never meets another release's scripts."""

import re
from collections.abc import Callable
from functools import lru_cache
from hashlib import sha256
from pathlib import Path

from django.conf import settings
from django.contrib.staticfiles import finders
from django.contrib.staticfiles.storage import StaticFilesStorage
from django.http import HttpRequest, HttpResponse

VERSIONED = re.compile(r"/static/v-([0-9a-f]{12})/(.+)")
FOR_GOOD = "public, max-age=31536000, immutable"


@lru_cache(maxsize=1)
def _digest(last_edit: int) -> str:
    """Return a digest of every static file. `last_edit` only keys the cache."""
    found = {(name, storage.path(name)) for finder in finders.get_finders() for name, storage in finder.list([])}
    digests = sorted(sha256(Path(name).as_posix().encode() + Path(path).read_bytes()).digest() for name, path in found)
    return sha256(b"".join(digests)).hexdigest()[:12]


def static_version() -> str:
    """Return the static files' digest. It is worked out once a process or, while debugging, after each edit."""
    watched = settings.STATICFILES_DIRS if settings.DEBUG else []
    return _digest(max((path.stat().st_mtime_ns for folder in watched for path in Path(folder).rglob("*")), default=0))


class VersionedStorage(StaticFilesStorage):
    """The version is a folder, and not a query, so that a script's relative imports have it too."""

    def url(self, name: str | None) -> str:
        return super().url(f"v-{static_version()}/{name}")


def strip_version(get_response: Callable[[HttpRequest], HttpResponse]) -> Callable[[HttpRequest], HttpResponse]:
    """Return middleware that hands WhiteNoise a file's plain address, and lets browsers keep the current version."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if not (found := VERSIONED.fullmatch(request.path_info)):
            return get_response(request)
        request.path_info = f"/static/{found[2]}"
        response = get_response(request)
        # A tab that was open through an upgrade gets today's file, which must not be kept under the old address.
        is_current = response.status_code in (200, 304) and found[1] == static_version()
        response["Cache-Control"] = FOR_GOOD if is_current else "no-store"
        return response

    return middleware
