from io import BytesIO

import segno
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from droidforge.accounts.recovery import recovery_url
from droidforge.accounts.visitors import browser_token, owner_of
from droidforge.sheets import sharing
from droidforge.sheets.history import changes_today
from droidforge.sheets.lookup import find_revision
from droidforge.ui import absolute
from rules.result import Result
from rules.system import AnySystem
from rules.terms import meters
from rules.wording import amount

# A message with this tag opens the sheet's secret links, so that a first save offers them.
SHOW_LINKS = "show-links"


@require_safe
def sheet(request: HttpRequest, droid_id: str, number: int | None = None) -> HttpResponse:
    owner = owner_of(request)
    revision, editable = find_revision(droid_id, number, owner)
    droid, system, document, result = revision.droid, revision.droid.system, revision.document, revision.result
    context = {
        "revision": revision,
        "droid": droid,
        "system": system,
        "document": document,
        "result": result,
        "meters": meters(result, document.budget, system.currency),
        "preview": _preview(result, system),
        "outdated": changes_today(revision) is not None,
        "offers_new_edition": editable and revision.number == droid.newest and result.edition < _edition(system),
        "editable": editable,
        "visitor": owner,
    }
    if editable:
        key = droid.key_for(browser_token(request))
        context["edit_url"] = key and sharing.edit_url(request, droid, key)
        if any(message.extra_tags == SHOW_LINKS for message in messages.get_messages(request)):
            context |= {"show_links": True, "recovery_url": recovery_url(request, owner)}
    return render(request, "sheets/sheet.html", context)


def _edition(system: AnySystem) -> int:
    """Today's, from an example, since those are already evaluated."""
    return max((example.result.edition for example in system.examples.values()), default=1)


def _preview(result: Result, system: AnySystem) -> str:
    """What a chat shows under a pasted link."""
    figures = "".join(f" · {figure.label} {figure.value}" for figure in result.headline)
    return f"{system.game}: {result.summary}. {amount(result.cost, system.currency)}{figures}"


@require_safe
@cache_control(public=True, max_age=24 * 60 * 60)
def qr_code(request: HttpRequest, droid_id: str) -> HttpResponse:
    """Apart from the sheet, which it would take longer to draw than all the rest."""
    address = absolute(request, find_revision(droid_id)[0].droid.get_absolute_url())
    image = BytesIO()
    segno.make(address).save(image, kind="svg", omitsize=True, light="#fff")
    return HttpResponse(image.getvalue(), content_type="image/svg+xml")
