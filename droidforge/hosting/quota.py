"""How many bytes one address may store in a day.

It meters the statements that a request sends to the database, so no way of storing anything is left out.
"""

import json
import logging
from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import partial
from typing import Any

from django.conf import settings
from django.core.exceptions import MiddlewareNotUsed
from django.db import DatabaseError, InterfaceError, connection, transaction
from django.db.models import F, QuerySet
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django_smart_ratelimit.models import RateLimitCounter

from droidforge.errors import database_down, try_later
from droidforge.hosting.rate_limits import SIGNING_IN, counter_key, limit_of
from rules.fields import MAX_BYTES

logger = logging.getLogger(__name__)

DAY = timedelta(days=1)
# The request that crosses the quota may finish. Only an account's import is large enough to be cut short.
LEEWAY = 10 * MAX_BYTES
# By url name. Past the quota, these still work, as do signing in and the admin.
TIDYING = {
    "account_logout",
    "adopt",
    "delete",
    "delete-encounter",
    "erase",
    "erase-encounter",
    "leave",
    "leave-droid",
    "replace-edit-link",
    "replace-edit-links",
    "replace-invite",
    "replace-recovery-link",
    "take-out",
    "undelete",
    "undelete-encounter",
    "withdraw",
}
_METER = "droidforge.meter"


class QuotaError(Exception):
    """Raised in place of the statement that would go too far, so its transaction is rolled back."""


@dataclass
class Meter:
    """Wraps every statement of one request."""

    # None while the request is not one that the quota covers.
    room: int | None = None
    sent: int = 0
    committed: int = 0

    def __call__(self, execute: Callable[..., Any], sql: str, parameters: Any, *rest: Any) -> Any:
        if self.room is None or not sql.startswith(("INSERT", "UPDATE")):
            return execute(sql, parameters, *rest)
        size = _size(parameters)
        self.sent += size
        if self.sent > self.room + LEEWAY:
            self.room = None
            raise QuotaError
        answer = execute(sql, parameters, *rest)
        transaction.on_commit(partial(self._count, size))
        return answer

    def _count(self, size: int) -> None:
        self.committed += size


class QuotaMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        if settings.DAILY_QUOTA is None:
            raise MiddlewareNotUsed
        self.get_response, self.quota = get_response, settings.DAILY_QUOTA

    def __call__(self, request: HttpRequest) -> HttpResponse:
        meter = request.META[_METER] = Meter()
        with connection.execute_wrapper(meter):
            response = self.get_response(request)
        if meter.committed:
            _charge(request, meter.committed)
        return response

    def process_view(self, request: HttpRequest, *view: Any) -> HttpResponse | None:
        route, limit = request.resolver_match, limit_of(request)
        if not route or limit is None or not limit.stores or limit == SIGNING_IN:
            return None
        if route.view_name in TIDYING or route.namespace == "admin":
            return None
        try:
            used = _todays_counter(request).values_list("count", flat=True).first() or 0
        except (DatabaseError, InterfaceError) as error:
            return database_down(request, error)
        if used >= self.quota:
            return _refusal(request, self.quota)
        request.META[_METER].room = self.quota - used
        return None

    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        return _refusal(request, self.quota) if isinstance(exception, QuotaError) else None


def _size(value: Any) -> int:
    if isinstance(value, list | tuple):
        return sum(map(_size, value))
    # psycopg keeps JSON in a wrapper until it is sent.
    return len((json.dumps(value.obj) if hasattr(value, "obj") else str(value)).encode(errors="replace"))


def _midnight() -> datetime:
    return timezone.now().replace(hour=0, minute=0, second=0, microsecond=0)


def _todays_counter(request: HttpRequest) -> QuerySet[Any]:
    return RateLimitCounter.objects.filter(key=counter_key(request, "storing"), window_start=_midnight())


def _charge(request: HttpRequest, size: int) -> None:
    try:
        if not _todays_counter(request).update(count=F("count") + size):
            start = _midnight()
            counter = RateLimitCounter(key=counter_key(request, "storing"), window_start=start, window_end=start + DAY)
            RateLimitCounter.objects.bulk_create([counter], ignore_conflicts=True)
            _todays_counter(request).update(count=F("count") + size)
    except (DatabaseError, InterfaceError) as error:
        # The save itself is stored, so its reply must still say so.
        logger.error("A write was not counted towards its quota: %s", str(error).partition("\n")[0])


def _refusal(request: HttpRequest, quota: int) -> HttpResponse:
    seconds = int((_midnight() + DAY - timezone.now()).total_seconds()) + 1
    size = f"{quota / MAX_BYTES:,.2f}".rstrip("0").rstrip(".")
    return try_later(request, 429, f"Your network has used up the {size} MB that it may store here in a day.", seconds)
