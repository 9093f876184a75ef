"""The list of campaigns, and the pages that start one and show its log and settings."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db import DatabaseError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from droidforge.accounts.recovery import recovery_url
from droidforge.accounts.usual_game import remember_game, usual_game
from droidforge.accounts.visitors import ensure_owner, owner_of
from droidforge.campaigns import news
from droidforge.campaigns.badges import badges, gm_badges, player_badges
from droidforge.campaigns.forms import NewCampaignForm, SettingsForm
from droidforge.campaigns.log import events_for
from droidforge.campaigns.members import membership
from droidforge.campaigns.models import FIRST_CURRENCY
from droidforge.campaigns.pages import page_of, render_page
from droidforge.campaigns.permissions import gm_in, member_in, seats_of
from droidforge.campaigns.settings import ClashError, save_settings, settings_of
from rules.registry import SYSTEMS


@require_safe
@news.updates_itself
def campaigns(request: HttpRequest) -> HttpResponse:
    owner = owner_of(request)
    seats = list(seats_of(owner).order_by("-joined"))
    counts = badges(seats)
    context = {
        "seats": [(seat, counts[seat.campaign_id]) for seat in seats],
        "visitor": owner,
        "recovery_url": recovery_url(request, owner),
        **news.page_context(request),
    }
    return render(request, "campaigns/campaigns.html", context)


@require_safe
@never_cache
def badge(request: HttpRequest) -> HttpResponse:
    """Answer a poll with the badges, or with 204 if nothing has changed. No page waits for its own badge."""
    campaign_id = request.GET.get("campaign", "")
    try:
        if news.is_current(request, request.GET.get("seen", ""), campaign_id):
            return HttpResponse(status=204)
        owner = owner_of(request)
        # Read first, so that a change made meanwhile is news at the next poll.
        version, seats = news.version_for(request, owner, campaign_id), list(seats_of(owner))
        as_player, as_gm = player_badges(seats), gm_badges(seats)
    except DatabaseError:
        # Pages that need no database still work, so this is no error of theirs.
        return HttpResponse()
    context = {
        "version": version,
        "seats": seats,
        "campaign_id": campaign_id,
        "waiting": as_player.total() + as_gm.total(),
        "for_player": as_player[campaign_id],
        "for_gm": as_gm[campaign_id],
    }
    return HttpResponse(render_to_string("campaigns/badges.html", context))


@login_required
def new(request: HttpRequest) -> HttpResponse:
    """Show the form for a new campaign, and on a POST start it."""
    games = [slug for slug, system in SYSTEMS.items() if system.currency == FIRST_CURRENCY]
    game = usual_game(request)
    initial = {"gm_name": request.user.get_username(), "system_slugs": [game] if game else games}
    form = NewCampaignForm(request.POST if request.method == "POST" else None, initial=initial)
    if not form.is_valid():
        return render(request, "campaigns/new.html", {"form": form})
    sent = form.cleaned_data
    campaign_id = membership.create_campaign(ensure_owner(request), sent["gm_name"], sent["token"], **form.typed)
    messages.success(request, "Your campaign is ready. Send your players the invite link.")
    response = redirect("members", campaign_id)
    return remember_game(response, sent["system_slugs"][0]) if len(sent["system_slugs"]) == 1 else response


@require_safe
def log(request: HttpRequest, campaign_id: str) -> HttpResponse:
    me = member_in(request, campaign_id)
    return render_page(request, me, "campaigns/log.html", page=page_of(request, events_for(me), 100))


def settings(request: HttpRequest, campaign_id: str) -> HttpResponse:
    if request.method != "POST":
        me = member_in(request, campaign_id)
        return render_page(request, me, "campaigns/settings.html", form=SettingsForm(stored=settings_of(me.campaign)))
    me, form = gm_in(request, campaign_id), SettingsForm(request.POST)
    if not form.is_valid():
        return render_page(request, me, "campaigns/settings.html", form=form)
    try:
        save_settings(me, form.started_from, form.typed)
    except ClashError as clash:
        return render_page(request, me, "campaigns/settings.html", form=form.after_clash(clash))
    messages.success(request, "Your changes are saved.")
    return redirect("campaign-settings", campaign_id)
