"""Budget advice: what to give up when a design is over its budget, and what is to be had when it is under."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import islice
from typing import Any, NamedTuple

from droidforge.builder.offers import Offer, Prices
from rules.edits import Edit, part_at
from rules.fields import MAX_NUMBER, MAX_ROWS
from rules.result import Problem, Result
from rules.terms import Terms, check

MOST_LISTED = 5
MOST_FREE = 10
# A list gives up after this many candidates have proved illegal, as all may when much is banned.
MOST_REFUSED = 20


@dataclass(frozen=True)
class Advisor:
    """A game's candidates, legal or not. Of those in one `group`, a list shows only the best.

    Candidates get no Result of their own, so a game with an Advisor works its Limits out from the Document.
    """

    # Given the Document, the rulebook, the Result and how far over the budget it is.
    cuts: Callable[[Any, Any, Result, int], Iterable[Offer]]
    # Given the Document and the rulebook.
    gains: Callable[[Any, Any], Iterable[Offer]]
    # The engine's own problems, without the rest of a Result.
    problems: Callable[[Any, Any], Iterable[Problem]]
    # A sentence on what is paid for and unused, if anything is.
    spare: Callable[[Result], str] = lambda result: ""


class Suggestion(NamedTuple):
    label: str
    button: str
    change: int
    # Whether it alone brings the design within its budget.
    enough: bool
    edits: tuple[Edit, ...] = ()


class Advice(NamedTuple):
    over: bool
    priced: tuple[Suggestion, ...]
    free: tuple[Suggestion, ...] = ()
    spare: str = ""


def advise(advisor: Advisor, prices: Prices, result: Result, terms: Terms) -> Advice | None:
    if terms.budget is None:
        return None
    document, book, left = prices.document, prices.system.book, terms.budget - result.cost
    is_legal = _legality(advisor, prices, result, terms, may_reword=left < 0)

    def best(candidates: list[tuple[int, Offer]], most: int, *, grouped: bool = True) -> tuple[Suggestion, ...]:
        ranked = sorted(candidates, key=lambda candidate: -abs(candidate[0]))
        chosen = islice(_legal_ones(ranked, is_legal, grouped), most)
        return tuple(Suggestion(each.label, each.value, by, by <= left < 0, each.edits) for by, each in chosen)

    offers = advisor.cuts(document, book, result, -left) if left < 0 else advisor.gains(document, book)
    priced = [(prices.change(offer.edits), offer) for offer in offers]
    if left < 0:
        return Advice(True, best([each for each in priced if each[0] < 0], MOST_LISTED))
    affordable = best([each for each in priced if 0 < each[0] <= left], MOST_LISTED)
    free = best([each for each in priced if each[0] == 0], MOST_FREE, grouped=False)
    return Advice(False, affordable, free, advisor.spare(result))


def removals(result: Result, *lists: str) -> Iterator[Offer]:
    """Of the dearest rows in these lists of the design, however long the lists are."""
    paid: Counter[str] = Counter()
    labels: dict[str, str] = {}
    for line in result.ledger:
        if line.adds_to == "cost" and line.field.rpartition(".")[0] in lists:
            paid[line.field] += line.amount
            labels.setdefault(line.field, line.label)
    for field, _ in paid.most_common(MOST_LISTED + 1):
        yield Offer(f"Remove {labels[field]}", (Edit("remove", f"design.{field}"),), group=field)


def _legal_ones(
    ranked: list[tuple[int, Offer]], is_legal: Callable[[Offer], bool], grouped: bool
) -> Iterator[tuple[int, Offer]]:
    groups, refused = set(), 0
    for change, offer in ranked:
        if grouped and offer.group in groups:
            continue
        if is_legal(offer):
            groups.add(offer.group)
            yield change, offer
        elif (refused := refused + 1) == MOST_REFUSED:
            return


def _legality(
    advisor: Advisor, prices: Prices, result: Result, terms: Terms, *, may_reword: bool
) -> Callable[[Offer], bool]:
    """A change is legal if it brings no new error.

    With `may_reword`, an error that stays counts as the same one though its figures change: a droid that is too heavy
    may shed gear, but may not take more.
    """
    bounds = replace(terms, budget=None, house_rules=None)

    def errors(document: Any) -> Counter[tuple[str, str]]:
        beyond = check(document, result, bounds) if terms.limits or terms.bans else ()
        return Counter(
            (problem.key.rpartition("#")[0] or problem.key, "" if may_reword else problem.message)
            for problem in (*advisor.problems(document, prices.system.book), *beyond)
            if problem.severity == "error"
        )

    def is_legal(offer: Offer) -> bool:
        candidate = prices.candidate(offer.edits)
        return all(_within_limits(candidate, edit) for edit in offer.edits) and errors(candidate) <= present

    present = errors(prices.document)
    return is_legal


def _within_limits(candidate: Any, edit: Edit) -> bool:
    if edit.op == "append":
        return len(part_at(candidate, edit.path)) <= MAX_ROWS
    return edit.op != "add" or part_at(candidate, edit.path) <= MAX_NUMBER
