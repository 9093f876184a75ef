from contextlib import suppress
from typing import Any

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.core.paginator import Paginator
from django.db import IntegrityError
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from droidforge.accounts.keys import hashed, new_key
from droidforge.accounts.recovery import link_is_new, recovery_url
from droidforge.accounts.visitors import browser_token, owner_of
from droidforge.library import changes
from droidforge.library.search import ORDERS, Search, fold_text, listed_droids, previews_of
from droidforge.sheets import sharing
from droidforge.sheets.lookup import editable_revision
from rules.fields import MAX_NAME
from rules.schema.validation import MalformedError

PAGE_SIZE = 24
NOT_THE_OWNER = "Only a droid’s owner can delete it or bring it back. With its edit link, you can only leave it."
# What makes one view of the list. Each button's address carries them, so that it can come back to that view.
VIEW_KEYS = ("q", "tag", "game", "sort", "deleted", "page")


@require_safe
def my_droids(request: HttpRequest) -> HttpResponse:
    return render(request, "library/my_droids.html", _context(request))


@require_POST
def tag(request: HttpRequest, droid_id: str) -> HttpResponse:
    """Replace the visitor's tags on a droid with the posted ones."""
    _, owner = editable_revision(request, droid_id)
    typed = request.POST.get("tags", "")
    try:
        changes.set_tags(droid_id, owner, changes.read_tags(typed))
    except MalformedError as error:
        refused = {"id": droid_id, "typed": typed, "message": str(error)}
        return render(request, "library/my_droids.html", _context(request) | {"refused": refused})
    return redirect(f"{list_address(request)}#droid-{droid_id}")


@require_POST
def duplicate(request: HttpRequest, droid_id: str) -> HttpResponse:
    revision, owner = editable_revision(request, droid_id)
    token = hashed(f"{owner.pk} {droid_id} {request.POST.get('nonce') or new_key()}")
    # The second half of a double click has the same token.
    with suppress(IntegrityError):
        changes.duplicate(revision, owner, browser_token(request), token)
    messages.success(request, f"You have a copy of {revision.droid.title}.")
    return redirect(list_address(request))


@require_POST
def delete(request: HttpRequest, droid_id: str) -> HttpResponse:
    _set_deleted(request, droid_id, True)
    return redirect(list_address(request, undo=droid_id))


@require_POST
def undelete(request: HttpRequest, droid_id: str) -> HttpResponse:
    _set_deleted(request, droid_id, False)
    messages.success(request, "The droid is back, and its links work again.")
    return redirect(list_address(request))


@require_POST
def leave(request: HttpRequest, droid_id: str) -> HttpResponse:
    """Take a droid that someone else owns off the visitor's list."""
    if owner := owner_of(request):
        if owner.droids.filter(id=droid_id).exists():
            raise PermissionDenied("That droid is your own. Delete it instead.")
        sharing.leave(droid_id, owner)
    messages.success(request, "That droid is off your list. Its edit link brings it back.")
    return redirect(list_address(request))


def _set_deleted(request: HttpRequest, droid_id: str, deleted: bool) -> None:
    owner = owner_of(request)
    if not owner or not changes.set_deleted(droid_id, owner, deleted):
        raise PermissionDenied(NOT_THE_OWNER)


def _view(request: HttpRequest) -> QueryDict:
    """Return the search, order and page that the request's address asks for."""
    view = QueryDict(mutable=True)
    view.update({key: request.GET[key][:MAX_NAME] for key in VIEW_KEYS if request.GET.get(key)})
    return view


def list_address(request: HttpRequest, **more: str) -> str:
    """Return the address of My droids, with the request's search, order and page."""
    return reverse("my-droids", query={**_view(request).dict(), **more})


def _context(request: HttpRequest) -> dict[str, Any]:
    """Return the template context for My droids."""
    owner, view = owner_of(request), _view(request)
    entries = listed_droids(owner)
    kept = [entry for entry in entries if not entry.deleted]
    search = Search(
        view.get("q", ""), view.get("tag", ""), view.get("game", ""), view.get("sort", ""), "deleted" in view
    )
    page = Paginator(search.among(entries), PAGE_SIZE).get_page(view.get("page"))
    shown = previews_of(page)
    tags = {fold_text(name): name for entry in kept for name in entry.tags}
    if search.tag:
        tags[fold_text(search.tag)] = search.tag
    return {
        "view": view,
        "search": search,
        "page": page,
        "droids": [(entry, shown[entry.id]) for entry in page if entry.id in shown],
        "kept_count": len(kept),
        "deleted_count": len(entries) - len(kept),
        "just_deleted": next((each for each in entries if each.deleted and each.id == request.GET.get("undo")), None),
        "tags": [tags[key] for key in sorted(tags)],
        "orders": ORDERS,
        "nonce": new_key(),
        "visitor": owner,
        "recovery_url": recovery_url(request, owner),
        "link_is_new": link_is_new(owner),
    }
