"""Opening and replacing a droid's edit link."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from droidforge.accounts.visitors import browser_token, ensure_owner
from droidforge.sheets import sharing
from droidforge.sheets.lookup import editable_revision, find_revision
from droidforge.sheets.views import SHOW_LINKS


def open_link(request: HttpRequest, droid_id: str) -> HttpResponse:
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
