"""The builder's dialog that asks the solver. Both views start from the settled design, and store nothing."""

from collections import defaultdict
from dataclasses import replace
from decimal import Decimal
from typing import Any, NamedTuple

from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.template.loader import render_to_string
from django.views.decorators.http import require_POST

from droidforge.builder.form.offers import button_value
from droidforge.builder.page import Page
from droidforge.builder.views.pages import posted_page
from droidforge.sheets.diff import diff
from rules.fields import MAX_AMOUNT
from rules.result import Result
from rules.schema.edits import Edit, edited
from rules.solver.answers import Answer, SolvedDesign, solve
from rules.solver.space import Goal, Wishes, figure_at
from rules.solver.wishes import read_wishes, solvable
from rules.terms.bans import ban_names, bannable
from rules.typed_numbers import NotANumberError, read_number
from rules.wording import amount, number

MINIMUMS = 4
CHANGES_SHOWN = 8


class UnreadableError(Exception):
    """Its text is a sentence for the user."""


class CostBar(NamedTuple):
    cost: str
    figure: str
    percent: int
    # How far it is past the budget, if it is.
    over: str


@require_POST
def question(request: HttpRequest, slug: str) -> HttpResponse:
    """Render the dialog's form, with its last values and with the goals and locks of the present design."""
    page, post = _solver_page(request, slug), request.POST
    system, document, game = page.system, page.form.value, solvable(page.system)
    goals = game.goals(document, system.book)
    groups: dict[str, list[tuple[str, str]]] = defaultdict(list)
    for path, goal in goals.items():
        if goal.group:
            groups[goal.group].append((path, goal.name))
    offered = {*game.avoidable(system.book)} - ban_names(system, tuple(page.terms.bans)).keys()
    bans = {title: [each for each in names.items() if each[0] in offered] for title, names in bannable(system).items()}
    jobs = [(path, f"{goal.job} ({goal.name})") for path, goal in goals.items() if goal.job]
    typed = list(zip(post.getlist("minimum"), post.getlist("least"), strict=False))[:MINIMUMS]
    budget, maximise = page.terms.budget, post.get("maximise", jobs[0][0])
    own_budget = "" if budget is None else number(budget)
    context = {
        "system": system,
        "game": game,
        "campaign": page.campaign,
        "jobs": jobs,
        "groups": list(groups.items()),
        "maximise": maximise,
        "other_goal": "" if maximise in dict(jobs) else maximise,
        "own_budget": own_budget,
        # What was typed here lasts only until the design's own budget changes.
        "spend": post.get("spend", "") if post.get("own_budget") == own_budget else own_budget,
        "minimums": [*typed, *[("", "")] * (MINIMUMS - len(typed))],
        "locks": list(game.locks(document, system.book)),
        "bans": [(title, names) for title, names in bans.items() if names],
        "kept": post.getlist("keep"),
        "avoided": post.getlist("avoid"),
        "playable": "playable" in post or "maximise" not in post,
        "allow_cautions": "allow_cautions" in post,
    }
    return HttpResponse(render_to_string("builder/solver/question.html", context))


@require_POST
def answer(request: HttpRequest, slug: str) -> HttpResponse:
    """Run the solver on what the dialog asks, and render the designs that it finds."""
    page = _solver_page(request, slug)
    system, document = page.system, page.form.value
    goals = solvable(system).goals(document, system.book)
    try:
        wishes = _read_dialog(page, request.POST, goals)
    except UnreadableError as error:
        return HttpResponse(render_to_string("builder/solver/answer.html", {"fault": str(error)}))
    # A solo builder's Terms are its own budget, which the dialog's takes the place of.
    found = solve(document, wishes, page.terms) if page.campaign else solve(document, wishes)
    before = system.evaluate(document)
    asked = {path: goals[path] for path in wishes.asked}
    context = {
        "system": system,
        "answer": found,
        "is_capped": wishes.budget not in (None, found.budget),
        "cards": [_card(page, before, design, asked, found.budget) for design in found.designs],
        "goal": goals.get(wishes.maximise or ""),
        "bars": _bars(found, goals[wishes.maximise], system.currency) if wishes.maximise else [],
    }
    return HttpResponse(render_to_string("builder/solver/answer.html", context))


