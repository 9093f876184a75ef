"""The link that brings back everything a guest owns. Its key is in the fragment, which browsers never send."""

from datetime import timedelta

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.http import require_POST

from droidforge.accounts import owners
from droidforge.accounts.models import Owner
from droidforge.accounts.visitors import browser_token, guest_of
from droidforge.ui import absolute

# How long a new link heads My droids. A message would not do, since it is lost with its reply.
NEW_FOR = timedelta(minutes=15)


def recovery_url(request: HttpRequest, owner: Owner | None) -> str | None:
    key = owner.key_for(browser_token(request)) if owner and owner.user_id is None else None
    return key and f"{absolute(request, reverse('recover'))}#{key}"


def link_is_new(owner: Owner | None) -> bool:
    return bool(owner and owner.key_replaced and timezone.now() - owner.key_replaced < NEW_FOR)


def recover(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return render(request, "accounts/recover.html", {"guest": guest_of(request)})
    forget_others = "lost" in request.POST
    if not owners.recover(request.POST.get("key", ""), browser_token(request), forget_others=forget_others):
        return render(request, "accounts/recover.html", {"refused": True}, status=403)
    if forget_others:
        messages.warning(
            request, "Every other browser is locked out. The old recovery link and your old edit links no longer work."
        )
    if request.user.is_authenticated:
        # The account may be someone else's, so nothing joins it unasked.
        return redirect("adopt")
    messages.success(request, "Your droids are back.")
    return redirect("my-droids")


@require_POST
def replace_link(request: HttpRequest) -> HttpResponse:
    if guest := guest_of(request):
        owners.replace_recovery_link(guest, browser_token(request), request.POST.get("version", ""))
        messages.success(request, "You have a new recovery link, below. The old one no longer works.")
    return redirect("my-droids")
