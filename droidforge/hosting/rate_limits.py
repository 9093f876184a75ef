"""How often one address may write. The counts are in the database, so they hold across workers and servers."""

from collections.abc import Callable
from dataclasses import dataclass
from ipaddress import IPv6Address, IPv6Network, ip_address
from typing import Any

from django.conf import settings
from django.core.exceptions import MiddlewareNotUsed
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django_smart_ratelimit.backends.database import DatabaseBackend
from django_smart_ratelimit.exceptions import BackendError
from django_smart_ratelimit.models import RateLimitCounter

from droidforge.errors import database_down, too_often


@dataclass(frozen=True)
class Limit:
    doing: str
    times: int
    seconds: int = 60
    # False for work that is limited for what it costs the server, and so stays open past the storage quota.
    stores: bool = True


SAVING = Limit("saving", 240)
ROLLING = Limit("rolling", 240)
# Every table of a convention may share one address.
PLAYING = Limit("playing", 1200)
COMMENTING = Limit("commenting", 120)
JOINING = Limit("joining", 120, 600)
SIGNING_IN = Limit("signing in", 120, 600)
SIGNING_UP = Limit("signing up", 60, 3600)
GENERATING = Limit("generating droids", 90, stores=False)
SOLVING = Limit("asking the solver", 30, stores=False)
SAVING_BATCHES = Limit("saving batches", 20)
# For every write that is not named below, so that a new route is never left with no limit.
OTHER = Limit("making changes", 300)

# By url name. None marks a post that stores nothing, and so must cost no query.
LIMITS: dict[str, Limit | None] = {
    "build": None,
    "campaign-rules": None,
    "api:evaluate": None,
    "solver": None,
    "solve": SOLVING,
    "api:solve": SOLVING,
    "rank": None,
    "start": GENERATING,
    "api:generate": GENERATING,
    "generate-save": SAVING_BATCHES,
    "save": SAVING,
    "api:create": SAVING,
    "api:update": SAVING,
    "restore": SAVING,
    "update": SAVING,
    "duplicate": SAVING,
    "import": SAVING,
    "submit": SAVING,
    "roll": ROLLING,
    "play-event": PLAYING,
    "encounter-tap": PLAYING,
    "combatant-tap": PLAYING,
    "api:play_event": PLAYING,
    "comment": COMMENTING,
    "waive": COMMENTING,
    "join": JOINING,
    "rescue": JOINING,
    "account_signup": SIGNING_UP,
    "account_login": SIGNING_IN,
    "account_change_password": SIGNING_IN,
    "account": SIGNING_IN,
    "delete-account": SIGNING_IN,
    "account_reset_password": SIGNING_IN,
    "account_reset_password_from_key": SIGNING_IN,
    "recover": SIGNING_IN,
    "edit-link": SIGNING_IN,
}
# By url name, the pages that are costly enough to limit though they are only read.
READS = {"generate": GENERATING, "generate-cards": GENERATING}


class RateLimitMiddleware:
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
            count = self.counters.incr(counter_key(request, limit.doing), limit.seconds)
        except BackendError as error:
            return database_down(request, error)
        if count == 1:
            RateLimitCounter.cleanup_expired()
        if count <= limit.times:
            return None
        return too_often(request, limit.doing, limit.seconds - int(timezone.now().timestamp()) % limit.seconds)


def limit_of(request: HttpRequest) -> Limit | None:
    """None for a request that stores nothing, and costs little."""
    if not request.resolver_match:
        return None
    if request.method in ("GET", "HEAD", "OPTIONS"):
        return READS.get(request.resolver_match.view_name)
    return LIMITS.get(request.resolver_match.view_name, OTHER)


def counter_key(request: HttpRequest, doing: str) -> str:
    """A hash, so that the database holds nobody's address."""
    return salted_hmac(doing, _network(request.META["REMOTE_ADDR"])).hexdigest()


def _network(remote: str) -> str:
    """One household has a whole /64 of IPv6 addresses."""
    try:
        address = ip_address(remote)
    except ValueError:
        return remote
    if isinstance(address, IPv6Address):
        return str(address.ipv4_mapped or IPv6Network((int(address), 64), strict=False))
    return remote
