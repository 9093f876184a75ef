"""How many bytes one visitor, and everyone at one address, may store in a day.

It meters the statements that a request sends to the database, so no way of storing anything is left out.
"""

import json
import logging
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import partial
from typing import Any, NamedTuple

from django.conf import settings
from django.core.exceptions import MiddlewareNotUsed
from django.db import DatabaseError, InterfaceError, connection, transaction
from django.db.models import F, QuerySet
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django_smart_ratelimit.models import RateLimitCounter

from droidforge.errors import database_down, try_later
from droidforge.limits.counter_keys import network_key, visitor_key
from droidforge.limits.rate_limits import PLAYING, SIGNING_IN, limit_of
from rules.fields import MAX_BYTES

logger = logging.getLogger(__name__)

DAY = timedelta(days=1)
# The request that crosses the quota may finish, unless it goes this far past.
LEEWAY = 10 * MAX_BYTES
# In quotas, what everyone at one address may store together. Play goes on when nothing else can.
FOR_A_NETWORK, FOR_ITS_PLAY = 2, 3
# By url name. Past the quota, these still work, as do signing in and the admin.
ALLOWED_PAST_QUOTA = {
    "account_logout",
    "adopt",
    "delete",
    "delete-encounter",
    "delete-garage",
    "detach-garage",
    "encounter-forget-name",
    "disconnect-discord",
    "erase",
    "erase-encounter",
    "erase-garage",
    "leave",
    "leave-droid",
    "remove-garage-droid",
    "remove-portrait",
    "replace-edit-link",
    "replace-edit-links",
    "replace-invite",
    "replace-recovery-link",
    "restore-portrait",
    "take-out",
    "undelete",
    "undelete-encounter",
    "undelete-garage",
    "withdraw",
    "withdraw-listing",
}
VISITOR_REFUSAL = "You have used up the {} MB that you may store here in a day."
NETWORK_REFUSAL = "Your network has used up the {} MB that it may store here in a day."
_METER = "droidforge.meter"


class QuotaError(Exception):
    """Raised in place of the statement that would go too far, so its transaction is rolled back."""


class Allowance(NamedTuple):
    """A counter's key, the bytes that it may reach in a day, and the message for when it has."""

    key: str
    size: int
    refusal: str


@dataclass
class WriteMeter:
    """Counts the bytes in one request's INSERT and UPDATE statements, and stops one that goes too far."""

    # None while the request is not one that the quota covers.
    room: int | None = None
    sent: int = 0
    committed: int = 0
    # What the request is charged to, the one with the least room first.
    allowances: Sequence[Allowance] = ()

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

    def limit_to(self, allowances: list[Allowance]) -> None:
        """Start counting against these allowances. Raises QuotaError if one is used up."""
        used = dict(_todays_counters(*(each.key for each in allowances)).values_list("key", "count"))
        rooms = {each: each.size - used.get(each.key, 0) for each in allowances}
        self.allowances = sorted(rooms, key=rooms.__getitem__)
        if min(rooms.values()) <= 0:
            raise QuotaError
        self.room = min(rooms.values())

    def _count(self, size: int) -> None:
        self.committed += size


class QuotaMiddleware:
    """Charges each request's writes to its visitor and its address, and answers 429 once either has no room."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        if settings.DAILY_QUOTA is None:
            raise MiddlewareNotUsed
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        request.META[_METER] = WriteMeter()
        with _metered(request.META[_METER]):
            return self.get_response(request)

    def process_view(self, request: HttpRequest, *view: Any) -> HttpResponse | None:
        route, limit = request.resolver_match, limit_of(request)
        if not route or limit is None or not limit.stores or limit == SIGNING_IN:
            return None
        if route.view_name in ALLOWED_PAST_QUOTA or route.namespace == "admin":
            return None
        try:
            request.META[_METER].limit_to(_allowances(request, is_play=limit == PLAYING))
        except (DatabaseError, InterfaceError) as error:
            return database_down(request, error)
        except QuotaError as error:
            return self.process_exception(request, error)
        return None

    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        if not isinstance(exception, QuotaError):
            return None
        allowance = request.META[_METER].allowances[0]
        seconds = int((_midnight() + DAY - timezone.now()).total_seconds()) + 1
        size = f"{allowance.size / MAX_BYTES:,.2f}".rstrip("0").rstrip(".")
        return try_later(request, 429, allowance.refusal.format(size), seconds)


@contextmanager
def within_quota(request: HttpRequest) -> Iterator[None]:
    """Charge the writes made inside to the sender of a request that is already answered. Raises QuotaError."""
    meter = WriteMeter()
    if settings.DAILY_QUOTA is not None:
        meter.limit_to(_allowances(request, is_play=False))
    with _metered(meter):
        yield


@contextmanager
def _metered(meter: WriteMeter) -> Iterator[None]:
    """Count the writes made inside, and charge those that were committed."""
    try:
        with connection.execute_wrapper(meter):
            yield
    finally:
        if meter.committed:
            _charge([each.key for each in meter.allowances], meter.committed)


def _allowances(request: HttpRequest, *, is_play: bool) -> list[Allowance]:
    """Return the daily allowances that the request is charged to: its visitor's and its address's."""
    quota = settings.DAILY_QUOTA or 0
    together = quota * (FOR_ITS_PLAY if is_play else FOR_A_NETWORK)
    return [
        Allowance(visitor_key(request, "storing"), quota, VISITOR_REFUSAL),
        Allowance(network_key(request, "storing"), together, NETWORK_REFUSAL),
    ]


def _size(value: Any) -> int:
    """Return about how many bytes a statement's parameters take."""
    if isinstance(value, list | tuple):
        return sum(map(_size, value))
    # Drivers keep bytes in a wrapper until they are sent, as psycopg does JSON.
    if isinstance(content := getattr(value, "obj", value), bytes | memoryview):
        return len(content)
    return len((json.dumps(value.obj) if hasattr(value, "obj") else str(value)).encode(errors="replace"))


def _midnight() -> datetime:
    """Return the start of today, in UTC."""
    return timezone.now().replace(hour=0, minute=0, second=0, microsecond=0)


def _todays_counters(*keys: str) -> QuerySet[Any]:
    return RateLimitCounter.objects.filter(key__in=keys, window_start=_midnight())


def _charge(keys: Sequence[str], size: int) -> None:
    """Add `size` bytes to today's counter for each key."""
    try:
        if _todays_counters(*keys).count() < len(keys):
            start = _midnight()
            counters = [RateLimitCounter(key=key, window_start=start, window_end=start + DAY) for key in keys]
            RateLimitCounter.objects.bulk_create(counters, ignore_conflicts=True)
        _todays_counters(*keys).update(count=F("count") + size)
    except (DatabaseError, InterfaceError) as error:
        # The save itself is stored, so its reply must still say so.
        logger.error("A write was not counted towards its quota: %s", str(error).partition("\n")[0])
