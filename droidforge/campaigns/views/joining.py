"""The two links that seat a visitor. Each keeps its key in the fragment, which browsers never send."""

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from droidforge.accounts.visitors import browser_token, ensure_owner, owner_of
from droidforge.campaigns import membership
from droidforge.campaigns.forms import NameForm
from droidforge.campaigns.models import Campaign
from droidforge.campaigns.refusal import RefusedError
from droidforge.campaigns.rescue import use_key
from droidforge.campaigns.roles import seats_of


def join(request: HttpRequest, campaign_id: str) -> HttpResponse:
    campaign = get_object_or_404(Campaign, id=campaign_id)
    # Given now, so that both halves of a double click come from the same guest.
    browser_token(request)
    if request.method != "POST":
        seated = seats_of(owner_of(request)).filter(campaign=campaign).exists()
        form = NameForm(initial={"name": request.user.get_username()})
        return render(request, "campaigns/join.html", {"campaign": campaign, "form": form, "seated": seated})
    key, form = request.POST.get("key", ""), NameForm(request.POST)
    if not membership.invites(campaign, key):
        return render(request, "campaigns/join.html", {"campaign": campaign, "refused": True}, status=403)
    if form.is_valid():
        try:
            with transaction.atomic():
                membership.join(campaign, ensure_owner(request), form.cleaned_data["name"])
            messages.success(request, "You have joined. Build a droid, or bring one in.")
            return redirect(campaign)
        except RefusedError as error:
            form.add_error("name", str(error))
    return render(request, "campaigns/join.html", {"campaign": campaign, "form": form, "key": key})


def rescue(request: HttpRequest, campaign_id: str) -> HttpResponse:
    campaign, token = get_object_or_404(Campaign, id=campaign_id), browser_token(request)
    if request.method != "POST":
        return render(request, "campaigns/rescue.html", {"campaign": campaign})
    try:
        with transaction.atomic():
            use_key(campaign, request.POST.get("key", ""), ensure_owner(request), token)
    except RefusedError as error:
        return render(request, "campaigns/rescue.html", {"campaign": campaign, "refused": error}, status=403)
    messages.success(request, "Your seat and its droids are in this browser now.")
    return redirect(campaign)
