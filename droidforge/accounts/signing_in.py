"""Signing up and in, and what then becomes of a guest's droids and memberships."""

import time
from collections.abc import Callable
from contextlib import suppress

from allauth.account.adapter import get_adapter
from allauth.account.utils import perform_login
from allauth.account.views import SignupView, login, password_reset
from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import ValidationError
from django.db import IntegrityError
from django.forms import Form
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.csrf import csrf_exempt, csrf_protect

from droidforge.accounts import owners
from droidforge.accounts.adapter import Adapter as Adapter
from droidforge.accounts.recovery import link_is_new, recovery_url
from droidforge.accounts.visitors import ensure_owner, guest_of

View = Callable[[HttpRequest], HttpResponse]
# Seconds. Hides the time that writing a reset mail takes, which would show who has an account.
RESET_REPLY_TIME = 0.25


class SignUp(SignupView):  # type: ignore[misc]
    """Sent twice, or again after a lost reply, it signs in to the account that the first request made."""

    def form_valid(self, form: Form) -> HttpResponse:
        try:
            response: HttpResponse = super().form_valid(form)
        except IntegrityError:
            form.add_error("username", get_adapter().validation_error("username_taken"))
            return self.form_invalid(form)
        return response

    def form_invalid(self, form: Form) -> HttpResponse:
        user = None
        if form.has_error("username", "username_taken") and (password := form.cleaned_data.get("password1")):
            # It counts towards the limit on wrong passwords, and raises once that is reached.
            with suppress(ValidationError):
                username = form.data["username"].strip()
                user = get_adapter().authenticate(self.request, username=username, password=password)
        response: HttpResponse = (
            perform_login(self.request, user, redirect_url=self.get_success_url())
            if user
            else super().form_invalid(form)
        )
        return response


def _unless_signed_in(view: View) -> View:
    """Signing in changes the CSRF token, so a second tap would be refused. allauth only redirects a signed-in user."""

    @csrf_exempt
    def entrance(request: HttpRequest) -> HttpResponse:
        return (view if request.user.is_authenticated else csrf_protect(view))(request)

    return entrance


sign_up = _unless_signed_in(SignUp.as_view())
sign_in = _unless_signed_in(login)


@login_required
def adopt(request: HttpRequest) -> HttpResponse:
    onward = request.GET.get("next", "")
    if not onward.startswith("/") or not url_has_allowed_host_and_scheme(onward, None):
        onward = reverse("my-droids")
    guest = guest_of(request)
    if guest and request.method != "POST":
        new_link = link_is_new(guest) and recovery_url(request, guest)
        context = {"belongings": owners.belongings(guest), "onward": onward, "recovery_url": new_link}
        return render(request, "accounts/adopt.html", context)
    if guest:
        owners.merge(guest, ensure_owner(request))
        messages.success(request, "What this browser had now belongs to your account.")
    return redirect(onward)


def reset_password(request: HttpRequest) -> HttpResponse:
    if not settings.MAIL_CONFIGURED:
        return render(request, "accounts/no_mail.html")
    due = time.monotonic() + RESET_REPLY_TIME
    response: HttpResponse = password_reset(request)
    if request.method == "POST":
        time.sleep(max(0, due - time.monotonic()))
    return response
