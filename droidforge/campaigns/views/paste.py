from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect

from droidforge.builder.views import system_or_404
from droidforge.campaigns import game_rules
from droidforge.campaigns.pasted import read_list
from droidforge.campaigns.refusal import RefusedError
from droidforge.campaigns.roles import gm_in
from droidforge.campaigns.terms import CampaignRules
from droidforge.campaigns.views.pages import show
from rules.fields import MAX_ROWS
from rules.validation import MalformedError, validate
from rules.wording import counted


def paste(request: HttpRequest, campaign_id: str, slug: str) -> HttpResponse:
    gm, system = gm_in(request, campaign_id), system_or_404(slug)
    if not system.equipment_table:
        raise Http404
    if request.method != "POST":
        return show(request, gm, "paste", system=system)
    text, stored = request.POST.get("list", ""), CampaignRules(gm.campaign).of_game(slug)
    pasted, data = read_list(text), game_rules.editable(stored, system).model_dump(mode="json")
    preview = _merge(pasted.items, data["house_rules"]["homebrew"][system.equipment_table])
    if len(data["house_rules"]["homebrew"][system.equipment_table]) > MAX_ROWS:
        pasted.faults.append(f"With the items that it has, the campaign would pass its limit of {MAX_ROWS}.")
    if "store" in request.POST and not pasted.faults:
        try:
            game_rules.save_rules(
                gm, system, validate(game_rules.rules_model(system), data, system.book), stored.version
            )
            messages.success(request, f"Stored {counted(len(pasted.items), 'item')}.")
            return redirect("campaign-rules", campaign_id, slug)
        except game_rules.StaleRulesError:
            pasted.faults.append("Another GM saved the rules at the same moment. Preview the list again.")
        except (RefusedError, MalformedError) as error:
            pasted.faults.append(str(error))
    return show(request, gm, "paste", system=system, text=text, pasted=pasted, preview=preview)


def _merge(items: list[dict[str, Any]], rows: list[dict[str, Any]]) -> list[tuple[dict[str, Any], bool]]:
    """Adds the items to `rows`, and says of each whether it replaced one. A known name keeps what is not pasted."""
    by_name = {row["name"].casefold(): row for row in rows}
    for item in items:
        if known := by_name.get(item["name"].casefold()):
            known.update(item)
        else:
            rows.append({"slug": game_rules.new_slug(), **item})
    return [(by_name.get(item["name"].casefold(), item), item["name"].casefold() in by_name) for item in items]
