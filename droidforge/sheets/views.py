from io import BytesIO

import segno
from django.contrib import messages
from django.core.cache import caches
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_POST, require_safe

from droidforge.accounts.recovery import recovery_url
from droidforge.accounts.visitors import browser_token, ensure_owner, owner_of
from droidforge.sheets import sharing
from droidforge.sheets.earlier_notes import NotesFilter
from droidforge.sheets.fragment_cache import version_of
from droidforge.sheets.history import changes_today
from droidforge.sheets.lookup import editable_revision, find_revision
from droidforge.ui import absolute
from rules.result import Result
from rules.system import AnySystem
from rules.terms.checks import meters
from rules.wording import amount

# A message with this tag opens the sheet's secret links, so that a first save offers them.
SHOW_LINKS = "show-links"


@require_safe
def sheet(request: HttpRequest, droid_id: str, number: int | None = None) -> HttpResponse:
    owner = owner_of(request)
    # The template asks whether the droid is in a garage, which so costs the many that are not no query.
    saved, editable = find_revision(droid_id, number, owner, related="droid__garage_droid__garage")
    revision = saved if editable else NotesFilter(request).shown(saved)
    droid, system, document, result = revision.droid, revision.droid.system, revision.document, revision.result
    version = version_of(revision)
    context = {
        "revision": revision,
        "droid": droid,
        "system": system,
        "document": document,
        "result": result,
        "meters": meters(result, document.budget, system.currency),
        "preview": _preview(result, system),
        "version": version,
        "outdated": caches["template_fragments"].get_or_set(
            f"outdated-{version}", lambda: changes_today(saved) is not None, None
        ),
        "notes_are_hidden": revision is not saved,
        "editable": editable,
        "visitor": owner,
    }
    if editable and revision.number == droid.newest:
        # The examples are already evaluated, so they show today's edition at no cost.
        context["offers_new_edition"] = any(result.edition < each.result.edition for each in system.examples.values())
    if editable:
        key = droid.key_for(browser_token(request))
        context["edit_url"] = key and sharing.edit_url(request, droid, key)
        if any(message.extra_tags == SHOW_LINKS for message in messages.get_messages(request)):
            context |= {"show_links": True, "recovery_url": recovery_url(request, owner)}
    return render(request, "sheets/sheet.html", context)


def _preview(result: Result, system: AnySystem) -> str:
    """Return the text that a chat shows under a pasted link."""
    figures = "".join(f" · {figure.label} {figure.value}" for figure in result.headline)
    return f"{system.game}: {result.summary}. {amount(result.cost, system.currency)}{figures}"


@require_safe
@cache_control(public=True, max_age=24 * 60 * 60)
def qr_code(request: HttpRequest, droid_id: str) -> HttpResponse:
    """Send the sheet's address as a QR code. It has its own route because it is slower to draw than the sheet."""
    address = absolute(request, find_revision(droid_id)[0].droid.get_absolute_url())
    image = BytesIO()
    segno.make(address).save(image, kind="svg", omitsize=True, light="#fff")
    return HttpResponse(image.getvalue(), content_type="image/svg+xml")


def open_link(request: HttpRequest, droid_id: str) -> HttpResponse:
    """Show the page that an edit link opens, and on a POST with the right key let the visitor edit."""
    droid = find_revision(droid_id)[0].droid
    if request.method != "POST":
        return render(request, "sheets/edit_link.html", {"droid": droid})
    if not droid.opens_with(request.POST.get("key", "")):
        return render(request, "sheets/edit_link.html", {"droid": droid, "refused": True}, status=403)
    sharing.grant_access(droid, ensure_owner(request))
    return redirect("edit", droid.id)


@require_POST
def replace_link(request: HttpRequest, droid_id: str) -> HttpResponse:
    revision, owner = editable_revision(request, droid_id)
    sharing.replace_edit_link(revision.droid, owner, browser_token(request), request.POST.get("version", ""))
    messages.success(request, "This droid has a new edit link. The old one no longer works.", SHOW_LINKS)
    return redirect(revision.droid)
