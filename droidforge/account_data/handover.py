"""Telling `static/storage.js` who is at the browser, so that one person's unsaved work never reaches the next.

These cookies open nothing. They follow what a request has found out anyway, so that most pages need no query for them.
"""

from collections.abc import Callable
from typing import Any

from django.conf import settings
from django.contrib.auth import SESSION_KEY
from django.contrib.auth.signals import user_logged_in, user_logged_out
from django.dispatch import receiver
from django.http import HttpRequest, HttpResponse
from django.utils.crypto import salted_hmac

from droidforge.account_data.listings import list_everything
from droidforge.accounts.visitors import COOKIE_AGE, FOUND_GUEST, GUEST, VISITOR, guest_of, moved_to_an_account

# The script acts on each of these once, and removes it.
FORGET_DRAFTS = "forget_drafts"
GUEST_JOINED = "guest_joined"
_SIGNED_IN = "droidforge.signed_in"
_ORDERS = "droidforge.orders"


def hand_guests_work_to_user(request: HttpRequest) -> None:
    """Tell the browser's script that the guest's drafts now belong to the signed-in user."""
    _tell_script(request, GUEST_JOINED)


def _tell_script(request: HttpRequest, cookie: str) -> None:
    """Have the reply set a cookie that the browser's script acts on once."""
    request.META.setdefault(_ORDERS, set()).add(cookie)


@receiver(user_logged_out)
def _note_sign_out(request: HttpRequest, **kwargs: Any) -> None:
    _tell_script(request, FORGET_DRAFTS)


@receiver(user_logged_in)
def _note_sign_in(request: HttpRequest, **kwargs: Any) -> None:
    request.META[_SIGNED_IN] = True


def _visitor(request: HttpRequest, last: str) -> str:
    """Return the VISITOR cookie for the request's sender, or `last` if answering did not show who that is."""
    if request.session.accessed:
        if user_id := request.session.get(SESSION_KEY):
            return salted_hmac(VISITOR, user_id, algorithm="sha256").hexdigest()[:20]
    elif settings.SESSION_COOKIE_NAME in request.COOKIES:
        return last
    if FOUND_GUEST in request.META:
        return GUEST if request.META[FOUND_GUEST] else ""
    return last if last == GUEST else ""


def _may_be_another_person(request: HttpRequest) -> bool:
    """Return whether the user who has just signed in will be asked if the guest's data is theirs."""
    guest = guest_of(request) if _SIGNED_IN in request.META else None
    return bool(guest and list_everything(guest))


def mark_visitor(get_response: Callable[[HttpRequest], HttpResponse]) -> Callable[[HttpRequest], HttpResponse]:
    """Return middleware that keeps the VISITOR cookie true, and tells the script when the visitor changes."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        secure = settings.SESSION_COOKIE_SECURE
        last = request.COOKIES.get(VISITOR, "")
        visitor = _visitor(request, last)
        if visitor != last:
            response.set_cookie(VISITOR, visitor, max_age=COOKIE_AGE if visitor else 0, secure=secure, samesite="Lax")
            if last == GUEST and not visitor and not moved_to_an_account(request):
                # The browser has been locked out.
                _tell_script(request, FORGET_DRAFTS)
            elif visitor not in ("", GUEST) and not _may_be_another_person(request):
                hand_guests_work_to_user(request)
        for cookie in request.META.get(_ORDERS, ()):
            response.set_cookie(cookie, "yes", secure=secure, samesite="Lax")
        return response

    return middleware
