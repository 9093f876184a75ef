"""The Save button."""

import json
from collections.abc import Iterator

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.views.decorators.http import require_POST
from django_htmx.http import HttpResponseClientRedirect

from droidforge.accounts.keys import hashed
from droidforge.accounts.visitors import browser_token, ensure_owner, hold, moved_to_an_account
from droidforge.builder.merging import merged
from droidforge.builder.page import Page
from droidforge.builder.regions import is_update
from droidforge.builder.terms import built_for, stored_terms
from droidforge.builder.views import posted_page
from droidforge.sheets.diff import diff
from droidforge.sheets.lookup import editable_revision
from droidforge.sheets.models import Revision
from droidforge.sheets.references import read_count
from droidforge.sheets.saving import StaleError, create_droid, revise
from droidforge.sheets.views import SHOW_LINKS
from rules.document import Document
from rules.validation import MalformedError


@require_POST
def save(request: HttpRequest, slug: str) -> HttpResponse:
    page = posted_page(request, slug)
    meant_for = page.campaign
    revision = save_page(request, page)
    if revision is None:
        return page.respond(request)
    if meant_for and not page.campaign:
        messages.warning(request, f"This droid is not in {meant_for.title}: its games, members or roster have changed.")
    if revision.number == 1:
        messages.success(request, "Saved. Anyone with this page's address can read the sheet.", SHOW_LINKS)
    else:
        messages.success(request, f"Saved as revision {revision.number}.")
    address = revision.droid.get_absolute_url()
    if not is_update(request):
        return redirect(address)
    # The browser has not seen what a merge brought in, so any further save of its own must be merged too.
    base = request.POST.get("base") if read_count(request.POST.get("save", "")) else None
    return marked_saved(HttpResponseClientRedirect(address), revision, base)


def marked_saved(response: HttpResponse, revision: Revision, base: str | None = None) -> HttpResponse:
    """Tells the page which revision it now edits."""
    saved = {
        "droid": revision.droid_id,
        "base": base or revision.number,
        "url": reverse("edit", args=[revision.droid_id]),
    }
    response["DroidForge-Saved"] = json.dumps(saved)
    return response


def save_token(request: HttpRequest, page: Page) -> str:
    """Names a write. The browser keeps its `nonce` until it hears that the write was made."""
    post = request.POST
    return hashed(f"{browser_token(request)} {post.get('nonce')} {page.droid_id} {page.base} {post.get('roll', '')}")


def save_page(request: HttpRequest, page: Page) -> Revision | None:
    """Returns None if the save was refused. The page then says why, with the input kept."""
    if page.form.faults:
        page.form.notices.append("Not saved yet: mend the marked fields first.")
        return None
    mode, mine = request.POST.get("save", ""), page.form.value
    if mode == "copy":
        page.droid_id, page.base = "", f"copy of {page.droid_id} {page.base}"
    try:
        return _save_once(request, page, read_count(mode))
    except StaleError as error:
        page.form.become(mine)
        _explain_stale(page, error.newest)
    except (PermissionDenied, Http404):
        page.extra |= {"locked_out": True, "needs_sign_in": moved_to_an_account(request)}
    except MalformedError as error:
        page.form.explain(error)
    return None


@transaction.atomic
def _save_once(request: HttpRequest, page: Page, on_top_of: int | None) -> Revision:
    # The lock makes the second half of a double tap wait, and then find the first half's revision.
    owner = ensure_owner(request)
    hold(owner)
    unheard = list(_unheard_saves(request, page))
    token = save_token(request, page)
    if not page.droid_id:
        page.hold_to(stored_terms(request, page.system, None, page.campaign.campaign if page.campaign else ""))
        revision = create_droid(page.form.value, owner, browser_token(request), save_token=token)
        if page.campaign:
            built_for.send(None, request=request, revision=revision, campaign=page.campaign.campaign)
        return revision
    newest, _ = editable_revision(request, page.droid_id)
    started_from = base = read_count(page.base) or 0
    if on_top_of:
        # "Save on top" names the revision that the user was shown, so a still newer one is refused again.
        page.form.become(_merged(page, read_count(request.POST.get("base", "")) or 0, on_top_of))
        base = max(base, on_top_of)
    page.hold_to(stored_terms(request, page.system, newest, ""))
    if repeated := next((each for each in unheard if each.document == page.form.value), None):
        return repeated
    while page.campaign and base + 1 in page.campaign.gm_revisions:
        base += 1
    return revise(page.droid_id, page.form.value, base, started_from=started_from, save_token=token)


def _unheard_saves(request: HttpRequest, page: Page) -> Iterator[Revision]:
    """Yields this page's saves whose replies were lost, and moves the page on to the last of them."""
    while revision := Revision.objects.filter(save_token=save_token(request, page)).first():
        page.droid_id, page.base = revision.droid_id, str(revision.number)
        yield revision


def _stored(page: Page, number: int) -> Revision:
    return get_object_or_404(Revision, droid=page.droid_id, number=number)


def _merged(page: Page, base: int, theirs: int) -> Document:
    old, other = (_stored(page, number).document.as_json() for number in (base, theirs))
    try:
        document: Document = page.system.parse(merged(old, page.form.data, other))
    except MalformedError:
        # The two cannot stand together, as when one uses homebrew that the other removed.
        return page.form.value
    return document


def _explain_stale(page: Page, newest: int) -> None:
    page.extra["stale"] = newest
    if (base := read_count(page.base)) and base < newest:
        old, theirs, outcome = _stored(page, base), _stored(page, newest), _merged(page, base, newest)
        before = old.document, old.result
        kept = set(diff(before, (outcome, old.result)).choices)
        changes = diff(before, (theirs.document, theirs.result)).choices
        page.extra["their_changes"] = [(change, change in kept) for change in changes]
