"""The pages on which a GM picks droids, prices them and puts them on sale."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_http_methods

from droidforge.accounts.keys import hashed, new_key
from droidforge.accounts.visitors import browser_token
from droidforge.campaigns.errors import RefusedError
from droidforge.campaigns.pages import render_page
from droidforge.campaigns.permissions import gm_in
from droidforge.garages.shop.forms import Candidate, CandidateForm, SourceForm
from droidforge.garages.shop.listings import put_on_sale
from rules.schema.validation import MalformedError
from rules.wording import counted

Rows = list[tuple[Candidate, CandidateForm]]


@require_http_methods(["GET", "HEAD", "POST"])
def add(request: HttpRequest, campaign_id: str, source: type[SourceForm]) -> HttpResponse:
    """Ask for droids, then for their prices. The second form repeats the first's fields, with a `token`."""
    gm, token = gm_in(request, campaign_id), request.POST.get("token", "")
    is_priced, token = bool(token), token or new_key()
    form = source(request.POST if request.method == "POST" else None, gm, hashed(token))
    if not form.is_valid():
        return render_page(request, gm, "garages/shop/add.html", form=form)
    rows = _rows(request, form.candidates)
    fault = _fault_in(rows) if is_priced else ""
    chosen = [(candidate, row) for candidate, row in rows if row["wanted"].value()]
    if is_priced and not fault:
        goods = [(candidate.droid_id or candidate.document, row.typed) for candidate, row in chosen]
        try:
            put_on_sale(gm, goods, token, browser_token(request))
        except (RefusedError, MalformedError) as error:
            fault = str(error)
        else:
            messages.success(request, f"Put {counted(len(goods), 'droid')} on sale.")
            return redirect("shop", campaign_id)
    return render_page(request, gm, "garages/shop/prices.html", form=form, rows=rows, token=token, fault=fault)


def _rows(request: HttpRequest, candidates: list[Candidate]) -> Rows:
    """Return each candidate with its form, which is bound if the post has a price for that very droid."""
    rows = []
    for place, candidate in enumerate(candidates):
        prefix = f"{place}-{candidate.key}"
        data = request.POST if f"{prefix}-price" in request.POST else None
        rows.append((candidate, CandidateForm(data, candidate.suggested, candidate.system, prefix=prefix)))
    return rows


def _fault_in(rows: Rows) -> str:
    """Return why the posted prices cannot be used, or "" if they can."""
    if not all(row.is_bound for _, row in rows):
        return "Nothing was put on sale: the campaign's rules have changed these droids. Look them over again."
    chosen = [(candidate, row) for candidate, row in rows if row["wanted"].value()]
    if not chosen:
        return "Tick at least one droid."
    faulty = next((candidate for candidate, row in chosen if not row.is_valid()), None)
    return f"Nothing was put on sale yet: check what you typed for {faulty.document.title}." if faulty else ""
