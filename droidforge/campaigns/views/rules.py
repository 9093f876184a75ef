"""One game's limits, bans, house rules and homebrew: a live form for a GM, and a page to read for a player."""

import json
from typing import Any

from django.contrib import messages
from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.loader import render_to_string
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_POST
from django_htmx.http import HttpResponseClientRedirect

from droidforge.builder.adapter import Form, read_form
from droidforge.builder.controls import Controls
from droidforge.builder.regions import Regions, is_update
from droidforge.builder.views import system_or_404
from droidforge.campaigns import game_rules
from droidforge.campaigns.models import Member
from droidforge.campaigns.refusal import RefusedError
from droidforge.campaigns.roles import gm_in, member_in
from droidforge.campaigns.terms import CampaignRules
from droidforge.campaigns.views.pages import show
from droidforge.sheets.references import read_count
from rules.system import AnySystem
from rules.terms import in_words
from rules.validation import MalformedError


@require_http_methods(["GET", "HEAD", "POST"])
def rules(request: HttpRequest, campaign_id: str, slug: str) -> HttpResponse:
    if request.method == "POST":
        gm, system = gm_in(request, campaign_id), system_or_404(slug)
        return _respond(request, gm, system, _posted(request, system))
    me, system = member_in(request, campaign_id), system_or_404(slug)
    rules = CampaignRules(me.campaign)
    stored = rules.of_game(slug)
    if not me.is_gm:
        document = system.parse({"system": slug, "house_rules": stored.house_rules})
        return show(
            request,
            me,
            "rules_to_read",
            system=system,
            document=document,
            limits=in_words(rules.terms(me, slug), system),
        )
    return _respond(request, me, system, Form(game_rules.editable(stored, system), system.book), base=stored.version)


@require_POST
def save(request: HttpRequest, campaign_id: str, slug: str) -> HttpResponse:
    gm, system = gm_in(request, campaign_id), system_or_404(slug)
    form = _posted(request, system)
    button = request.POST.get("save", "")
    # Saving on top names the version that the GM was told about.
    version = read_count(button if button.isdecimal() else request.POST.get("base", ""))
    try:
        if form.faults:
            raise RefusedError("Not saved yet: mend the marked fields first.")
        game_rules.save_rules(gm, system, form.value, version)
    except game_rules.StaleRulesError as error:
        return _respond(request, gm, system, form, stale=str(error.version))
    except (RefusedError, MalformedError) as error:
        form.notices += form.in_words(error) if isinstance(error, MalformedError) else [str(error)]
        return _respond(request, gm, system, form)
    messages.success(request, f"The rules for {system.game} are saved. Approvals stand.")
    address = (
        reverse("paste-equipment", args=[campaign_id, slug]) if button == "paste" else gm.campaign.get_absolute_url()
    )
    if not is_update(request):
        return redirect(address)
    saved = {"base": CampaignRules(gm.campaign).of_game(slug).version}
    return HttpResponseClientRedirect(address, headers={"DroidForge-Saved": json.dumps(saved)})


def _posted(request: HttpRequest, system: AnySystem) -> Form[Any]:
    try:
        form = read_form(game_rules.rules_model(system), system.book, request.POST)
        if edits := game_rules.lasting_slugs(form.value):
            form.apply(edits)
    except MalformedError as error:
        raise BadRequest from error
    return form


def _respond(request: HttpRequest, gm: Member, system: AnySystem, form: Form[Any], **extra: Any) -> HttpResponse:
    house_rules, controls = form.value.house_rules, Controls(form)
    context = {
        "system": system,
        "form": form,
        "controls": controls,
        "regions": Regions.of(request, controls),
        "house_rules": [f"house_rules.{name}" for name, _ in house_rules if name not in ("homebrew", "prices")],
        "has_homebrew": bool(type(house_rules.homebrew).model_fields),
        "has_limits": bool(system.limits.model_fields),
        "base": request.POST.get("base", "")[:9],
        "campaign": gm.campaign,
        **extra,
    }
    if is_update(request):
        return HttpResponse(render_to_string("campaigns/rules.html#live", context))
    return show(request, gm, "rules", **context)
