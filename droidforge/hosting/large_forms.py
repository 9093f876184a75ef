"""Reads a large URL-encoded form in pieces. Read whole, as Django does, a Document of 1 MB in Cyrillic takes 230 MB."""

import re
from collections.abc import Callable
from urllib.parse import unquote_to_bytes

from django.conf import settings
from django.core.exceptions import TooManyFieldsSent
from django.http import HttpRequest, HttpResponse, QueryDict
from django.utils.datastructures import MultiValueDict

from droidforge.hosting.sizes import URL_ENCODED

LARGE = 100_000
# Each ends just before a %, so that no escape is cut in two.
PIECE = re.compile(rb".{1,30000}[^%]*", re.DOTALL)


def large_forms(get_response: Callable[[HttpRequest], HttpResponse]) -> Callable[[HttpRequest], HttpResponse]:
    def middleware(request: HttpRequest) -> HttpResponse:
        if request.method == "POST" and request.content_type == URL_ENCODED and len(request.body) > LARGE:
            # With no files set, asking for them would read the form again.
            vars(request).update(_post=read_form(request.body), _files=MultiValueDict())
        return get_response(request)

    return middleware


def read_form(body: bytes) -> QueryDict:
    if body.count(b"&") >= settings.DATA_UPLOAD_MAX_NUMBER_FIELDS:
        raise TooManyFieldsSent("The form has too many fields.")
    form = QueryDict(mutable=True)
    for field in filter(None, body.replace(b"+", b" ").split(b"&")):
        name, _, value = field.partition(b"=")
        form.appendlist(_unquoted(name), _unquoted(value))
    return form


def _unquoted(text: bytes) -> str:
    return b"".join(map(unquote_to_bytes, PIECE.findall(text))).decode(errors="replace")
