"""Finding a request's owner. A session ends after two weeks and at sign-out, so guests have a cookie of their own."""

import re
from collections.abc import Callable

from django.conf import settings
from django.contrib.auth import SESSION_KEY
from django.contrib.auth.models import User
from django.core.exceptions import PermissionDenied
from django.db import IntegrityError, OperationalError, connection, transaction
from django.http import HttpRequest, HttpResponse
from django.utils.cache import patch_cache_control

from droidforge.accounts.keys import hashed, new_key
from droidforge.accounts.models import Browser, MovedBrowser, Owner

COOKIE = "droidforge"
COOKIE_AGE = 366 * 24 * 60 * 60
# A cookie that tells scripts who was last at this browser. It opens nothing.
VISITOR = "visitor"
# The VISITOR cookie of a guest who owns something.
GUEST = "guest"
_TOKEN = "droidforge.browser_token"
# In the META of a request that has looked for its guest: whether there is one.
FOUND_GUEST = "droidforge.found_guest"


class OwnerGoneError(PermissionDenied):
    def __init__(self) -> None:
        super().__init__("Nothing was changed: another tab has just deleted this account, or moved its droids.")


def browser_token(request: HttpRequest) -> str:
    """Return this browser's secret token, and have its cookie set or renewed. It needs no row in the database."""
    if _TOKEN not in request.META:
        token = request.COOKIES.get(COOKIE, "")
        request.META[_TOKEN] = token if re.fullmatch(r"[\w-]{43}", token, re.ASCII) else new_key()
    return str(request.META[_TOKEN])


def guest_of(request: HttpRequest) -> Owner | None:
    """Return the guest that this browser's cookie stands for, even if a user is signed in."""
    if COOKIE not in request.COOKIES and _TOKEN not in request.META:
        return None
    guest = Owner.objects.filter(browsers=hashed(browser_token(request))).first()
    request.META[FOUND_GUEST] = guest is not None
    return guest


def seems_signed_in(request: HttpRequest) -> bool:
    """Return whether a user seems to be signed in, at the cost of no query. It is for labels, and grants nothing."""
    if request.session.accessed:
        return SESSION_KEY in request.session
    return settings.SESSION_COOKIE_NAME in request.COOKIES and request.COOKIES.get(VISITOR, "") not in ("", GUEST)


def moved_to_an_account(request: HttpRequest) -> bool:
    """Return whether this signed-out browser's guest has been merged into an account."""
    if COOKIE not in request.COOKIES or request.user.is_authenticated:
        return False
    return MovedBrowser.objects.filter(token_hash=hashed(browser_token(request))).exists()


def owner_of(request: HttpRequest) -> Owner | None:
    """Return the signed-in user's owner, or else this browser's guest, if it has one."""
    if request.user.is_authenticated:
        return Owner.objects.filter(user=request.user).first() or _new_owner(request.user)
    return guest_of(request)


@transaction.atomic
def _new_owner(user: User) -> Owner:
    if not User.objects.select_for_update(no_key=True).filter(pk=user.pk).exists():
        raise OwnerGoneError
    return Owner.objects.get_or_create(user=user)[0]


def lock_owner(owner: Owner) -> None:
    """Keep the owner from being deleted or merged until this transaction ends. Take it before any other lock."""
    if not Owner.objects.select_for_update(no_key=True).filter(pk=owner.pk).exists():
        raise OwnerGoneError


def ensure_owner(request: HttpRequest) -> Owner:
    """Return the request's owner, making a guest if there is none."""
    if owner := owner_of(request):
        return owner
    token, guest = browser_token(request), Owner()
    guest.set_key(token)
    request.META[FOUND_GUEST] = True
    try:
        with transaction.atomic():
            guest.save()
            Browser.objects.create(token_hash=hashed(token), owner=guest)
    except IntegrityError:
        # The other half of a double click got there first.
        return Owner.objects.get(browsers=hashed(token))
    return guest


def keep_browser_cookie(get_response: Callable[[HttpRequest], HttpResponse]) -> Callable[[HttpRequest], HttpResponse]:
    """Return middleware that sets the browser's cookie if the request used it, or the page has a form."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if request.META.get("CSRF_COOKIE_NEEDS_UPDATE"):
            # The page has a form. A cookie first sent in the reply to that form would be lost with the reply.
            browser_token(request)
        if token := request.META.get(_TOKEN):
            secure = settings.SESSION_COOKIE_SECURE
            response.set_cookie(COOKIE, token, max_age=COOKIE_AGE, secure=secure, httponly=True, samesite="Lax")
            patch_cache_control(response, private=True, no_cache=True)
        return response

    return middleware


def lock_owners_for_removal(*owners: Owner) -> list[Owner]:
    """Lock owners in order to merge or delete them, and return those that still exist."""
    return list(Owner.objects.select_for_update().filter(pk__in=[owner.pk for owner in owners]).order_by("pk"))


def note_visitor(request: HttpRequest) -> None:
    """Look up the visitor, so that the reply's VISITOR cookie is right. Do nothing while the database is away."""
    if VISITOR not in request.COOKIES:
        return
    try:
        connection.ensure_connection()
    except OperationalError:
        return
    if not request.user.is_authenticated:
        guest_of(request)
