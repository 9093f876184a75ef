from typing import Any
from urllib.parse import urlencode

from django import template
from django.http import HttpRequest
from django.urls import reverse

from droidforge.accounts.visitors import moved_to_an_account, seems_signed_in

register = template.Library()

# Signing in from these leads to My droids. Most are opened by a secret link, whose key would not survive the trip.
NO_WAY_BACK = {"home", "offline", "join", "rescue", "recover", "edit-link", "host-page"}


@register.simple_tag
def sign_in_address(request: HttpRequest | str) -> str:
    """Return the address that signs a guest in and leads back to this page, or "" for a user or an error page."""
    if not isinstance(request, HttpRequest) or not hasattr(request, "session") or seems_signed_in(request):
        return ""
    name = (request.resolver_match and request.resolver_match.url_name) or "home"
    if name.startswith("account_"):
        back = request.GET.get("next", "")
    else:
        back = request.get_full_path() if request.method == "GET" and name not in NO_WAY_BACK else ""
    return reverse("account_login") + (f"?{urlencode({'next': back})}" if back else "")


@register.inclusion_tag("accounts/sign_in_reminder.html", takes_context=True)
def sign_in_reminder(context: template.Context) -> dict[str, Any]:
    """Draw a reminder to sign in, if this browser's guest has been merged into an account."""
    request = context["request"]
    return {"moved": moved_to_an_account(request), "path": request.path}
