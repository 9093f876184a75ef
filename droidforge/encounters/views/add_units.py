"""The views that add units: from My droids, the campaign's roster, the generator and plain names."""

from typing import Any, NamedTuple

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from droidforge.campaigns.models import GameRules
from droidforge.encounters.forms import (
    QUANTITY_PREFIX,
    ArrivalForm,
    DroidsForm,
    GeneratedForm,
    NamesForm,
    QuantitiesForm,
)
from droidforge.encounters.models import Sight
from droidforge.encounters.new_units import add_droids, add_generated, add_names, add_saved_names, roster_of
from droidforge.encounters.roles import Watcher, runner_of
from droidforge.encounters.saved_names import bring_back_name, forget_name, save_names, saved_names_of
from droidforge.encounters.steps import Change
from droidforge.generator.batch_query import error_messages
from droidforge.generator.randomness import generate, order_from
from droidforge.library.search import Search, listed_droids
from rules.play.forms import RefusedError
from rules.schema.validation import MalformedError
from rules.system import AnySystem
from rules.terms.checks import Terms

PAGE_SIZE = 48


class DroidChoice(NamedTuple):
    id: str
    title: str
    system: AnySystem
    cost: int
    about: str
    # The quantity that the form opens with.
    suggested: int = 0


@never_cache
def my_droids(request: HttpRequest, encounter_id: str) -> HttpResponse:
    """Show the form that adds droids from My droids, or add them."""
    watcher, words = runner_of(request, encounter_id), request.GET.get("q", "")[:100]
    found = Search(words).among(listed_droids(watcher.owner))
    found.sort(key=lambda entry: entry.system is not watcher.encounter.system)
    picks = [DroidChoice(entry.id, entry.title, entry.system, entry.cost, ", ".join(entry.tags)) for entry in found]
    return _choose_droids(request, watcher, "my_droids", picks, DroidsForm(request, watcher.encounter), words=words)


@never_cache
def roster(request: HttpRequest, encounter_id: str) -> HttpResponse:
    """Show the form that adds the campaign's droids, or add them."""
    watcher = runner_of(request, encounter_id)
    here = set(watcher.encounter.combatants.filter(removed=False).values_list("unit", flat=True))
    picks = []
    for entry in roster_of(watcher).select_related("droid").order_by("-on_roster", "created"):
        droid, is_here = entry.droid, entry.droid_id in here
        about = entry.member.name + (", already added" if is_here else "" if entry.on_roster else ", off the roster")
        suggested = entry.on_roster and not entry.member.is_gm and not is_here
        picks.append(DroidChoice(droid.id, droid.title, droid.system, droid.cost, about, suggested))
    initial = {"in_party": "yes", "themselves": "yes", "sight": Sight.FIGURES}
    return _choose_droids(request, watcher, "roster", picks, DroidsForm(request, watcher.encounter, initial=initial))


def _choose_droids(
    request: HttpRequest, watcher: Watcher, source: str, picks: list[DroidChoice], form: DroidsForm, **context: Any
) -> HttpResponse:
    """Add the droids that a valid post asks for, or else show a page of `picks` with their quantities."""

    def work(change: Change) -> str:
        return add_droids(change, form.quantities, form.cleaned_data["themselves"], form.arrival)

    if form.submit(watcher, work):
        return redirect(watcher.encounter)
    page = Paginator(picks, PAGE_SIZE).get_page(request.GET.get("page", "")[:9])
    named = ((pick, f"{QUANTITY_PREFIX}{pick.id}") for pick in page)
    with_quantities = [(pick, name, form.data.get(name, int(pick.suggested))) for pick, name in named]
    return _show(request, watcher, source, form, page=page, picks=with_quantities, **context)


@never_cache
def generated(request: HttpRequest, encounter_id: str) -> HttpResponse:
    """Show the form that adds generated droids, or generate and add them."""
    watcher = runner_of(request, encounter_id)
    encounter = watcher.encounter
    form = GeneratedForm(request, encounter)
    if form.is_valid():
        # A campaign's budget and bans are for its players. Only its house rules bind the opposition.
        rules = GameRules.objects.filter(campaign=encounter.campaign_id, system_slug=encounter.system_slug).first()
        try:
            droids = generate(order_from(form.order), Terms(house_rules=rules.house_rules) if rules else None)
        except MalformedError as error:
            for sentence in error_messages(error):
                form.add_error(None, sentence)
        else:
            quantity = form.cleaned_data["quantity"]
            if form.submit(watcher, lambda change: add_generated(change, droids, quantity, form.arrival)):
                return redirect(encounter)
    return _show(request, watcher, "generated", form)


@never_cache
def names(request: HttpRequest, encounter_id: str) -> HttpResponse:
    """Show the form that adds combatants that are only names, or add them."""
    watcher = runner_of(request, encounter_id)
    form = NamesForm(request, watcher.encounter)
    slug = watcher.encounter.system_slug

    def work(change: Change) -> str:
        if form.keeps:
            save_names(watcher.owner, slug, form.cleaned_data["names"], form.profile, form.initiative_inputs)
        return add_names(change, form.plain_names, form.arrival)

    if form.submit(watcher, work):
        return redirect(watcher.encounter)
    has_saved_names = watcher.owner.saved_names.filter(system_slug=slug).exists()
    return _show(request, watcher, "names", form, has_saved_names=has_saved_names)


@never_cache
def saved_names(request: HttpRequest, encounter_id: str) -> HttpResponse:
    """Show the form that adds the names that the visitor has kept, or add them."""
    watcher = runner_of(request, encounter_id)
    form, slug = QuantitiesForm(request, watcher.encounter), watcher.encounter.system_slug
    if form.submit(watcher, lambda change: add_saved_names(change, form.quantities, form.arrival)):
        return redirect(watcher.encounter)
    named = ((row, f"{QUANTITY_PREFIX}{row.id}") for row in saved_names_of(watcher.owner).filter(system_slug=slug))
    picks = [(row, name, form.data.get(name, 0)) for row, name in named]
    forgotten = watcher.owner.saved_names.filter(system_slug=slug, forgotten=True).first()
    return _show(request, watcher, "saved_names", form, picks=picks, forgotten=forgotten)


@require_POST
def forget(request: HttpRequest, encounter_id: str) -> HttpResponse:
    """Forget one of the visitor's saved names, or bring it back."""
    owner = runner_of(request, encounter_id).owner
    try:
        if "bring_back" in request.POST:
            bring_back_name(owner, request.POST.get("bring_back", "").replace("\0", ""))
        else:
            forget_name(owner, request.POST.get("forget", "").replace("\0", ""))
    except RefusedError as error:
        messages.error(request, error.message)
    return redirect("encounter-add-saved-names", encounter_id)


def _show(request: HttpRequest, watcher: Watcher, source: str, form: ArrivalForm, **context: Any) -> HttpResponse:
    context |= {"encounter": watcher.encounter, "watcher": watcher, "form": form, "source": source}
    return render(request, f"encounters/add_{source}.html", context)
