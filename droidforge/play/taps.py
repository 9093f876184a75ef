"""The server's side of `static/play/taps.js`, which repeats a tap until a reply carries the Tap header."""

from urllib.parse import parse_qsl

from django.http import HttpRequest, HttpResponse

from droidforge.errors import refusal
from droidforge.play.recording import checked_key
from rules.units.forms import RefusedError


def tap_id(request: HttpRequest) -> str:
    return checked_key(request.POST.get("id"))


def tapped(request: HttpRequest) -> dict[str, str]:
    """The posted fields, and those that the button packs into its one value, `offer`, as a query string."""
    typed = {name: request.POST.get(name, "") for name in request.POST}
    return typed | dict(parse_qsl(typed.pop("offer", "")))


def done(response: HttpResponse) -> HttpResponse:
    response["Tap"] = "done"
    return response


def refused(request: HttpRequest, error: RefusedError) -> HttpResponse:
    """A script's request gets 200, so that a user's slip logs no error in the browser."""
    response = refusal(request, 200 if "HX-Request" in request.headers else 422, "That cannot be done", error.message)
    response["Tap"] = "refused"
    return response
