"""Keeps http://127.0.0.1 working for the host, while everyone else comes over HTTPS through a tunnel."""

from collections.abc import Callable

from django.conf import settings
from django.core.exceptions import MiddlewareNotUsed
from django.http import HttpRequest, HttpResponse

LOOPBACK_NAMES = ("127.0.0.1", "localhost", "[::1]")
PROXY_HEADERS = ("HTTP_X_FORWARDED_FOR", "HTTP_X_FORWARDED_PROTO", "HTTP_X_FORWARDED_HOST", "HTTP_FORWARDED")


def allow_local_http(get_response: Callable[[HttpRequest], HttpResponse]) -> Callable[[HttpRequest], HttpResponse]:
    """Return middleware that makes forms and cookies work at the loopback address. It grants no rights."""
    if not (settings.HTTPS and settings.LOCAL_HTTP):
        raise MiddlewareNotUsed

    def middleware(request: HttpRequest) -> HttpResponse:
        host = request.META.get("HTTP_HOST", "")
        is_loopback = host in LOOPBACK_NAMES or host.rpartition(":")[0] in LOOPBACK_NAMES
        if not is_loopback or any(header in request.META for header in PROXY_HEADERS):
            return get_response(request)
        # The request counts as HTTPS, so the CSRF check would take the page's own origin for a stranger's.
        if request.META.get("HTTP_ORIGIN") == f"http://{host}":
            request.META["HTTP_ORIGIN"] = f"https://{host}"
        response = get_response(request)
        # Safari keeps no secure cookie from plain HTTP, even on loopback.
        for cookie in response.cookies.values():
            cookie["secure"] = False
        return response

    return middleware
