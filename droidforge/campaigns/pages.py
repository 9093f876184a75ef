"""Helpers that the views of a campaign share."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

from django.contrib import messages
from django.core.paginator import Page, Paginator
from django.db.models import Model, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.cache import add_never_cache_headers

from droidforge.campaigns.badges import gm_badges, player_badges
from droidforge.campaigns.errors import RefusedError
from droidforge.campaigns.models import Member
from droidforge.campaigns.news import page_context
from rules.schema.validation import MalformedError

RowT = TypeVar("RowT", bound=Model)


def render_page(request: HttpRequest, me: Member, template: str, **context: Any) -> HttpResponse:
    """Render a page inside a campaign, with its tabs' badges, and forbid caching it.

    With `live_address` in the context, the page updates by itself from that address.
    """
    context |= {
        "me": me,
        "campaign": me.campaign,
        "for_player": player_badges([me]).total(),
        "for_gm": gm_badges([me]).total(),
        **page_context(request),
    }
    response = render(request, template, context)
    add_never_cache_headers(response)
    return response


def page_of(request: HttpRequest, rows: QuerySet[RowT], size: int, key: str = "page") -> Page[RowT]:
    return Paginator(rows, size).get_page(request.GET.get(key, "")[:9])


@contextmanager
def report_refusals(request: HttpRequest) -> Iterator[None]:
    """Catch a refused write, and show its reason as a message on the next page."""
    try:
        yield
    except (RefusedError, MalformedError) as error:
        messages.error(request, str(error))
