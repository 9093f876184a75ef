"""The page of one game's rules: a live form for a GM, and a page to read for a player."""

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

from droidforge.builder.form.binding import Form, read_form
from droidforge.builder.form.controls import Controls
from droidforge.builder.form.regions import Regions, is_update
from droidforge.builder.views.pages import system_or_404
from droidforge.campaigns.errors import RefusedError
from droidforge.campaigns.house_rules import editing
from droidforge.campaigns.house_rules.terms import CampaignRules
from droidforge.campaigns.models import Member
from droidforge.campaigns.pages import render_page
from droidforge.campaigns.permissions import gm_in, member_in
from droidforge.sheets.references import read_count
from rules.schema.validation import MalformedError
from rules.system import AnySystem
from rules.terms.checks import describe_terms


@require_http_methods(["GET", "HEAD", "POST"])
def rules(request: HttpRequest, campaign_id: str, slug: str) -> HttpResponse:
    """Show a game's rules in the campaign. A POST redraws the GM's form, and saves nothing."""
    if request.method == "POST":
        gm, system = gm_in(request, campaign_id), system_or_404(slug)
        return _respond(request, gm, system, _posted_form(request, system))
    me, system = member_in(request, campaign_id), system_or_404(slug)
    rules = CampaignRules(me.campaign)
    stored = rules.of_game(slug)
    if not me.is_gm:
        document = system.parse({"system": slug, "house_rules": stored.house_rules})
        context = {"system": system, "document": document, "limits": describe_terms(rules.terms(me, slug), system)}
        return render_page(request, me, "campaigns/house_rules/rules_to_read.html", **context)
    return _respond(request, me, system, Form(editing.form_value(stored, system), system.book), base=stored.version)


@require_POST
def save(request: HttpRequest, campaign_id: str, slug: str) -> HttpResponse:
    gm, system = gm_in(request, campaign_id), system_or_404(slug)
    form = _posted_form(request, system)
    button = request.POST.get("save", "")
    # Saving on top names the version that the GM was told about.
    version = read_count(button if button.isdecimal() else request.POST.get("base", ""))
    try:
        if form.faults:
            raise RefusedError("Not saved yet: fix the marked fields first.")
        editing.save_rules(gm, system, form.value, version)
    except editing.StaleRulesError as error:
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


def _posted_form(request: HttpRequest, system: AnySystem) -> Form[Any]:
    try:
        return read_form(editing.rules_model(system), system.book, request.POST)
    except MalformedError as error:
        raise BadRequest from error


def _respond(request: HttpRequest, gm: Member, system: AnySystem, form: Form[Any], **extra: Any) -> HttpResponse:
    """Render the whole form or, for a live update, its changed regions."""
    house_rules, controls = form.value.house_rules, Controls(form)
    context = {
        "system": system,
        "form": form,
        "controls": controls,
        "regions": Regions(request, controls),
        "house_rules": [f"house_rules.{name}" for name, _ in house_rules if name not in ("homebrew", "prices")],
        "has_homebrew": bool(type(house_rules.homebrew).model_fields),
        "has_limits": bool(system.limits.model_fields),
        "base": request.POST.get("base", "")[:9],
        "campaign": gm.campaign,
        **extra,
    }
    if is_update(request):
        return HttpResponse(render_to_string("campaigns/house_rules/rules.html#live", context))
    return render_page(request, gm, "campaigns/house_rules/rules.html", **context)
