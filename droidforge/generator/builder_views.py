"""What a builder asks for apart from its live updates: a first design, and a ranking. Neither stores anything."""

from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render
from django.views.decorators.http import require_POST

from droidforge.builder.form.offers import button_value
from droidforge.builder.views.pages import posted_page
from droidforge.generator.batch_query import error_messages, typed_order
from droidforge.generator.randomness import first_droid
from rules.schema.edits import Edit
from rules.schema.validation import MalformedError
from rules.terms.bans import ban_names
from rules.terms.checks import Terms


@require_POST
def start(request: HttpRequest, slug: str) -> HttpResponse:
    """Answer with a first design, as edits that go through the builder's queue and so can be undone."""
    page = posted_page(request, slug)
    if not page.system.roles:
        raise Http404
    own = page.form.value
    if fault := page.form.faults.get("budget"):
        return render(request, "generator/start.html#answer", {"faults": [page.form.sentence("budget", fault)]})
    # Only a campaign with no budget has a box for `spend`.
    spend = request.POST.get("spend", "") if page.terms.budget is None else str(page.terms.budget)
    asked = QueryDict(mutable=True)
    asked.update({"system": slug, "role": request.POST.get("purpose", ""), "max_cost": spend})
    terms = page.campaign.terms if page.campaign else Terms(house_rules=page.form.data["house_rules"])
    try:
        order = typed_order(asked)
        droid = first_droid(order, terms, own)
    except MalformedError as error:
        faults = error_messages(error, max_cost="The budget")
        return render(request, "generator/start.html#answer", {"faults": faults})
    made = droid.document.as_json()
    edits = [Edit("set", key, made.get(key)) for key in ("name", "notes", "design", "appearance", "stock")]
    context = {"droid": droid, "system": page.system, "edits": button_value(edits)}
    return render(request, "generator/start.html#answer", context)


@require_POST
def rank(request: HttpRequest, slug: str) -> HttpResponse:
    """Show the game's alternatives in order of merit."""
    page = posted_page(request, slug)
    system = page.system
    if not system.rankings:
        raise Http404
    bans = frozenset(ban_names(system, tuple(page.terms.bans)))
    rankings = system.rankings(page.form.value, system.book, bans, request.POST.get("rank_by") == "cost")
    return render(request, "generator/ranking.html#answer", {"rankings": rankings})
