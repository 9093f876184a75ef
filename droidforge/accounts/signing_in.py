"""What becomes of a guest's droids and memberships at sign-up and at sign-in."""

from typing import Any
from urllib.parse import urlencode

from allauth.account.adapter import DefaultAccountAdapter
from allauth.account.views import password_reset
from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme

from droidforge.accounts import owners
from droidforge.accounts.visitors import ensure_owner, guest_of


class Adapter(DefaultAccountAdapter):  # type: ignore[misc]
    def post_login(self, request: HttpRequest, user: User, *, signup: bool, **kwargs: Any) -> HttpResponse:
        response: HttpResponse = super().post_login(request, user, signup=signup, **kwargs)
        if guest := guest_of(request):
            if signup:
                owners.merge(guest, ensure_owner(request))
            elif owners.belongings(guest):
                # The browser may be shared, and the droids someone else's.
                response["Location"] = f"{reverse('adopt')}?{urlencode({'next': response['Location']})}"
        return response


@login_required
def adopt(request: HttpRequest) -> HttpResponse:
    onward = request.GET.get("next", "")
    if not onward.startswith("/") or not url_has_allowed_host_and_scheme(onward, None):
        onward = reverse("my-droids")
    guest = guest_of(request)
    if guest and request.method != "POST":
        return render(request, "accounts/adopt.html", {"belongings": owners.belongings(guest), "onward": onward})
    if guest:
        owners.merge(guest, ensure_owner(request))
        messages.success(request, "What this browser had now belongs to your account.")
    return redirect(onward)


def reset_password(request: HttpRequest) -> HttpResponse:
    if not settings.MAIL_CONFIGURED:
        return render(request, "accounts/no_mail.html")
    response: HttpResponse = password_reset(request)
    return response
