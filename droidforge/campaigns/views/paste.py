from django.contrib import messages
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect

from droidforge.builder.views import system_or_404
from droidforge.campaigns import game_rules
from droidforge.campaigns.membership import lock
from droidforge.campaigns.models import Member
from droidforge.campaigns.pasted import read_list
from droidforge.campaigns.refusal import RefusedError
from droidforge.campaigns.roles import gm_in
from droidforge.campaigns.stocking import stock
from droidforge.campaigns.terms import CampaignRules
from droidforge.campaigns.views.pages import show
from droidforge.sheets.references import read_count
from rules.fields import MAX_ROWS
from rules.system import AnySystem
from rules.validation import MalformedError, validate
from rules.wording import counted


def paste(request: HttpRequest, campaign_id: str, slug: str) -> HttpResponse:
    gm, system = gm_in(request, campaign_id), system_or_404(slug)
    if not system.equipment_table:
        raise Http404
    if request.method != "POST":
        return show(request, gm, "paste", system=system)
    if "store" not in request.POST:
        return _preview_or_store(request, gm, system)
    # The second half of a double click then finds the first half's rows, and changes nothing.
    with transaction.atomic():
        lock(campaign_id)
        return _preview_or_store(request, gm, system)


def _preview_or_store(request: HttpRequest, gm: Member, system: AnySystem) -> HttpResponse:
    text, stored = request.POST.get("list", ""), CampaignRules(gm.campaign).of_game(system.slug)
    pasted, data = read_list(text), game_rules.editable(stored, system).model_dump(mode="json")
    house_rules = data["house_rules"]
    preview = stock(pasted.items, house_rules, stored.bans, system)
    if max(len(house_rules["homebrew"][system.equipment_table]), len(house_rules["prices"])) > MAX_ROWS:
        pasted.faults.append(f"With the items that it has, the campaign would pass its limit of {MAX_ROWS}.")
    if "store" in request.POST and not pasted.faults:
        try:
            value = validate(game_rules.rules_model(system), data, system.book)
            # The button names the version that was previewed.
            version = read_count(request.POST["store"]) if request.POST["store"] else stored.version
            game_rules.save_rules(gm, system, value, version)
            messages.success(request, f"Stored {counted(len(pasted.items), 'item')}.")
            return redirect("campaign-rules", gm.campaign_id, system.slug)
        except game_rules.StaleRulesError:
            messages.error(request, "Not stored: the rules were saved after your preview. This is a new preview.")
        except (RefusedError, MalformedError) as error:
            pasted.faults.append(str(error))
    return show(request, gm, "paste", system=system, text=text, pasted=pasted, preview=preview, version=stored.version)
