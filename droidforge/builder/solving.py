"""The builder's dialog that asks the solver. Both views start from the settled design, and store nothing."""

from collections import defaultdict
from dataclasses import replace
from decimal import Decimal
from typing import Any, NamedTuple

from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.template.loader import render_to_string
from django.views.decorators.http import require_POST

from droidforge.builder.offers import button_value
from droidforge.builder.page import Page
from droidforge.builder.typed import NotANumberError, read_number
from droidforge.builder.views import posted_page
from droidforge.sheets.diff import diff
from rules.bans import ban_names, bannable
from rules.edits import Edit
from rules.fields import MAX_AMOUNT
from rules.result import Result
from rules.solver.answers import Answer, Design, solve
from rules.solver.games import has_solver, solvable
from rules.solver.space import Goal, Wishes, figure_at
from rules.solver.wishes import read_wishes
from rules.wording import amount, number

MINIMUMS = 4
CHANGES_SHOWN = 8


class UnreadableError(Exception):
    """Its text is a sentence for the user."""


class Bar(NamedTuple):
    cost: str
    figure: str
    percent: int
    # How far it is past the budget, if it is.
    over: str


@require_POST
def question(request: HttpRequest, slug: str) -> HttpResponse:
    """Goals and locks depend on the design, so the form is drawn each time that it opens, with its last values."""
    page, post = _page(request, slug), request.POST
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
    context = {
        "system": system,
        "game": game,
        "campaign": page.campaign,
        "jobs": jobs,
        "groups": list(groups.items()),
        "maximise": maximise,
        "other_goal": "" if maximise in dict(jobs) else maximise,
        "spend": post.get("spend") or ("" if budget is None else number(budget)),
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
    page = _page(request, slug)
    system, document = page.system, page.form.value
    goals = solvable(system).goals(document, system.book)
    try:
        wishes = _wishes(page, request.POST, goals)
    except UnreadableError as error:
        return HttpResponse(render_to_string("builder/solver/answer.html", {"fault": str(error)}))
    # A solo builder's Terms are its own budget, which the dialog's takes the place of.
    found = solve(document, wishes, page.terms) if page.campaign else solve(document, wishes)
    before = system.evaluate(document)
    context = {
        "system": system,
        "answer": found,
        "is_capped": wishes.budget not in (None, found.budget),
        "cards": [
            _card(page, before, design, {path: goals[path] for path in wishes.asked}) for design in found.designs
        ],
        "goal": goals.get(wishes.maximise or ""),
        "bars": _bars(found, goals[wishes.maximise], system.currency) if wishes.maximise else [],
    }
    return HttpResponse(render_to_string("builder/solver/answer.html", context))


def _page(request: HttpRequest, slug: str) -> Page:
    page = posted_page(request, slug)
    if not has_solver(page.system):
        raise Http404
    return page


def _wishes(page: Page, post: QueryDict, goals: dict[str, Goal]) -> Wishes:
    system, document = page.system, page.form.value
    locks, bans = solvable(system).locks(document, system.book), set(solvable(system).avoidable(system.book))
    maximise, paths = post.get("maximise") or None, post.getlist("minimum")[:MINIMUMS]
    is_known = all(path in goals for path in (maximise, *paths) if path) and bans.issuperset(post.getlist("avoid"))
    if not (is_known and all(name in locks for name in post.getlist("keep"))):
        raise UnreadableError("These choices no longer fit the design. Close this, and open it again.")
    at_least: dict[str, float] = {}
    for path, text in zip(paths, post.getlist("least"), strict=False):
        if path:
            least = _number(text, f"The minimum for {goals[path].name}", -MAX_AMOUNT)
            at_least[path] = max(least, at_least.get(path, least))
        elif text.strip():
            raise UnreadableError(f"Choose the figure that must be at least {text.strip()[:20]}.")
    spend = post.get("spend", "").strip()
    asked = {
        "budget": _number(spend, "The budget", 0) if spend else None,
        "maximise": maximise,
        "at_least": at_least,
        "avoid": list(set(post.getlist("avoid"))),
        "playable": "playable" in post,
        "allow_cautions": "allow_cautions" in post,
    }
    wishes = read_wishes(document.model_copy(update={"budget": None}), asked)
    return replace(wishes, keep=tuple(dict.fromkeys(path for name in post.getlist("keep") for path in locks[name])))


def _number(text: str, name: str, least: int) -> float:
    try:
        value = read_number(text, whole=True)
    except NotANumberError as error:
        raise UnreadableError(f"{name} must be a whole number{f': {error}' if str(error) else ''}.") from None
    if not least <= value <= MAX_AMOUNT:
        raise UnreadableError(f"{name} must be from {number(least)} to {MAX_AMOUNT:,}.")
    return value


def _card(page: Page, before: Result, design: Design, goals: dict[str, Goal]) -> dict[str, Any]:
    changes = diff((page.form.value, before), (design.document, design.result)).choices
    figures = [
        (goal.name, *(_shown(goal, result, path) for result in (before, design.result))) for path, goal in goals.items()
    ]
    return {
        "design": design,
        "figures": figures,
        "change_lists": [changes[:CHANGES_SHOWN], changes[CHANGES_SHOWN:]],
        "button": button_value([Edit("set", "design", design.document.as_json()["design"])]) if changes else "",
    }


def _shown(goal: Goal, result: Result, path: str) -> str:
    figure = figure_at(result.totals, path)
    return "none" if figure is None else goal.shown(figure)


def _bars(answer: Answer, goal: Goal, currency: str) -> list[Bar]:
    figures = [step.figure for step in answer.chart]
    # The bars start at zero, or just below the lowest figure if that is not above it.
    low, high = min([Decimal(0), *(figure - 1 for figure in figures)]), max(figures, default=Decimal(0))
    return [
        Bar(
            amount(cost, currency),
            goal.shown(figure),
            round(100 * (figure - low) / (high - low)),
            amount(cost - answer.budget, currency) if answer.budget is not None and cost > answer.budget else "",
        )
        for cost, figure in answer.chart
    ]
