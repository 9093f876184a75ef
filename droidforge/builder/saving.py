"""The Save button."""

import json

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.db import IntegrityError, transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_POST
from django_htmx.http import HttpResponseClientRedirect

from droidforge.accounts.keys import hashed
from droidforge.accounts.visitors import browser_token, ensure_owner
from droidforge.builder.page import Page
from droidforge.builder.terms import built_for, stored_terms
from droidforge.builder.views import posted_page
from droidforge.sheets.lookup import editable_revision
from droidforge.sheets.models import Revision
from droidforge.sheets.references import read_count
from droidforge.sheets.saving import StaleError, create_droid, revise
from droidforge.sheets.views import SHOW_LINKS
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
    return (
        marked_saved(HttpResponseClientRedirect(address), revision)
        if "HX-Request" in request.headers
        else redirect(address)
    )


def marked_saved(response: HttpResponse, revision: Revision) -> HttpResponse:
    """Tells the page which revision it now edits."""
    address = reverse("edit", args=[revision.droid_id])
    response["DroidForge-Saved"] = json.dumps({"droid": revision.droid_id, "base": revision.number, "url": address})
    return response


def save_page(request: HttpRequest, page: Page) -> Revision | None:
    """None if it was refused; the page then says why, with the input kept."""
    if page.form.faults:
        page.form.notices.append("Not saved yet: mend the marked fields first.")
        return None
    mode = request.POST.get("save", "")
    state = page.form.value.model_dump_json()
    token = hashed(f"{browser_token(request)} {request.POST.get('nonce')} {page.droid_id} {page.base} {mode} {state}")
    try:
        with transaction.atomic():
            if page.droid_id and mode != "copy":
                return _revise(request, page, mode, token)
            return _create(request, page, token)
    except (IntegrityError, StaleError) as error:
        if first_click := Revision.objects.filter(save_token=token).first():
            return first_click
        if not isinstance(error, StaleError):
            raise
        page.extra["stale"] = error.newest
    except (PermissionDenied, Http404):
        page.extra["locked_out"] = True
    except MalformedError as error:
        page.form.notices += error.messages
    return None


def _create(request: HttpRequest, page: Page, token: str) -> Revision:
    owner = ensure_owner(request)
    page.hold_to(stored_terms(request, page.system, None, page.campaign.campaign if page.campaign else ""))
    revision = create_droid(page.form.value, owner, browser_token(request), save_token=token)
    if page.campaign:
        built_for.send(None, request=request, revision=revision, campaign=page.campaign.campaign)
    return revision


def _revise(request: HttpRequest, page: Page, mode: str, token: str) -> Revision:
    newest, _ = editable_revision(request, page.droid_id)
    page.hold_to(stored_terms(request, page.system, newest, ""))
    started_from = read_count(page.base) or 0
    # "Save on top" names the revision that the user was told about, so a still newer one is refused again.
    base = read_count(mode) or started_from
    while page.campaign and base + 1 in page.campaign.gm_revisions:
        base += 1
    return revise(page.droid_id, page.form.value, base, started_from=min(started_from, base), save_token=token)
