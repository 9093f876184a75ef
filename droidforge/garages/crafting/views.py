"""The page that edits a garage's crafter, and the one that starts a garage from a droid's."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from droidforge.accounts.keys import new_key
from droidforge.garages.crafting import crafters
from droidforge.garages.crafting.forms import CrafterForm, StartForm
from droidforge.garages.permissions import garage_of, own_garage
from droidforge.sheets.lookup import editable_revision
from rules.play.forms import RefusedError


@never_cache
def edit(request: HttpRequest, garage_id: str) -> HttpResponse:
    garage = own_garage(request, garage_id)
    if garage.system.crafting is None:
        raise Http404
    figures = garage.system.crafting.figures(garage.crafter, crafters.homebrew_of(garage))
    form = CrafterForm(request.POST if request.method == "POST" else None, figures)
    if form.is_valid():
        crafters.change_crafter(garage, form.changes)
        messages.success(request, "The crafter is saved. Attempts that are already rolled keep the old figures.")
        return redirect(garage)
    return render(request, "garages/crafting/edit.html", {"form": form, "garage": garage})


@never_cache
def start(request: HttpRequest, droid_id: str) -> HttpResponse:
    revision, owner = editable_revision(request, droid_id)
    crafting = revision.droid.system.crafting
    if crafting is None:
        raise Http404
    form = StartForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        sent = form.cleaned_data
        try:
            made = crafters.start_garage(owner, droid_id, sent["name"], sent["funds"] or 0, sent["token"] or new_key())
        except RefusedError as error:
            form.add_error(None, error.message)
        else:
            return redirect(made)
    homebrew = revision.document.house_rules.homebrew.model_dump(mode="json")
    context = {
        "form": form,
        "droid": revision.droid,
        "crafter": crafting.describe(crafting.start_from(revision.document).figures, [homebrew]),
        "moves_in": revision.droid.owner_id == owner.pk and garage_of(droid_id) is None,
    }
    return render(request, "garages/crafting/start.html", context)
