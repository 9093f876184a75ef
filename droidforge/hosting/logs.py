"""Formats log lines with no secret in them. An address can itself be one, as a sheet's or a password reset's is."""

import logging
import re
from collections.abc import Iterator
from contextlib import suppress

from django.conf import settings
from django.http import HttpRequest
from django.urls import Resolver404, resolve

HIDDEN = "[hidden]"
SECRET_FIELD = re.compile("password|key|token")
# Hiding anything shorter would shred the line, and nothing that the site makes secret is shorter.
SHORTEST_SECRET = 8


class Formatter(logging.Formatter):
    """Writes a request's route in place of its address, and hides keys, passwords and cookies."""

    def __init__(self) -> None:
        super().__init__("%(asctime)s %(levelname)s %(message)s")

    def format(self, record: logging.LogRecord) -> str:
        passwords = settings.DATABASES["default"].get("PASSWORD"), settings.EMAIL_HOST_PASSWORD
        secrets = [settings.SECRET_KEY, *passwords]
        request = getattr(record, "request", None)
        if isinstance(request, HttpRequest):
            secrets += _secrets_of(request)
            if isinstance(record.args, tuple):
                path = (request.path, request.path.encode("unicode_escape").decode())
                record.args = tuple(_route(request) if each in path else each for each in record.args)
        if record.name == "waitress":
            record.msg = re.sub("serving /.*", "serving a request", record.msg, flags=re.DOTALL)
        line = super().format(record)
        for secret in secrets:
            if secret and len(secret) >= SHORTEST_SECRET:
                line = line.replace(secret, HIDDEN)
        return line


def _route(request: HttpRequest) -> str:
    """Return the request's method and URL pattern, such as `GET /d/<slug:droid_id>/`."""
    try:
        return f"{request.method} /{resolve(request.path_info).route}"
    except Resolver404:
        return f"{request.method} to no known route"


def _secrets_of(request: HttpRequest) -> Iterator[str]:
    """Yield the request's secret values, which an exception's message might repeat."""
    yield from request.COOKIES.values()
    yield request.headers.get("Authorization", "").rpartition(" ")[2]
    yield from map(str, request.resolver_match.kwargs.values() if request.resolver_match else ())
    # The line may be about a query or a body that cannot be read.
    with suppress(Exception):
        yield from (value for _, values in request.GET.lists() for value in values)
        yield from (value for name, values in request.POST.lists() if SECRET_FIELD.search(name) for value in values)
