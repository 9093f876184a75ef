"""The server's side of `static/play/queue.js`, which repeats a tap until a reply carries the Tap header."""

from urllib.parse import parse_qsl

from django.http import HttpRequest, HttpResponse

from droidforge.errors import refusal
from droidforge.play.recording import validate_key
from rules.play.forms import RefusedError


def tap_id(request: HttpRequest) -> str:
    return validate_key(request.POST.get("id"))


def tap_fields(request: HttpRequest) -> dict[str, str]:
    """Return the posted fields, with those that the button packs into its one value, `offer`, as a query string."""
    typed = {name: request.POST.get(name, "") for name in request.POST}
    return typed | dict(parse_qsl(typed.pop("offer", "")))


def mark_done(response: HttpResponse) -> HttpResponse:
    """Add the header that tells the browser to stop repeating this tap."""
    response["Tap"] = "done"
    return response


def refusal_reply(request: HttpRequest, error: RefusedError) -> HttpResponse:
    """Return the reply to a refused tap. A script gets 200, so that a user's slip logs no error in the browser."""
    response = refusal(request, 200 if "HX-Request" in request.headers else 422, "That cannot be done", error.message)
    response["Tap"] = "refused"
    return response
