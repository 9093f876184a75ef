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
from droidforge.accounts.models import Owner
from droidforge.accounts.visitors import browser_token, ensure_owner, lock_owner, moved_to_an_account
from droidforge.builder.checkout import Checkout, UndecidedError, payment_for, receipt
from droidforge.builder.form.regions import is_update
from droidforge.builder.merging import Merge, merge
from droidforge.builder.page import Page
from droidforge.builder.views.pages import posted_page, quote_from_base
from droidforge.pictures.portraits.changes import copy_portrait
from droidforge.sheets.lookup import editable_revision
from droidforge.sheets.models import Revision
from droidforge.sheets.references import read_count
from droidforge.sheets.save_hooks import save_hooks
from droidforge.sheets.saving import StaleError, create_droid, revise
from droidforge.sheets.views import SHOW_LINKS
from droidforge.sheets.waiting_imports import forget_saved_import
from rules.play.forms import RefusedError
from rules.schema.validation import MalformedError


@require_POST
def save(request: HttpRequest, slug: str) -> HttpResponse:
    page = posted_page(request, slug)
    meant_for, garage = page.campaign, page.garage
    revision = save_page(request, page, settles=True)
    if revision is None:
        return page.respond(request)
    if meant_for and not page.campaign:
        messages.warning(request, f"This droid is not in {meant_for.title}: its games, members or roster have changed.")
    if garage and not page.garage:
        messages.warning(request, f"This droid is not in the garage of {garage.name}, so nothing was paid.")
    if revision.number == 1:
        messages.success(request, "Saved. Anyone with this page's address can read the sheet.", SHOW_LINKS)
    else:
        messages.success(request, f"Saved as revision {revision.number}.")
    if page.garage and (now := save_hooks().find_garage(request, page.system, revision, "")):
        messages.add_message(request, messages.WARNING if now.balance < 0 else messages.INFO, receipt(now, page.system))
    address = revision.droid.get_absolute_url()
    if not is_update(request):
        return redirect(address)
    # The browser has not seen what a merge brought in, so any further save of its own must be merged too.
    base = request.POST.get("base") if read_count(request.POST.get("save", "")) else None
    return mark_saved(HttpResponseClientRedirect(address), revision, base)


def mark_saved(response: HttpResponse, revision: Revision, base: str | None = None) -> HttpResponse:
    """Add the header that tells the page which revision it now edits."""
    url = reverse("edit", args=[revision.droid_id])
    response["DroidForge-Saved"] = json.dumps({"droid": revision.droid_id, "base": base or revision.number, "url": url})
    return response


def save_token(request: HttpRequest, page: Page) -> str:
    """Return a token that is the same for every try at one write. The browser keeps its `nonce` until one succeeds."""
    post = request.POST
    return hashed(f"{browser_token(request)} {post.get('nonce')} {page.droid_id} {page.base} {post.get('roll', '')}")


def save_page(request: HttpRequest, page: Page, *, settles: bool = False) -> Revision | None:
    """Save the page's design and return its revision. If that is refused, return None, and the page says why.

    With `settles`, a garage's droid is also paid for, as the post asks.
    """
    if page.form.faults:
        page.form.notices.append("Not saved yet: mend the marked fields first.")
        return None
    mode, mine = request.POST.get("save", ""), page.form.value
    if mode == "copy":
        page.copy_of = page.droid_id or page.copy_of
        page.droid_id, page.base = "", f"copy of {page.droid_id} {page.base}"
    try:
        revision = _save_once(request, page, read_count(mode), settles)
    except UndecidedError as error:
        page.extra["checkout"] = Checkout.of(error, request.POST)
        page.form.become(mine)
    except RefusedError as error:
        page.form.notices.append(f"Not saved. {error.message}")
    except StaleError as error:
        page.form.become(mine)
        _explain_stale(page, error.newest)
    except (PermissionDenied, Http404):
        page.extra |= {"locked_out": True, "needs_sign_in": moved_to_an_account(request)}
    except MalformedError as error:
        page.form.explain(error)
    else:
        forget_saved_import(request, request.POST.get("base", ""))
        return revision
    quote_from_base(request, page)
    return None


@transaction.atomic
def _save_once(request: HttpRequest, page: Page, on_top_of: int | None, settles: bool) -> Revision:
    """Store the design and pay for it, both or neither, and return the revision."""
    # The lock makes the second half of a double tap wait, and then find the first half's revision.
    owner = ensure_owner(request)
    lock_owner(owner)
    revision = _store(request, page, owner, on_top_of)
    if page.garage:
        save_hooks().record_work(request, revision, page.garage.id)
    # This is priced as the page showed it, with the materials that have only now been paid.
    if settles and page.garage and (payment := payment_for(page.system, page.garage, revision, request.POST)):
        save_hooks().pay(request, revision, page.garage.id, payment)
    return revision


def _store(request: HttpRequest, page: Page, owner: Owner, on_top_of: int | None) -> Revision:
    """Create or revise the droid, unless an earlier try already stored this design, and return the revision."""
    unconfirmed = list(_unconfirmed_saves(request, page))
    token = save_token(request, page)
    if not page.droid_id:
        page.apply_garage(page.garage and save_hooks().find_garage(request, page.system, None, page.garage.id))
        campaign_id = page.campaign.campaign if page.campaign else page.garage.campaign if page.garage else ""
        page.apply_terms(save_hooks().find_terms(request, page.system, None, campaign_id))
        revision = create_droid(page.form.value, owner, browser_token(request), save_token=token)
        copy_portrait(page.copy_of, revision.droid)
        if page.campaign:
            save_hooks().enter_droid(request, revision, page.campaign.campaign)
        if page.garage:
            save_hooks().enter_garage(request, revision, page.garage.id)
        return revision
    newest, _ = editable_revision(request, page.droid_id)
    started_from = base = read_count(page.base) or 0
    if on_top_of:
        # "Save on top" names the revision that the user was shown, so a still newer one is refused again.
        page.form.become(_merge_with(page, read_count(request.POST.get("base", "")) or 0, on_top_of).document)
        base = max(base, on_top_of)
    page.apply_terms(save_hooks().find_terms(request, page.system, newest, ""))
    as_posted = page.form.value
    page.apply_garage(save_hooks().find_garage(request, page.system, newest, ""))
    if repeated := next((each for each in unconfirmed if each.document in (as_posted, page.form.value)), None):
        return repeated
    while page.campaign and base + 1 in page.campaign.gm_revisions:
        base += 1
    return revise(page.droid_id, page.form.value, base, started_from=started_from, save_token=token)


def _unconfirmed_saves(request: HttpRequest, page: Page) -> Iterator[Revision]:
    """Yield this page's saves whose replies were lost, and move the page on to the last of them."""
    while revision := Revision.objects.filter(save_token=save_token(request, page)).first():
        page.droid_id, page.base = revision.droid_id, str(revision.number)
        yield revision


def _merge_with(page: Page, base: int, theirs: int) -> Merge:
    """Merge the page's design with revision `theirs`. Both began as revision `base`."""
    old, new = (get_object_or_404(Revision, droid=page.droid_id, number=number) for number in (base, theirs))
    return merge(old.document, page.form.value, new.document)


def _explain_stale(page: Page, newest: int) -> None:
    """Put on the page the revision that was saved elsewhere, and what it changed."""
    page.extra["stale"] = newest
    if (base := read_count(page.base)) and base < newest:
        page.extra["their_changes"] = _merge_with(page, base, newest).their_changes
