"""The account's own page: its address, its data, and its end."""

from typing import Any, cast

from django import forms
from django.conf import settings
from django.contrib import messages
from django.contrib.auth import logout
from django.contrib.auth.decorators import login_required
from django.contrib.auth.models import User
from django.db import transaction
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils.http import content_disposition_header
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from droidforge.accounts import owners
from droidforge.accounts.visitors import ensure_owner, guest_of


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
    return render(request, "accounts/account.html", context)


@require_safe
@never_cache
@login_required
def download(request: HttpRequest) -> HttpResponse:
    response = JsonResponse(owners.all_data(ensure_owner(request)), json_dumps_params={"ensure_ascii": False})
    response["Content-Disposition"] = str(content_disposition_header(True, "droidforge-data.json"))
    return response


@login_required
def delete(request: HttpRequest) -> HttpResponse:
    form, owner = PasswordForm(request), ensure_owner(request)
    if not form.is_valid():
        return render(request, "accounts/delete.html", {"form": form, "belongings": owners.belongings(owner)})
    owners.erase(owner)
    logout(request)
    messages.success(request, "Your account is deleted.")
    return redirect("home")


@transaction.atomic
def _set_email(user: User, email: str) -> None:
    # allauth's copy of the old address would still receive password resets.
    user.emailaddress_set.all().delete()  # type: ignore[attr-defined]
    user.email = email
    user.save(update_fields=["email"])
