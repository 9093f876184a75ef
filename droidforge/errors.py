"""Error responses, in the form that the client can read: a page, JSON for the API, or a sentence for htmx."""

import logging
from collections.abc import Callable

from django.core.exceptions import DisallowedHost, RequestDataTooBig
from django.db import InterfaceError, OperationalError
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.utils.cache import add_never_cache_headers

from droidforge.hosting.sizes import in_megabytes, request_limit
from rules.fields import MAX_BYTES
from rules.schema.validation import TOO_LARGE, TooLargeError
from rules.wording import counted

logger = logging.getLogger(__name__)


def refusal(request: HttpRequest, status: int, title: str, message: str, *, resend: bool = False) -> HttpResponse:
    """Return an error response with this status and message.

    With `resend`, a posted form gets a page that holds its input, and a button that posts it again.
    """
    if request.path.startswith("/api/"):
        return JsonResponse({"detail": message}, status=status)
    if "HX-Request" in request.headers:
        return HttpResponse(message, status=status, content_type="text/plain; charset=utf-8")
    fields = request.POST.lists() if resend else ()
    posted = [(name, value) for name, values in fields if "password" not in name for value in values]
    # With no request in the context, an error page cannot touch the database that may have caused it.
    context = {"title": title, "message": message, "posted": posted}
    return HttpResponse(render_to_string("hosting/try_again.html" if posted else "error.html", context), status=status)


def try_later(request: HttpRequest, status: int, reason: str, seconds: int) -> HttpResponse:
    """Return an error response that says how long to wait, and keeps any posted input."""
    length, unit = (1, "second") if seconds <= 90 else (60, "minute") if seconds <= 90 * 60 else (3600, "hour")
    wait = counted(-(-seconds // length), unit)
    # A page cannot hold on to an uploaded file.
    kept = request.method not in ("GET", "HEAD") and not request.FILES
    advice = "Your input is kept: try again" if kept else "Try again"
    response = refusal(request, status, "Try again later", f"{reason} {advice} in {wait}.", resend=kept)
    response["Retry-After"] = str(seconds)
    add_never_cache_headers(response)
    return response


def account_limit(request: HttpRequest) -> HttpResponse:
    """Return the 429 response for allauth's limits on one account."""
    return try_later(request, 429, "That has been tried too often for this account.", 60)


def database_down(request: HttpRequest, error: Exception) -> HttpResponse:
    """Log the database's error, and return a 503 response."""
    logger.error("The database did not answer: %s", str(error).partition("\n")[0], extra={"request": request})
    return try_later(request, 503, "The database is not answering just now.", 5)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if isinstance(exception, DisallowedHost):
        message = "This site does not answer at this address. Its host can set DROIDFORGE_URL, or use --lan or --url."
        return refusal(request, 400, "Not this site's address", message)
    if isinstance(exception, RequestDataTooBig):
        return refusal(request, 413, "That is too large", f"The text {TOO_LARGE}.")
    if isinstance(exception.__cause__, TooLargeError):
        return refusal(request, 413, "That is too large", str(exception.__cause__))
    return refusal(request, 400, "That request made no sense", "The site could not read it. Go back and try again.")


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    return refusal(request, 403, "That is not yours to change", str(exception) or "This browser may not do that.")


class MembersOnlyError(Http404):
    """A 404 that offers signing in, and reads the same whether or not there is anything at the address."""


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    if isinstance(exception, MembersOnlyError) and "HX-Request" not in request.headers:
        context = {"title": "For members only", "message": str(exception), "sign_in_for": request.path}
        return HttpResponse(render_to_string("error.html", context), status=404)
    message = "There is nothing at this address. Check that the whole link was copied."
    return refusal(request, 404, "No droid here", message)


def server_error(request: HttpRequest) -> HttpResponse:
    return refusal(request, 500, "Something broke", "That was our fault. Go back, where your input is, and try again.")


def expired_form(request: HttpRequest, reason: str = "") -> HttpResponse:
    """Return the 403 response for a failed CSRF check."""
    return refusal(request, 403, "That form has expired", "Reload the page and try again. This site needs its cookies.")


class RefusalMiddleware:
    """Refuses a request that is too large or has a NUL in its address, and answers 503 while the database is down."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        length = request.META.get("CONTENT_LENGTH") or ""
        if length.isdecimal() and int(length) > MAX_BYTES and int(length) > (limit := request_limit(request)):
            message = f"The request is larger than the limit of {in_megabytes(limit)}."
            return refusal(request, 413, "That is too large", message)
        if "\0" in request.path or "%00" in request.META.get("QUERY_STRING", ""):
            return refusal(request, 400, "That address is damaged", "An address must not contain a NUL character.")
        return self.get_response(request)

    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        return database_down(request, exception) if isinstance(exception, OperationalError | InterfaceError) else None
