"""What a builder asks for apart from its live updates: a first design, and a ranking. Neither stores anything."""

from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render
from django.views.decorators.http import require_POST

from droidforge.builder.offers import button_value
from droidforge.builder.views import posted_page
from droidforge.generator.address import in_words, typed_order
from droidforge.generator.making import first_droid
from rules.bans import ban_names
from rules.edits import Edit
from rules.terms import Terms
from rules.validation import MalformedError


@require_POST
def start(request: HttpRequest, slug: str) -> HttpResponse:
    """Answers with one button's worth of edits, which go through the builder's queue and so can be undone."""
    page = posted_page(request, slug)
    if not page.system.roles:
        raise Http404
    own = page.form.value
    asked = QueryDict(mutable=True)
    asked.update({"system": slug, "role": request.POST.get("purpose", ""), "max_cost": request.POST.get("spend", "")})
    terms = page.campaign.terms if page.campaign else Terms(house_rules=page.form.data["house_rules"])
    try:
        order = typed_order(asked)
        droid = first_droid(order, terms, own)
    except MalformedError as error:
        return render(
            request, "generator/start.html#answer", {"faults": in_words(error, max_cost="What you can spend")}
        )
    made = droid.document.as_json()
    edits = [Edit("set", key, made[key]) for key in ("name", "notes", "design", "appearance")]
    if order.max_cost is not None and not page.campaign:
        edits.append(Edit("set", "budget", order.max_cost))
    context = {"droid": droid, "system": page.system, "edits": button_value(edits)}
    return render(request, "generator/start.html#answer", context)


@require_POST
def rank(request: HttpRequest, slug: str) -> HttpResponse:
    page = posted_page(request, slug)
    system = page.system
    if not system.rankings:
        raise Http404
    bans = frozenset(ban_names(system, tuple(page.terms.bans)))
    rankings = system.rankings(page.form.value, system.book, bans, request.POST.get("rank_by") == "cost")
    return render(request, "generator/ranking.html#answer", {"rankings": rankings})
