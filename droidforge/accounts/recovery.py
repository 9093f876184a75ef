"""The link that brings back everything a guest owns. Its key is in the fragment, which browsers never send."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from droidforge.accounts import owners
from droidforge.accounts.keys import hashed
from droidforge.accounts.models import Owner
from droidforge.accounts.visitors import browser_token, guest_of, owner_of
from droidforge.ui import absolute


def recovery_url(request: HttpRequest, owner: Owner | None) -> str | None:
    key = owner.key_for(browser_token(request)) if owner and owner.user_id is None else None
    return key and f"{absolute(request, reverse('recover'))}#{key}"


def recover(request: HttpRequest) -> HttpResponse:
    visitor = owner_of(request)
    if request.method != "POST":
        return render(request, "accounts/recover.html", {"visitor": visitor})
    guest = Owner.objects.filter(key_hash=hashed(request.POST.get("key", "")), user=None).first()
    if guest is None:
        return render(request, "accounts/recover.html", {"refused": True}, status=403)
    forget_others = "lost" in request.POST
    owners.recover(guest, visitor, browser_token(request), forget_others=forget_others)
    messages.success(request, "Your droids are back.")
    if forget_others and not request.user.is_authenticated:
        messages.warning(request, "The old recovery link no longer works. Keep the new one, below.")
    return redirect("my-droids")


@require_POST
def replace_link(request: HttpRequest) -> HttpResponse:
    if guest := guest_of(request):
        owners.replace_recovery_link(guest, browser_token(request))
        messages.success(request, "You have a new recovery link, below. The old one no longer works.")
    return redirect("my-droids")
