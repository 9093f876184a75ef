"""Keeps every view of a droid out of search engines, and spares the download of one that has not changed."""

import re
from collections.abc import Callable
from hashlib import sha256

from django.http import HttpRequest, HttpResponse
from django.utils.cache import get_conditional_response, patch_cache_control

PREFIXES = ("/d/", "/api/v1/droids/")
# Masked anew for every page, though any of its spellings serves while the cookie stays the same.
CSRF_TOKEN = re.compile(rb'name="csrfmiddlewaretoken" value="\w+"')


def sheet_headers(get_response: Callable[[HttpRequest], HttpResponse]) -> Callable[[HttpRequest], HttpResponse]:
    """Return middleware that adds `noindex` and an ETag to a droid's pages, and answers 304 if unchanged."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if not request.path.startswith(PREFIXES):
            return response
        is_whole = response.status_code == 200 and not response.streaming
        if request.method in ("GET", "HEAD") and is_whole and "ETag" not in response:
            # A revision never changes, but its page does: with an approval, a newer revision, or who is looking.
            content, forms = CSRF_TOKEN.subn(b"", response.content)
            cookie = request.META.get("CSRF_COOKIE", "") if forms else ""
            response["ETag"] = f'W/"{sha256(content + cookie.encode()).hexdigest()[:32]}"'
            patch_cache_control(response, private=True, no_cache=True)
            response = get_conditional_response(request, response["ETag"], response=response) or response
        response["X-Robots-Tag"] = "noindex"
        return response

    return middleware
