"""The account's own page: its address, its data, and its end."""

from typing import Any, cast

from django import forms
from django.conf import settings
from django.contrib import messages
from django.contrib.auth import logout
from django.contrib.auth.decorators import login_required
from django.contrib.auth.models import User
from django.db import transaction
from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import redirect, render
from django.utils.http import content_disposition_header
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from droidforge.accounts import owners
from droidforge.accounts.json_stream import write_json
from droidforge.accounts.visitors import browser_token, ensure_owner, guest_of

# site.js removes the builder's drafts from a browser that has this cookie.
FORGET_DRAFTS = "forget_drafts"


class PasswordForm(forms.Form):
    password = forms.CharField(
        label="Your password", strip=False, widget=forms.PasswordInput({"autocomplete": "current-password"})
    )

    def __init__(self, request: HttpRequest, **kwargs: Any) -> None:
        super().__init__(request.POST if request.method == "POST" else None, **kwargs)
        self.user = cast(User, request.user)

    def clean_password(self) -> None:
        if not self.user.check_password(self.cleaned_data["password"]):
            raise forms.ValidationError("That is not your password.")


class EmailForm(PasswordForm):
    email = forms.EmailField(required=False, max_length=254, help_text="Leave it empty to get no mail.")
    field_order = ["email", "password"]


@login_required
def account(request: HttpRequest) -> HttpResponse:
    user = cast(User, request.user)
    form = EmailForm(request, initial={"email": user.email})
    if form.is_valid():
        _set_email(user, form.cleaned_data["email"].lower())
        messages.success(request, "Your email address is saved.")
        return redirect("account")
    guest = guest_of(request)
    context = {"form": form, "mail": settings.MAIL_CONFIGURED, "left_behind": guest and owners.belongings(guest)}
    context["edit_links_version"] = ensure_owner(request).edit_links_version
    return render(request, "accounts/account.html", context)


@require_safe
@never_cache
@login_required
def download(request: HttpRequest) -> StreamingHttpResponse:
    pieces = write_json(owners.all_data(ensure_owner(request)))
    response = StreamingHttpResponse(pieces, content_type="application/json")
    response["Content-Disposition"] = str(content_disposition_header(True, "droidforge-data.json"))
    return response


@require_POST
@login_required
def replace_edit_links(request: HttpRequest) -> HttpResponse:
    owners.replace_edit_links(ensure_owner(request), browser_token(request), request.POST.get("version", ""))
    messages.success(request, "Your droids have new edit links. The old ones no longer work.")
    return redirect("account")


def delete(request: HttpRequest) -> HttpResponse:
    named = request.POST.get("account", "").replace("\0", "")
    if not request.user.is_authenticated and named and not User.objects.filter(username=named).exists():
        # The repeat of a request that deleted it.
        return _deleted(request)
    return _confirm_and_delete(request)


@login_required
def _confirm_and_delete(request: HttpRequest) -> HttpResponse:
    form = PasswordForm(request)
    if not form.is_valid():
        owner = ensure_owner(request)
        context = {"form": form, "belongings": owners.belongings(owner), "kept": owners.kept_after_erasing(owner)}
        return render(request, "accounts/delete.html", context)
    owners.erase_user(form.user)
    return _deleted(request)


def _deleted(request: HttpRequest) -> HttpResponse:
    logout(request)
    messages.success(request, "Your account is deleted.")
    response = redirect("home")
    response.set_cookie(FORGET_DRAFTS, "yes", secure=settings.SESSION_COOKIE_SECURE, samesite="Lax")
    return response


@transaction.atomic
def _set_email(user: User, email: str) -> None:
    # allauth's copy of the old address would still receive password resets.
    user.emailaddress_set.all().delete()  # type: ignore[attr-defined]
    User.objects.filter(pk=user.pk).update(email=email)
