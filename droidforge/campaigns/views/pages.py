"""What every page of a campaign shares."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

from django.contrib import messages
from django.core.paginator import Page, Paginator
from django.db.models import Model, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.cache import add_never_cache_headers

from droidforge.campaigns.models import Member
from droidforge.campaigns.news import gm_badges, player_badges
from droidforge.campaigns.refusal import RefusedError
from rules.validation import MalformedError

RowT = TypeVar("RowT", bound=Model)


def show(request: HttpRequest, me: Member, template: str, **context: Any) -> HttpResponse:
    context |= {
        "me": me,
        "campaign": me.campaign,
        "for_player": player_badges([me]).total(),
        "for_gm": gm_badges([me]).total(),
    }
    response = render(request, f"campaigns/{template}.html", context)
    add_never_cache_headers(response)
    return response


def page_of(request: HttpRequest, rows: QuerySet[RowT], size: int, key: str = "page") -> Page[RowT]:
    return Paginator(rows, size).get_page(request.GET.get(key, "")[:9])


@contextmanager
def refusals_told(request: HttpRequest) -> Iterator[None]:
    """A refused write ends the block, and the next page says why."""
    try:
        yield
    except (RefusedError, MalformedError) as error:
        messages.error(request, str(error))
