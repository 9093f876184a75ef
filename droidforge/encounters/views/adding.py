"""The four ways to add units: My droids, the campaign's roster, the generator and plain names."""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from droidforge.campaigns.models import GameRules
from droidforge.encounters import adding
from droidforge.encounters.forms import QUANTITY_PREFIX, ArrivalForm, DroidsForm, GeneratedForm, NamesForm
from droidforge.encounters.models import Sight
from droidforge.encounters.roles import Watcher, runner_of
from droidforge.encounters.steps import Change, take_step
from droidforge.generator.address import in_words
from droidforge.generator.making import generate, order_from
from droidforge.sheets.listing import Search, entries_of
from rules.system import AnySystem
from rules.terms import Terms
from rules.units.forms import RefusedError
from rules.validation import MalformedError

PAGE_SIZE = 48


class Pick(NamedTuple):
    id: str
    title: str
    system: AnySystem
    cost: int
    about: str
    # The quantity that the form opens with.
    suggested: int = 0


@never_cache
def my_droids(request: HttpRequest, encounter_id: str) -> HttpResponse:
    watcher, words = runner_of(request, encounter_id), request.GET.get("q", "")[:100]
    found = Search(words).among(entries_of(watcher.owner))
    found.sort(key=lambda entry: entry.system is not watcher.encounter.system)
    picks = [Pick(entry.id, entry.title, entry.system, entry.cost, ", ".join(entry.tags)) for entry in found]
    return _pick(request, watcher, "my_droids", picks, DroidsForm(request, watcher.encounter), words=words)


@never_cache
def roster(request: HttpRequest, encounter_id: str) -> HttpResponse:
    watcher = runner_of(request, encounter_id)
    here = set(watcher.encounter.combatants.filter(removed=False).values_list("unit", flat=True))
    picks = [
        Pick(
            entry.droid_id,
            entry.droid.title,
            entry.droid.system,
            entry.droid.cost,
            entry.member.name
            + (", here already" if entry.droid_id in here else "" if entry.on_roster else ", off the roster"),
            entry.on_roster and not entry.member.is_gm and entry.droid_id not in here,
        )
        for entry in adding.roster_of(watcher).select_related("droid").order_by("-on_roster", "created")
    ]
    initial = {"in_party": "yes", "themselves": "yes", "sight": Sight.FIGURES}
    return _pick(request, watcher, "roster", picks, DroidsForm(request, watcher.encounter, initial=initial))


def _pick(
    request: HttpRequest, watcher: Watcher, source: str, picks: list[Pick], form: DroidsForm, **context: Any
) -> HttpResponse:
    def work(change: Change) -> str:
        return adding.add_droids(change, form.quantities, form.cleaned_data["themselves"], form.arrival)

    if form.is_valid() and _added(watcher, form, work):
        return redirect(watcher.encounter)
    page = Paginator(picks, PAGE_SIZE).get_page(request.GET.get("page", "")[:9])
    return _show(request, watcher, source, form, page=page, picks=list(_with_quantities(page, form)), **context)


def _with_quantities(picks: Iterable[Pick], form: DroidsForm) -> Iterable[tuple[Pick, str, object]]:
    for pick in picks:
        name = f"{QUANTITY_PREFIX}{pick.id}"
        yield pick, name, form.data.get(name, int(pick.suggested))


@never_cache
def generated(request: HttpRequest, encounter_id: str) -> HttpResponse:
    watcher = runner_of(request, encounter_id)
    encounter = watcher.encounter
    form = GeneratedForm(request, encounter)
    if form.is_valid():
        # A campaign's budget and bans are for its players. Only its house rules bind the opposition.
        rules = GameRules.objects.filter(campaign=encounter.campaign_id, system_slug=encounter.system_slug).first()
        try:
            droids = generate(order_from(form.order), Terms(house_rules=rules.house_rules) if rules else None)
        except MalformedError as error:
            for sentence in in_words(error):
                form.add_error(None, sentence)
        else:
            quantity = form.cleaned_data["quantity"]
            if _added(watcher, form, lambda change: adding.add_generated(change, droids, quantity, form.arrival)):
                return redirect(encounter)
    return _show(request, watcher, "generated", form)


@never_cache
def names(request: HttpRequest, encounter_id: str) -> HttpResponse:
    watcher = runner_of(request, encounter_id)
    form = NamesForm(request, watcher.encounter, initial={"in_party": "yes"})

    def work(change: Change) -> str:
        return adding.add_names(change, form.cleaned_data["names"], form.arrival)

    if form.is_valid() and _added(watcher, form, work):
        return redirect(watcher.encounter)
    return _show(request, watcher, "names", form)


def _added(watcher: Watcher, form: ArrivalForm, work: Callable[[Change], str]) -> bool:
    """A refusal is shown on the form."""
    try:
        take_step(watcher, form.key, work)
    except RefusedError as error:
        form.add_error(None, error.message)
    return not form.errors


def _show(request: HttpRequest, watcher: Watcher, source: str, form: ArrivalForm, **context: Any) -> HttpResponse:
    context |= {"encounter": watcher.encounter, "watcher": watcher, "form": form, "source": source}
    return render(request, f"encounters/add_{source}.html", context)
