"""A pasted price list: its preview, in which a GM points at columns and mends rows, and storing it."""

import re
from typing import Any

from django.contrib import messages
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect

from droidforge.builder.views import system_or_404
from droidforge.campaigns import game_rules
from droidforge.campaigns.membership import lock
from droidforge.campaigns.models import Member
from droidforge.campaigns.pasted.rows import Corrections, Pasted, fields_of, read_list
from droidforge.campaigns.refusal import RefusedError
from droidforge.campaigns.roles import gm_in
from droidforge.campaigns.stocking import stock
from droidforge.campaigns.terms import CampaignRules
from droidforge.campaigns.views.pages import show
from droidforge.sheets.references import read_count
from rules.fields import MAX_ROWS
from rules.system import AnySystem
from rules.validation import MalformedError, validate
from rules.wording import counted, listed


def paste(request: HttpRequest, campaign_id: str, slug: str) -> HttpResponse:
    gm, system = gm_in(request, campaign_id), system_or_404(slug)
    if not system.equipment_table:
        raise Http404
    if request.method != "POST":
        return show(request, gm, "paste", system=system)
    pasted = read_list(request.POST.get("list", ""), fields_of(system), _corrections(request.POST))
    if "store" not in request.POST:
        return _preview_or_store(request, gm, system, pasted)
    # The second half of a double click then finds the first half's rows, and changes nothing.
    with transaction.atomic():
        lock(campaign_id)
        return _preview_or_store(request, gm, system, pasted)


def _corrections(posted: QueryDict) -> Corrections:
    fills, cells = {}, {}
    for name in posted:
        if column := re.fullmatch(r"column\.([0-9]{1,4})", name):
            fills[int(column[1])] = posted.get(name, "")
        elif cell := re.fullmatch(r"cell\.([0-9]{1,4})\.([0-9]{1,4})", name):
            cells[int(cell[1]), int(cell[2])] = posted.get(name, "")
    left_out = {int(number) for number in posted.getlist("leave_out") if re.fullmatch(r"[0-9]{1,4}", number)}
    return Corrections(fills, cells, left_out)


def _preview_or_store(request: HttpRequest, gm: Member, system: AnySystem, pasted: Pasted) -> HttpResponse:
    stored = CampaignRules(gm.campaign).of_game(system.slug)
    data = game_rules.editable(stored, system).model_dump(mode="json")
    house_rules = data["house_rules"]
    preview = stock([row for row in pasted.rows if not row.fault], house_rules, stored.bans, system)
    refusal = pasted.fault
    if (over := max(len(house_rules["homebrew"][system.equipment_table]), len(house_rules["prices"])) - MAX_ROWS) > 0:
        refusal = f"With the items that it has, the campaign would pass its limit of {MAX_ROWS}. Leave out {over}."
    if "store" in request.POST and not refusal:
        try:
            _store(request, gm, system, pasted, data, stored.version)
            return redirect("campaign-rules", gm.campaign_id, system.slug)
        except game_rules.StaleRulesError:
            refusal = "Not stored: the rules were saved after your preview. This is a new preview."
        except MalformedError as error:
            refusal = f"Not stored: the list {next(iter(error.faults.values()))}."
        except RefusedError as error:
            refusal = str(error)
    context = {
        "text": request.POST.get("list", ""),
        "fields": fields_of(system),
        "to_mend": [row for row in pasted.rows if row.fault or row.mended],
        "version": stored.version,
    }
    return show(request, gm, "paste", system=system, pasted=pasted, preview=preview, refusal=refusal, **context)


def _store(
    request: HttpRequest, gm: Member, system: AnySystem, pasted: Pasted, data: dict[str, Any], newest: int
) -> None:
    if request.POST.get("layout", pasted.layout) != pasted.layout:
        raise RefusedError("Not stored yet: you changed the columns. This is how they now read.")
    if any(row.mended for row in pasted.unread):
        raise RefusedError("Not stored yet: a row that you changed still cannot be read. Mend it, or leave it out.")
    if not pasted.kept:
        raise RefusedError("There is nothing to store.")
    value = validate(game_rules.rules_model(system), data, system.book)
    # The button names the version that was previewed.
    game_rules.save_rules(gm, system, value, read_count(request.POST["store"]) if request.POST["store"] else newest)
    messages.success(request, f"Stored {counted(len(pasted.kept), 'item')}.")
    if unread := [str(row.number) for row in pasted.unread]:
        messages.warning(request, f"Left out as unreadable: row{'s' * (len(unread) > 1)} {listed(unread)}.")
