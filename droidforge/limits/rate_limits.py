"""How often one address may write. The counts are in the database, so they hold across workers and servers."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from django.conf import settings
from django.core.exceptions import MiddlewareNotUsed
from django.db import DatabaseError, InterfaceError
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django_smart_ratelimit.backends.database import DatabaseBackend
from django_smart_ratelimit.exceptions import BackendError
from django_smart_ratelimit.models import RateLimitCounter

from droidforge.errors import database_down, try_later
from droidforge.limits.counter_keys import network_key, owner_key


@dataclass(frozen=True)
class RateLimit:
    activity: str
    times: int
    seconds: int = 60
    # False for work that is limited for what it costs the server, and so stays open past the storage quota.
    stores: bool = True
    # How many more each guest or user gets once their address is at the limit, so that a neighbour cannot stop them.
    reserve: int = 0


SAVING = RateLimit("saving", 240)
ROLLING = RateLimit("rolling", 240)
# Every table of a convention may share one address.
PLAYING = RateLimit("playing", 1200, reserve=120)
COMMENTING = RateLimit("commenting", 120)
JOINING = RateLimit("joining", 120, 600)
SIGNING_IN = RateLimit("signing in", 120, 600)
SIGNING_UP = RateLimit("signing up", 60, 3600)
GENERATING = RateLimit("generating droids", 90, stores=False)
SOLVING = RateLimit("asking the solver", 30, stores=False)
READING = RateLimit("reading stat blocks", 240, stores=False)
DOWNLOADING = RateLimit("downloading", 20, 600, stores=False)
SAVING_BATCHES = RateLimit("saving batches", 20)
UPLOADING = RateLimit("uploading portraits", 30)
# Discord shuts out a site that sends it many wrong addresses.
TESTING_DISCORD = RateLimit("setting up Discord", 30, 600)
# For every write that is not named below, so that a new route is never left with no limit.
OTHER = RateLimit("making changes", 300)

# By url name. None marks a post that stores nothing, and so must cost no query.
LIMITS: dict[str, RateLimit | None] = {
    **dict.fromkeys(["build", "campaign-rules", "api:evaluate", "api:refit", "solver", "rank"], None),
    **dict.fromkeys(["solve", "api:solve"], SOLVING),
    **dict.fromkeys(["start", "api:generate"], GENERATING),
    "api:read_text": READING,
    **dict.fromkeys(["generate-save", "import-save"], SAVING_BATCHES),
    **dict.fromkeys(["shop-add-generated", "shop-add-stat-block"], SAVING_BATCHES),
    **dict.fromkeys(["save", "api:create", "api:update", "restore", "update", "duplicate", "import"], SAVING),
    **dict.fromkeys(["submit", "submit-from-sheet"], SAVING),
    "roll": ROLLING,
    "portrait": UPLOADING,
    **dict.fromkeys(["play-event", "encounter-tap", "combatant-tap", "api:play_event"], PLAYING),
    **dict.fromkeys(["comment", "waive"], COMMENTING),
    **dict.fromkeys(["join", "rescue"], JOINING),
    **dict.fromkeys(["campaign-discord", "test-discord"], TESTING_DISCORD),
    "account_signup": SIGNING_UP,
    **dict.fromkeys(["account_login", "account_change_password", "account", "delete-account"], SIGNING_IN),
    **dict.fromkeys(["account_reset_password", "account_reset_password_from_key", "recover", "edit-link"], SIGNING_IN),
}
# A long text may hold hundreds of droids, and takes seconds to read. Such posts to these routes share a tighter limit.
TEXT_READERS = ("import", "api:read_text")
LONG_TEXT_BYTES, LONG_TEXTS_A_MINUTE = 20_000, 30
# By url name, the pages that are costly enough to limit though they are only read.
READS = {"generate": GENERATING, "generate-cards": GENERATING, "download-data": DOWNLOADING}


class RateLimitMiddleware:
    """Counts each limited request, and answers 429 once its address is past the limit."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        if not settings.RATE_LIMITS:
            raise MiddlewareNotUsed
        self.get_response = get_response
        # Its own cleanup thread would keep one of the pool's connections for ever.
        self.counters = DatabaseBackend(enable_circuit_breaker=False, enable_background_cleanup=False)

    def __call__(self, request: HttpRequest) -> HttpResponse:
        return self.get_response(request)

    def process_view(self, request: HttpRequest, *view: Any) -> HttpResponse | None:
        if not (limit := limit_of(request)):
            return None
        try:
            count = self.counters.incr(network_key(request, limit.activity), limit.seconds)
            is_allowed = count <= limit.times or self._has_reserve(request, limit)
        except (BackendError, DatabaseError, InterfaceError) as error:
            return database_down(request, error)
        if count == 1:
            RateLimitCounter.cleanup_expired()
        if is_allowed:
            return None
        reason = f"Your network has been {limit.activity} more often than this site allows."
        wait = limit.seconds - int(timezone.now().timestamp()) % limit.seconds
        return try_later(request, 429, reason, wait)

    def _has_reserve(self, request: HttpRequest, limit: RateLimit) -> bool:
        """Count the request against its owner's reserve, and return whether that had room for it."""
        key = owner_key(request, limit.activity) if limit.reserve else ""
        return bool(key) and self.counters.incr(key, limit.seconds) <= limit.reserve


def limit_of(request: HttpRequest) -> RateLimit | None:
    """Return the request's rate limit, or None if it stores nothing and costs little."""
    if not request.resolver_match:
        return None
    name = request.resolver_match.view_name
    if request.method in ("GET", "HEAD", "OPTIONS"):
        return READS.get(name)
    limit, length = LIMITS.get(name, OTHER), request.META.get("CONTENT_LENGTH") or ""
    if limit and name in TEXT_READERS and length.isdecimal() and int(length) > LONG_TEXT_BYTES:
        return replace(limit, activity="importing long texts", times=LONG_TEXTS_A_MINUTE)
    return limit