def _solver_page(request: HttpRequest, slug: str) -> Page:
    page = posted_page(request, slug)
    if not page.system.solver:
        raise Http404
    return page


def _read_dialog(page: Page, post: QueryDict, goals: dict[str, Goal]) -> Wishes:
    """Return the posted dialog as the solver's Wishes, or raise UnreadableError."""
    system, document = page.system, page.form.value
    locks, bans = solvable(system).locks(document, system.book), set(solvable(system).avoidable(system.book))
    maximise, paths = post.get("maximise") or None, post.getlist("minimum")[:MINIMUMS]
    is_known = all(path in goals for path in (maximise, *paths) if path) and bans.issuperset(post.getlist("avoid"))
    if not (is_known and all(name in locks for name in post.getlist("keep"))):
        raise UnreadableError("These choices no longer fit the design. Close this, and open it again.")
    at_least: dict[str, float] = {}
    for path, text in zip(paths, post.getlist("least"), strict=False):
        if path:
            least = _read_whole(text, f"The minimum for {goals[path].name}", -MAX_AMOUNT)
            at_least[path] = max(least, at_least.get(path, least))
        elif text.strip():
            raise UnreadableError(f"Choose the figure that must be at least {text.strip()[:20]}.")
    spend = post.get("spend", "").strip()
    asked = {
        "budget": _read_whole(spend, "The budget", 0) if spend else None,
        "maximise": maximise,
        "at_least": at_least,
        "avoid": sorted(set(post.getlist("avoid"))),
        "playable": "playable" in post,
        "allow_cautions": "allow_cautions" in post,
    }
    wishes = read_wishes(document.model_copy(update={"budget": None}), asked)
    return replace(wishes, keep=tuple(dict.fromkeys(path for name in post.getlist("keep") for path in locks[name])))


def _read_whole(text: str, name: str, least: int) -> float:
    """Read a typed whole number, or raise an UnreadableError that starts with `name`."""
    try:
        value = read_number(text, whole=True)
    except NotANumberError as error:
        raise UnreadableError(f"{name} must be a whole number{f': {error}' if str(error) else ''}.") from None
    if not least <= value <= MAX_AMOUNT:
        raise UnreadableError(f"{name} must be from {number(least)} to {MAX_AMOUNT:,}.")
    return value


def _card(
    page: Page, before: Result, design: SolvedDesign, goals: dict[str, Goal], spend: int | None
) -> dict[str, Any]:
    """Return what the dialog shows of one design: its figures, its changes, and the button that applies it."""
    old, edits = (page.form.value, before), [Edit("set", "design", design.document.as_json()["design"])]
    changes, budget = diff(old, (design.document, design.result)).choices, design.document.budget
    if page.form.value.stock:
        edits.append(Edit("set", "stock", None))
    if not page.campaign and budget is not None and design.result.cost > budget:
        # The user asked to spend more than their budget, so the answer brings the new one, and says so first.
        edits.append(Edit("set", "budget", spend))
        changes = [*diff(old, (edited(page.form.value, edits[-1:]), before)).choices, *changes]
    figures = []
    for path, goal in goals.items():
        found = (figure_at(result.totals, path) for result in (before, design.result))
        figures.append((goal.name, *("none" if figure is None else goal.shown(figure) for figure in found)))
    return {
        "design": design,
        "figures": figures,
        "change_lists": [changes[:CHANGES_SHOWN], changes[CHANGES_SHOWN:]],
        "button": button_value(edits) if changes else "",
    }


def _bars(answer: Answer, goal: Goal, currency: str) -> list[CostBar]:
    """Return the bars of the chart that shows the goal's figure at each cost."""
    figures = [step.figure for step in answer.chart]
    # The bars start at zero, or just below the lowest figure if that is not above it.
    low, high = min([Decimal(0), *(figure - 1 for figure in figures)]), max(figures, default=Decimal(0))
    return [
        CostBar(
            amount(cost, currency),
            goal.shown(figure),
            round(100 * (figure - low) / (high - low)),
            amount(cost - answer.budget, currency) if answer.budget is not None and cost > answer.budget else "",
        )
        for cost, figure in answer.chart
    ]
