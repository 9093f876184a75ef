"""The pages that act on all of an owner's data: the account, its deletion, recovery, merging, and erasing a droid."""

from typing import Any, cast

from django import forms
from django.conf import settings
from django.contrib import messages
from django.contrib.auth import logout
from django.contrib.auth.decorators import login_required
from django.contrib.auth.models import User
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.http import require_http_methods, require_POST

from droidforge.account_data import deletion, listings, merging
from droidforge.account_data.handover import hand_guests_work_to_user
from droidforge.accounts.recovery import link_is_new, recovery_url
from droidforge.accounts.visitors import browser_token, ensure_owner, guest_of, owner_of
from droidforge.garages.models import PurseEntry
from droidforge.library.views import NOT_THE_OWNER, list_address
from droidforge.sheets.models import Droid
from droidforge.sheets.owner_data import titles_on_record
from droidforge.sheets.waiting_imports import forget_imports_of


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
    """Show the account page, and on a POST save its email address."""
    user = cast(User, request.user)
    form = EmailForm(request, initial={"email": user.email})
    if form.is_valid():
        with transaction.atomic():
            # allauth's copy of the old address would still receive password resets.
            user.emailaddress_set.all().delete()  # type: ignore[attr-defined]
            User.objects.filter(pk=user.pk).update(email=form.cleaned_data["email"].lower())
        messages.success(request, "Your email address is saved.")
        return redirect("account")
    guest = guest_of(request)
    context = {"form": form, "mail": settings.MAIL_CONFIGURED, "left_behind": guest and listings.list_everything(guest)}
    context["edit_links_version"] = ensure_owner(request).edit_links_version
    return render(request, "account_data/account.html", context)


@require_POST
@login_required
def replace_edit_links(request: HttpRequest) -> HttpResponse:
    merging.replace_edit_links(ensure_owner(request), browser_token(request), request.POST.get("version", ""))
    messages.success(request, "Your droids have new edit links. The old ones no longer work.")
    return redirect("account")


def delete_account(request: HttpRequest) -> HttpResponse:
    named = request.POST.get("account", "").replace("\0", "")
    if not request.user.is_authenticated and named and not User.objects.filter(username=named).exists():
        # The repeat of a request that deleted it.
        return _sign_out_deleted(request)
    return _confirm_and_delete(request)


@login_required
def _confirm_and_delete(request: HttpRequest) -> HttpResponse:
    form = PasswordForm(request)
    if not form.is_valid():
        owner = ensure_owner(request)
        context = {"form": form, "gone": listings.list_owned(owner), "kept": listings.list_kept(owner)}
        return render(request, "account_data/delete.html", context)
    deletion.erase_user(form.user)
    return _sign_out_deleted(request)


def _sign_out_deleted(request: HttpRequest) -> HttpResponse:
    logout(request)
    messages.success(request, "Your account is deleted.")
    return redirect("home")


@login_required
def adopt(request: HttpRequest) -> HttpResponse:
    """Ask a user whether this browser's guest data is theirs, and on a POST merge it into their account."""
    onward = request.GET.get("next", "")
    if not onward.startswith("/") or not url_has_allowed_host_and_scheme(onward, None):
        onward = reverse("my-droids")
    guest = guest_of(request)
    if guest and request.method != "POST":
        new_link = link_is_new(guest) and recovery_url(request, guest)
        context = {"belongings": listings.list_everything(guest), "onward": onward, "recovery_url": new_link}
        return render(request, "account_data/adopt.html", context)
    if guest:
        merging.merge(guest, ensure_owner(request))
        messages.success(request, "What this browser had now belongs to your account.")
    hand_guests_work_to_user(request)
    return redirect(onward)


def recover(request: HttpRequest) -> HttpResponse:
    """Show the page that a recovery link opens, and on a POST let this browser in."""
    if request.method != "POST":
        return render(request, "account_data/recover.html", {"guest": guest_of(request)})
    forget_others = "lost" in request.POST
    if not merging.recover(request.POST.get("key", ""), browser_token(request), forget_others=forget_others):
        return render(request, "account_data/recover.html", {"refused": True}, status=403)
    if forget_others:
        messages.warning(
            request, "Every other browser is locked out. The old recovery link and your old edit links no longer work."
        )
    if request.user.is_authenticated:
        # The account may be someone else's, so nothing joins it unasked.
        return redirect("adopt")
    messages.success(request, "Your droids are back.")
    return redirect("my-droids")


@require_http_methods(["GET", "HEAD", "POST"])
def erase_droid(request: HttpRequest, droid_id: str) -> HttpResponse:
    owner, droids = owner_of(request), Droid.objects.filter(id=droid_id, erased=False)
    # With no droid, this is the repeat of a request that erased it.
    if droid := droids.first():
        if not owner or droid.owner_id != owner.pk:
            raise PermissionDenied(NOT_THE_OWNER)
        if request.method != "POST":
            others = droid.accesses.exclude(owner=owner).exists()
            context = {"droid": droid, "kept": titles_on_record(droids), "others": others}
            context["in_a_purse"] = PurseEntry.objects.filter(droid=droid, garage__owner=owner).exists()
            return render(request, "account_data/erase.html", context)
        forget_imports_of(request, droid)
        deletion.erase_droids(droids.filter(owner=owner))
    messages.success(request, "That droid is deleted for good.")
    return redirect(list_address(request))
