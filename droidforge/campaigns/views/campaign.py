from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db import DatabaseError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from droidforge.accounts.recovery import recovery_url
from droidforge.accounts.visitors import ensure_owner, owner_of
from droidforge.campaigns import membership, news
from droidforge.campaigns.forms import NewCampaignForm, SettingsForm
from droidforge.campaigns.log import events_for
from droidforge.campaigns.refusal import CLOSED
from droidforge.campaigns.roles import gm_in, has_gm, member_in, seats_of
from droidforge.campaigns.roster import entries_for, places
from droidforge.campaigns.settings import ClashError, save_settings, settings_of
from droidforge.campaigns.views.pages import page_of, show
from rules.registry import SYSTEMS


@require_safe
def campaigns(request: HttpRequest) -> HttpResponse:
    owner = owner_of(request)
    seats = list(seats_of(owner).order_by("-joined"))
    badges = news.badges(seats)
    context = {
        "seats": [(seat, badges[seat.campaign_id]) for seat in seats],
        "visitor": owner,
        "recovery_url": recovery_url(request, owner),
    }
    return render(request, "campaigns/campaigns.html", context)


@require_safe
@never_cache
def badge(request: HttpRequest) -> HttpResponse:
    """The masthead asks for this after its page is drawn, so that no page waits for it or fails with it."""
    try:
        waiting = news.badges(list(seats_of(owner_of(request)))).total()
    except DatabaseError:
        waiting = 0
    return HttpResponse(render_to_string("campaigns/badge.html", {"waiting": waiting}))


@login_required
def new(request: HttpRequest) -> HttpResponse:
    initial = {"gm_name": request.user.get_username(), "system_slugs": list(SYSTEMS)}
    form = NewCampaignForm(request.POST if request.method == "POST" else None, initial=initial)
    if not form.is_valid():
        return render(request, "campaigns/new.html", {"form": form})
    sent = form.cleaned_data
    campaign_id = membership.create_campaign(ensure_owner(request), sent["gm_name"], sent["token"], **form.typed)
    messages.success(request, "Your campaign is ready. Send your players the invite link.")
    return redirect("members", campaign_id)


@require_safe
def roster(request: HttpRequest, campaign_id: str) -> HttpResponse:
    me = member_in(request, campaign_id)
    page = page_of(request, entries_for(me), 48)
    shown = places(me, page)
    return show(
        request,
        me,
        "roster",
        page=page,
        party=[place for place in shown if place.entry.on_roster],
        aside=[place for place in shown if not place.entry.on_roster],
        spent=news.take_spent_rolls(me),
        events=events_for(me)[:12],
        closed="" if has_gm(campaign_id) else CLOSED,
        to_answer=news.to_answer([me]).select_related("droid").order_by("-created")[:12],
    )


@require_safe
def log(request: HttpRequest, campaign_id: str) -> HttpResponse:
    me = member_in(request, campaign_id)
    return show(request, me, "log", page=page_of(request, events_for(me), 100))


def settings(request: HttpRequest, campaign_id: str) -> HttpResponse:
    """For a player, the same rules to read."""
    if request.method != "POST":
        me = member_in(request, campaign_id)
        return show(request, me, "settings", form=SettingsForm(stored=settings_of(me.campaign)))
    me, form = gm_in(request, campaign_id), SettingsForm(request.POST)
    if not form.is_valid():
        return show(request, me, "settings", form=form)
    try:
        save_settings(me, form.started_from, form.typed)
    except ClashError as clash:
        return show(request, me, "settings", form=form.after(clash))
    messages.success(request, "Your changes are saved.")
    return redirect("campaign-settings", campaign_id)
