"""Refusals, in the form that the asker can read: a page, JSON for the API, or a sentence for htmx."""

import logging
from collections.abc import Callable

from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string

from rules.fields import MAX_BYTES
from rules.validation import TOO_LARGE

logger = logging.getLogger(__name__)


def refusal(request: HttpRequest, status: int, title: str, message: str) -> HttpResponse:
    if request.path.startswith("/api/"):
        return JsonResponse({"detail": message}, status=status)
    if "HX-Request" in request.headers:
        return HttpResponse(message, status=status, content_type="text/plain; charset=utf-8")
    # With no request in the context, an error page cannot touch the database that may have caused it.
    return HttpResponse(render_to_string("error.html", {"title": title, "message": message}), status=status)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    return refusal(request, 400, "That request made no sense", "The site could not read it. Go back and try again.")


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    return refusal(request, 403, "That is not yours to change", str(exception) or "This browser may not do that.")


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    message = "There is nothing at this address. Check that the whole link was copied."
    return refusal(request, 404, "No droid here", message)


def server_error(request: HttpRequest) -> HttpResponse:
    return refusal(request, 500, "Something broke", "That was our fault. Go back, where your input is, and try again.")


def expired_form(request: HttpRequest, reason: str = "") -> HttpResponse:
    return refusal(request, 403, "That form has expired", "Reload the page and try again. This site needs its cookies.")


class RefusalMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        length = request.META.get("CONTENT_LENGTH") or ""
        if not length and "HTTP_TRANSFER_ENCODING" in request.META:
            # Django would read a chunked body as empty.
            return refusal(request, 411, "No length given", "Send the request with a Content-Length header.")
        if length.isdecimal() and int(length) > MAX_BYTES:
            return refusal(request, 413, "That is too large", f"The request {TOO_LARGE}.")
        if "\0" in request.path or "%00" in request.META.get("QUERY_STRING", ""):
            return refusal(request, 400, "That address is damaged", "An address must not contain a NUL character.")
        return self.get_response(request)

    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        if not isinstance(exception, OperationalError | InterfaceError):
            return None
        logger.error("The database did not answer: %s", type(exception).__name__)
        message = "The database is not answering just now. Your input is kept: try again in a moment."
        response = refusal(request, 503, "Try again in a moment", message)
        response["Retry-After"] = "5"
        return response
