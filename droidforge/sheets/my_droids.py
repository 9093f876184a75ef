"""The "My droids" page and its buttons."""

from contextlib import suppress
from typing import Any

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.core.paginator import Paginator
from django.db import IntegrityError
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from droidforge.accounts.keys import hashed, new_key
from droidforge.accounts.recovery import link_is_new, recovery_url
from droidforge.accounts.visitors import browser_token, owner_of
from droidforge.sheets import keeping, sharing
from droidforge.sheets.erasing import erase_droids, titles_on_record
from droidforge.sheets.listing import ORDERS, Search, entries_of, folded, glances
from droidforge.sheets.lookup import editable_revision
from droidforge.sheets.models import Droid
from rules.fields import MAX_NAME
from rules.validation import MalformedError

PAGE_SIZE = 24
NOT_THE_OWNER = "Only a droid’s owner can delete it or bring it back. With its edit link, you can only leave it."
# What makes one view of the list. Each button's address carries them, so that it can come back to that view.
VIEW_KEYS = ("q", "tag", "game", "sort", "deleted", "page")


@require_safe
def my_droids(request: HttpRequest) -> HttpResponse:
    return render(request, "sheets/my_droids.html", _context(request))


@require_POST
def tag(request: HttpRequest, droid_id: str) -> HttpResponse:
    _, owner = editable_revision(request, droid_id)
    typed = request.POST.get("tags", "")
    try:
        keeping.set_tags(droid_id, owner, keeping.read_tags(typed))
    except MalformedError as error:
        refused = {"id": droid_id, "typed": typed, "message": str(error)}
        return render(request, "sheets/my_droids.html", _context(request) | {"refused": refused})
    return redirect(f"{_list_address(request)}#droid-{droid_id}")


@require_POST
def duplicate(request: HttpRequest, droid_id: str) -> HttpResponse:
    revision, owner = editable_revision(request, droid_id)
    token = hashed(f"{owner.pk} {droid_id} {request.POST.get('nonce') or new_key()}")
    # The second half of a double click has the same token.
    with suppress(IntegrityError):
        keeping.duplicate(revision, owner, browser_token(request), token)
    messages.success(request, f"You have a copy of {revision.droid.title}.")
    return redirect(_list_address(request))


@require_POST
def delete(request: HttpRequest, droid_id: str) -> HttpResponse:
    _set_deleted(request, droid_id, True)
    return redirect(_list_address(request, undo=droid_id))


@require_POST
def undelete(request: HttpRequest, droid_id: str) -> HttpResponse:
    _set_deleted(request, droid_id, False)
    messages.success(request, "The droid is back, and its links work again.")
    return redirect(_list_address(request))


@require_POST
def leave(request: HttpRequest, droid_id: str) -> HttpResponse:
    if owner := owner_of(request):
        if owner.droids.filter(id=droid_id).exists():
            raise PermissionDenied("That droid is your own. Delete it instead.")
        sharing.leave(droid_id, owner)
    messages.success(request, "That droid is off your list. Its edit link brings it back.")
    return redirect(_list_address(request))


@require_http_methods(["GET", "HEAD", "POST"])
def erase(request: HttpRequest, droid_id: str) -> HttpResponse:
    owner, droids = owner_of(request), Droid.objects.filter(id=droid_id, erased=False)
    # With no droid, this is the repeat of a request that erased it.
    if droid := droids.first():
        if not owner or droid.owner_id != owner.pk:
            raise PermissionDenied(NOT_THE_OWNER)
        if request.method != "POST":
            others = droid.accesses.exclude(owner=owner).exists()
            context = {"droid": droid, "kept": titles_on_record(droids), "others": others}
            return render(request, "sheets/erase.html", context)
        erase_droids(droids.filter(owner=owner))
    messages.success(request, "That droid is deleted for good.")
    return redirect(_list_address(request))


def _set_deleted(request: HttpRequest, droid_id: str, deleted: bool) -> None:
    owner = owner_of(request)
    if not owner or not keeping.set_deleted(droid_id, owner, deleted):
        raise PermissionDenied(NOT_THE_OWNER)


def _view(request: HttpRequest) -> QueryDict:
    view = QueryDict(mutable=True)
    view.update({key: request.GET[key][:MAX_NAME] for key in VIEW_KEYS if request.GET.get(key)})
    return view


def _list_address(request: HttpRequest, **more: str) -> str:
    return reverse("my-droids", query={**_view(request).dict(), **more})


def _context(request: HttpRequest) -> dict[str, Any]:
    owner, view = owner_of(request), _view(request)
    entries = entries_of(owner)
    kept = [entry for entry in entries if not entry.deleted]
    search = Search(
        view.get("q", ""), view.get("tag", ""), view.get("game", ""), view.get("sort", ""), "deleted" in view
    )
    page = Paginator(search.among(entries), PAGE_SIZE).get_page(view.get("page"))
    shown = glances(page)
    tags = {folded(name): name for entry in kept for name in entry.tags}
    if search.tag:
        tags[folded(search.tag)] = search.tag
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
