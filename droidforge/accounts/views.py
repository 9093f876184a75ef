import time
from collections.abc import Callable
from contextlib import suppress
from typing import cast

from allauth.account.adapter import get_adapter
from allauth.account.utils import perform_login
from allauth.account.views import SignupView, login, password_reset
from django.conf import settings
from django.contrib import messages
from django.core.exceptions import ValidationError
from django.db import IntegrityError
from django.forms import Form
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.csrf import csrf_exempt, csrf_protect
from django.views.decorators.http import require_POST

from droidforge.accounts.recovery import replace_recovery_link
from droidforge.accounts.visitors import browser_token, guest_of

View = Callable[[HttpRequest], HttpResponse]
# Seconds. Hides the time that writing a reset mail takes, which would show who has an account.
RESET_REPLY_TIME = 0.25


class SignUp(SignupView):  # type: ignore[misc]
    """The sign-up page. Sent twice, or after a lost reply, it signs in to the account that the first request made."""

    def form_valid(self, form: Form) -> HttpResponse:
        try:
            return cast(HttpResponse, super().form_valid(form))
        except IntegrityError:
            form.add_error("username", get_adapter().validation_error("username_taken"))
            return self.form_invalid(form)

    def form_invalid(self, form: Form) -> HttpResponse:
        user = None
        if form.has_error("username", "username_taken") and (password := form.cleaned_data.get("password1")):
            # It counts towards the limit on wrong passwords, and raises once that is reached.
            with suppress(ValidationError):
                username = form.data["username"].strip()
                user = get_adapter().authenticate(self.request, username=username, password=password)
        if user:
            return cast(HttpResponse, perform_login(self.request, user, redirect_url=self.get_success_url()))
        return cast(HttpResponse, super().form_invalid(form))


def _unless_signed_in(view: View) -> View:
    """Skip the CSRF check for a signed-in user, whom allauth only redirects: a second tap has an old token."""

    @csrf_exempt
    def entrance(request: HttpRequest) -> HttpResponse:
        return (view if request.user.is_authenticated else csrf_protect(view))(request)

    return entrance


sign_up = _unless_signed_in(SignUp.as_view())
sign_in = _unless_signed_in(login)


def reset_password(request: HttpRequest) -> HttpResponse:
    if not settings.MAIL_CONFIGURED:
        return render(request, "accounts/no_mail.html")
    due = time.monotonic() + RESET_REPLY_TIME
    response: HttpResponse = password_reset(request)
    if request.method == "POST":
        time.sleep(max(0, due - time.monotonic()))
    return response


@require_POST
def replace_link(request: HttpRequest) -> HttpResponse:
    """Give a guest a new recovery link."""
    if guest := guest_of(request):
        replace_recovery_link(guest, browser_token(request), request.POST.get("version", ""))
        messages.success(request, "You have a new recovery link, below. The old one no longer works.")
    return redirect("my-droids")
