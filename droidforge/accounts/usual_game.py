"""The game that a browser last worked in, which forms offer first. It is a cookie, so reading it costs no query."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse

from droidforge.accounts.visitors import COOKIE_AGE
from rules.registry import SYSTEMS

GAME_COOKIE = "game"


def usual_game(request: HttpRequest) -> str:
    """Return the slug of the visitor's game, or "" if it is not known."""
    slug = request.COOKIES.get(GAME_COOKIE, "")
    return slug if slug in SYSTEMS else ""


def remember_game(response: HttpResponse, slug: str) -> HttpResponse:
    """Have a response record the visitor's game, and return it."""
    secure = settings.SESSION_COOKIE_SECURE
    response.set_cookie(GAME_COOKIE, slug, max_age=COOKIE_AGE, secure=secure, httponly=True, samesite="Lax")
    return response
