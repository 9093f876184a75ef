"""The generator's page, its pocket cards, and saving a batch."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import urlencode
from django.views.decorators.http import require_POST, require_safe

from droidforge.accounts.usual_game import remember_game, usual_game
from droidforge.accounts.visitors import owner_of
from droidforge.campaigns.errors import RefusedError
from droidforge.campaigns.permissions import seats_of
from droidforge.generator.batch_query import Batch, error_messages
from droidforge.generator.saving import save_batch
from droidforge.library.changes import read_tags
from droidforge.sheets.display.footnotes import footnotes_of
from droidforge.sheets.display.stat_block import card_blocks
from rules.generator.order import MOST_DROIDS, systems_with_roles
from rules.schema.validation import MalformedError
from rules.wording import counted

CHANGED = "Nothing was saved: the rules have changed since these droids were made. Look them over, and save again."


@require_safe
def generate(request: HttpRequest) -> HttpResponse:
    """Show the order form. With a count it draws a seed, and with a seed it shows that batch."""
    if not (request.GET.get("seed") or "count" in request.GET):
        return _page(request, request.GET)
    try:
        batch = Batch.read(request, request.GET)
        if batch.droids and not request.GET.get("seed"):
            return redirect(f"{reverse('generate')}?{batch.query}#found")
    except MalformedError as error:
        return _page(request, request.GET, faults=error_messages(error))
    return remember_game(_page(request, request.GET, batch=batch), batch.order.system.slug)


@require_POST
def save(request: HttpRequest) -> HttpResponse:
    """Save the posted batch, unless its droids are no longer the ones that were shown."""
    try:
        batch = Batch.read(request, request.POST)
        if batch.digest != request.POST.get("digest"):
            return _page(request, request.POST, batch=batch, save_faults=[CHANGED])
    except MalformedError as error:
        return _page(request, request.POST, faults=error_messages(error))
    try:
        tags = read_tags(request.POST.get("tags", ""))
        saved = save_batch(request, [droid.document for droid in batch.droids], tags, batch.member)
    except (MalformedError, RefusedError) as error:
        return _page(request, request.POST, batch=batch, save_faults=[str(error)])
    place = f" in {batch.member.campaign.name}" if batch.member else ""
    messages.success(request, f"Saved {counted(len(saved), 'droid')}{place}.")
    if batch.member:
        return redirect(batch.member.campaign)
    return redirect(reverse("my-droids") + (f"?{urlencode({'tag': tags[0]})}" if tags else ""))


@require_safe
def cards(request: HttpRequest) -> HttpResponse:
    """Show pocket cards for a batch that need not be saved."""
    try:
        batch = Batch.read(request, request.GET)
        droids = batch.droids
    except MalformedError as error:
        return _page(request, request.GET, faults=error_messages(error))
    faces = []
    for droid in droids:
        blocks = list(card_blocks(droid.result))
        shown = [*droid.result.headline, *(figure for block in blocks for figure in block.figures)]
        faces.append((droid.document, droid.result, blocks, footnotes_of(shown)))
    return render(request, "generator/cards.html", {"batch": batch, "faces": faces, "system": batch.order.system})


def _page(request: HttpRequest, typed: QueryDict, **context: Any) -> HttpResponse:
    """Render the generator's page, with its form filled in as typed."""
    games = systems_with_roles()
    # A game that has no roles, such as a campaign's only one, leaves the first on offer.
    system = games.get(typed.get("system") or usual_game(request)) or next(iter(games.values()))
    campaigns = [seat.campaign for seat in seats_of(owner_of(request)).order_by("campaign__name")]
    context |= {
        "games": games.values(),
        "system": system,
        "typed": typed,
        "chosen_roles": typed.getlist("role"),
        "campaigns": [campaign for campaign in campaigns if system in campaign.systems],
        "most": MOST_DROIDS,
    }
    return render(request, "generator/page.html", context)
