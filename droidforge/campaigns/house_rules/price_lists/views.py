"""The page on which a GM pastes a price list, corrects its preview, and stores it."""

import re
from dataclasses import replace
from typing import Any

from django.contrib import messages
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect

from droidforge.builder.views.pages import system_or_404
from droidforge.campaigns.errors import RefusedError
from droidforge.campaigns.house_rules import editing
from droidforge.campaigns.house_rules.price_lists.merging import merge_rows
from droidforge.campaigns.house_rules.price_lists.rows import Corrections, PriceList, fields_of, read_list
from droidforge.campaigns.house_rules.terms import CampaignRules
from droidforge.campaigns.members.membership import lock
from droidforge.campaigns.models import Member
from droidforge.campaigns.pages import render_page
from droidforge.campaigns.permissions import gm_in
from droidforge.sheets.references import read_count
from rules.fields import MAX_ROWS
from rules.schema.validation import MalformedError, validate
from rules.system import AnySystem
from rules.wording import counted, listed


def paste(request: HttpRequest, campaign_id: str, slug: str) -> HttpResponse:
    """Show the form for a price list, and on a POST preview or store the list."""
    gm, system = gm_in(request, campaign_id), system_or_404(slug)
    if not system.equipment_table:
        raise Http404
    if request.method != "POST":
        return render_page(request, gm, "campaigns/house_rules/paste.html", system=system)
    pasted = _read(request.POST, system)
    if "store" not in request.POST:
        return _preview_or_store(request, gm, system, pasted)
    # The second half of a double click then finds the first half's rows, and changes nothing.
    with transaction.atomic():
        lock(campaign_id)
        return _preview_or_store(request, gm, system, pasted)


def _read(posted: QueryDict, system: AnySystem) -> PriceList:
    """Parse the posted list, with the corrections that the GM made in its preview."""
    text, fields, corrections = posted.get("list", ""), fields_of(system), _corrections(posted)
    shown = {int(index): name for index, name in re.findall(r"([0-9]{1,4}):(\w*)", posted.get("layout", ""))}
    if shown and shown != corrections.fills:
        # Every row's cells are posted as the old columns read them. Only those that the GM typed in carry over.
        before = read_list(text, fields, replace(corrections, fills=shown))
        typed = {
            (row.number, cell.column): cell.text for row in before.rows for cell in row.cells.values() if cell.mended
        }
        corrections = replace(corrections, cells=typed, confirmed=())
    return read_list(text, fields, corrections)


def _corrections(posted: QueryDict) -> Corrections:
    """Return the column choices, cell texts and ticks that the preview's form posted."""
    fills, cells = {}, {}
    for name in posted:
        if column := re.fullmatch(r"column\.([0-9]{1,4})", name):
            fills[int(column[1])] = posted.get(name, "")
        elif cell := re.fullmatch(r"cell\.([0-9]{1,4})\.([0-9]{1,4})", name):
            cells[int(cell[1]), int(cell[2])] = posted.get(name, "")
    return Corrections(fills, cells, _row_numbers(posted, "leave_out"), _row_numbers(posted, "confirm"))


def _row_numbers(posted: QueryDict, name: str) -> set[int]:
    return {int(number) for number in posted.getlist(name) if re.fullmatch(r"[0-9]{1,4}", number)}


def _preview_or_store(request: HttpRequest, gm: Member, system: AnySystem, pasted: PriceList) -> HttpResponse:
    stored = CampaignRules(gm.campaign).of_game(system.slug)
    data = editing.form_value(stored, system).model_dump(mode="json")
    house_rules = data["house_rules"]
    preview = merge_rows([row for row in pasted.rows if not row.fault], house_rules, stored.bans, system)
    refusal = pasted.fault
    if (over := max(len(house_rules["homebrew"][system.equipment_table]), len(house_rules["prices"])) - MAX_ROWS) > 0:
        refusal = f"With the items that it has, the campaign would pass its limit of {MAX_ROWS}. Leave out {over}."
    if "store" in request.POST and not refusal:
        try:
            _store(request, gm, system, pasted, data, stored.version)
            return redirect("campaign-rules", gm.campaign_id, system.slug)
        except editing.StaleRulesError:
            refusal = "Not saved: the rules were saved after your preview. This is a new preview."
        except MalformedError as error:
            refusal = f"Not saved: the list {next(iter(error.faults.values()))}."
        except RefusedError as error:
            refusal = str(error)
    context = {
        "text": request.POST.get("list", ""),
        "fields": fields_of(system),
        "to_mend": [row for row in pasted.rows if row.fault],
        "version": stored.version,
        "preview": preview,
        "refusal": refusal,
    }
    return render_page(request, gm, "campaigns/house_rules/paste.html", system=system, pasted=pasted, **context)


def _store(
    request: HttpRequest, gm: Member, system: AnySystem, pasted: PriceList, data: dict[str, Any], newest: int
) -> None:
    """Save the merged rules, or raise RefusedError if the GM has not yet seen what would be stored."""
    if request.POST.get("layout", pasted.layout) != pasted.layout:
        raise RefusedError("Not saved yet: you changed the columns. This is how they now read.")
    if any(row.mended or row.confirmed for row in pasted.unread):
        raise RefusedError("Not saved yet: a row that you changed still has a problem. Fix it, or leave it out.")
    if not pasted.kept:
        raise RefusedError("There is nothing to save.")
    value = validate(editing.rules_model(system), data, system.book)
    # The button names the version that was previewed.
    editing.save_rules(gm, system, value, read_count(request.POST["store"]) if request.POST["store"] else newest)
    messages.success(request, f"Saved {counted(len(pasted.kept), 'item')}.")
    if unread := [str(row.number) for row in pasted.unread]:
        messages.warning(request, f"Not fixed, so left out: row{'s' * (len(unread) > 1)} {listed(unread)}.")
