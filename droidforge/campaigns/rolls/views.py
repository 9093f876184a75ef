"""The page on which a GM spends a roll's symbols."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect

from droidforge.campaigns.models import Roll, Turn
from droidforge.campaigns.pages import render_page, report_refusals
from droidforge.campaigns.permissions import gm_in
from droidforge.campaigns.rolls import records
from droidforge.sheets.lookup import find_revision
from droidforge.ui import site_of
from rules.dice.rolls import GmTurn

# Each time that an option can be bought is a box to tick.
MOST_BOXES = 20


def spend(request: HttpRequest, campaign_id: str, roll_id: str) -> HttpResponse:
    gm = gm_in(request, campaign_id)
    in_campaign = Roll.objects.filter(member__campaign=campaign_id).select_related("member", "spent_by")
    roll = get_object_or_404(in_campaign, id=roll_id)
    if request.method == "POST":
        with report_refusals(request):
            records.spend(gm, roll, _picks(request.POST), site_of(request))
            roll.refresh_from_db()
            messages.success(request, f"You spent the roll on: {roll.summary}.")
            return redirect("queue", campaign_id)
        roll = get_object_or_404(in_campaign, id=roll_id)
    used_by = Turn.objects.live().filter(roll=roll).order_by("droid").first()
    revision = find_revision(used_by.droid_id)[0] if used_by else None
    turns = roll.dice.gm_turns(revision.document) if revision else ()
    turn = next((turn for turn in turns if turn.roll_id == roll.id), None)
    context = {"roll": roll, "system": roll.system, "revision": revision}
    if fault := records.altered_roll_fault(roll, revision.document) if revision else "":
        return render_page(request, gm, "campaigns/rolls/spend.html", fault=fault, **context)
    # The running count is asked for with the ticks in the query.
    ticks = request.POST if request.method == "POST" else request.GET
    boxes, slugs = _boxes(turn, ticks) if turn else [], [slug for slug, _ in _picks(ticks)]
    balance = roll.dice.gm_balance(revision.document, roll.id, slugs) if revision and turn else ""
    return render_page(request, gm, "campaigns/rolls/spend.html", turn=turn, boxes=boxes, balance=balance, **context)


def _picks(posted: QueryDict) -> list[tuple[str, str]]:
    """Return the slug of each ticked option, with the text typed beside it."""
    return [(box.rpartition(".")[0], posted.get(f"text.{box}", "")) for box in posted.getlist("buy")]


def _boxes(turn: GmTurn, posted: QueryDict) -> list[dict[str, object]]:
    """Return a checkbox for each time that an option can be bought, with its posted tick and text."""
    names = [(option, f"{option.slug}.{n}") for option in turn.options for n in range(min(option.most, MOST_BOXES))]
    ticked = posted.getlist("buy")
    return [
        {"option": option, "name": name, "ticked": name in ticked, "text": posted.get(f"text.{name}", "")}
        for option, name in names
    ]
