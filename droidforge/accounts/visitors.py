"""Knowing the visitor. A session ends after two weeks and at sign-out, so guests have a cookie of their own."""

import re
from collections.abc import Callable

from django.conf import settings
from django.db import IntegrityError, transaction
from django.http import HttpRequest, HttpResponse
from django.utils.cache import patch_cache_control

from droidforge.accounts.keys import hashed, new_key
from droidforge.accounts.models import Browser, Owner

COOKIE = "droidforge"
COOKIE_AGE = 366 * 24 * 60 * 60
_TOKEN = "droidforge.browser_token"


def browser_token(request: HttpRequest) -> str:
    """Asking for it sets or renews the cookie. No row stands behind it until the guest owns something."""
    if _TOKEN not in request.META:
        token = request.COOKIES.get(COOKIE, "")
        request.META[_TOKEN] = token if re.fullmatch(r"[\w-]{43}", token, re.ASCII) else new_key()
    return str(request.META[_TOKEN])


def guest_of(request: HttpRequest) -> Owner | None:
    if COOKIE not in request.COOKIES and _TOKEN not in request.META:
        return None
    # Nearly every page asks, and the ORM takes several times longer to write this query than to run it.
    query = "SELECT * FROM accounts_owner WHERE id = (SELECT owner_id FROM accounts_browser WHERE token_hash = %s)"
    return next(iter(Owner.objects.raw(query, [hashed(browser_token(request))])), None)


def owner_of(request: HttpRequest) -> Owner | None:
    if request.user.is_authenticated:
        return Owner.objects.get_or_create(user=request.user)[0]
    return guest_of(request)


def ensure_owner(request: HttpRequest) -> Owner:
    if owner := owner_of(request):
        return owner
    token, guest = browser_token(request), Owner()
    guest.set_key(token)
    try:
        with transaction.atomic():
            guest.save()
            Browser.objects.create(token_hash=hashed(token), owner=guest)
    except IntegrityError:
        # The other half of a double click got there first.
        return Owner.objects.get(browsers=hashed(token))
    return guest


def keep_browser_cookie(get_response: Callable[[HttpRequest], HttpResponse]) -> Callable[[HttpRequest], HttpResponse]:
    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if token := request.META.get(_TOKEN):
            secure = settings.SESSION_COOKIE_SECURE
            response.set_cookie(COOKIE, token, max_age=COOKIE_AGE, secure=secure, httponly=True, samesite="Lax")
            patch_cache_control(response, private=True, no_cache=True)
        return response

    return middleware
