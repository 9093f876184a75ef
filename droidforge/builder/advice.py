"""Budget advice: what to give up when a design is over its budget, and what is to be had when it is under."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cache
from itertools import islice
from operator import ge
from typing import Any, NamedTuple

from droidforge.builder.form.offers import Offer, Prices
from rules.fields import MAX_NUMBER, MAX_ROWS
from rules.result import Problem, Result, unnumbered
from rules.schema.edits import Edit, part_at
from rules.solver.space import SearchOption
from rules.terms.checks import Terms, check

MOST_LISTED = 5
MOST_FREE = 10
# A list gives up after this many candidates have proved illegal, as all may when much is banned.
MOST_REFUSED = 20
# Returns the messages of the problems that a change would bring, or None if it is not legal.
Judge = Callable[[Offer], tuple[str, ...] | None]


@dataclass(frozen=True)
class Advisor:
    """The changes, legal or not, that a game's advice chooses among. Of those in one `group`, a list shows the best.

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
    # Given a listed candidate, its edits and the rulebook: the warnings that `problems` leaves out.
    warnings: Callable[[Any, tuple[Edit, ...], Any], Iterable[Problem]] = lambda candidate, edits, book: ()


class LastResort(Offer):
    """A cut that makes it another droid, as grounding a flyer does. These are listed after the others."""


@dataclass(frozen=True, eq=False)
class RatedOffer(Offer):
    """A purchase that can be compared with others of its `line`, as one armor can with another."""

    line: str = ""
    # What it gives. More of each is better.
    worth: tuple[int, ...] = ()


class Suggestion(NamedTuple):
    label: str
    change: int
    # Whether it alone brings the design within its budget.
    enough: bool
    edits: tuple[Edit, ...]
    # The problems that it would bring.
    warnings: tuple[str, ...]


class Advice(NamedTuple):
    over: bool
    priced: tuple[Suggestion, ...]
    free: tuple[Suggestion, ...] = ()
    spare: str = ""


def advise(advisor: Advisor, prices: Prices, result: Result, terms: Terms) -> Advice | None:
    """Return the best cuts if the design is over its budget, the best purchases if not, and None with no budget."""
    if terms.budget is None:
        return None
    document, book, left = prices.document, prices.system.book, terms.budget - result.cost
    judge = cache(_make_judge(advisor, prices, result, terms, may_reword=left < 0))

    def rank(candidate: tuple[int, Offer]) -> tuple[int, int]:
        """Sort the least cut that is enough first, and otherwise the greatest change."""
        change = candidate[0]
        return (0, -change) if change <= left < 0 else (1, -abs(change))

    def is_beaten(change: int, offer: Offer) -> bool:
        """Say whether a legal offer gives as much for less, or more for as much."""
        return isinstance(offer, RatedOffer) and any(
            isinstance(other, RatedOffer)
            and other.line == offer.line
            and 0 <= by <= change
            and all(map(ge, other.worth, offer.worth))
            and (by, other.worth) != (change, offer.worth)
            and judge(other) is not None
            for by, other in priced
        )

    def best(candidates: list[tuple[int, Offer]], most: int, *, grouped: bool = True) -> tuple[Suggestion, ...]:
        chosen = islice(_worth_listing(sorted(candidates, key=rank), judge, is_beaten, grouped), most)
        return tuple(Suggestion(each.label, by, by <= left < 0, each.edits, warnings) for by, each, warnings in chosen)

    offers = advisor.cuts(document, book, result, -left) if left < 0 else advisor.gains(document, book)
    priced = [(prices.change(offer.edits), offer) for offer in offers]
    if left < 0:
        cuts = [each for each in priced if each[0] < 0]
        mild = best([each for each in cuts if not isinstance(each[1], LastResort)], MOST_LISTED)
        drastic = best([each for each in cuts if isinstance(each[1], LastResort)], max(MOST_LISTED - len(mild), 1))
        return Advice(True, (*mild[: MOST_LISTED - len(drastic)], *drastic))
    affordable = best([each for each in priced if 0 < each[0] <= left], MOST_LISTED)
    free = best([each for each in priced if each[0] == 0], MOST_FREE, grouped=False)
    return Advice(False, affordable, free, advisor.spare(result))


def offer_of(option: SearchOption, group: str, kind: type[Offer] = Offer) -> Offer:
    """Return one of the solver's options as an Offer in this group."""
    return kind(option.label, option.edits, group=group)


def with_rating(offer: Offer, line: str, *worth: int) -> RatedOffer:
    """Return the offer with the figures by which it is compared with others of its `line`."""
    return RatedOffer(offer.label, offer.edits, group=offer.group, line=line, worth=worth)


def removals(result: Result, *lists: str, over: int = 0) -> Iterator[Offer]:
    """Yield offers to remove the costliest rows of these lists of the design, and the cheapest that save `over`."""
    paid: Counter[str] = Counter()
    labels: dict[str, str] = {}
    for line in result.ledger:
        if line.adds_to == "cost" and line.field.rpartition(".")[0] in lists:
            paid[line.field] += line.amount
            labels.setdefault(line.field, line.label)
    fields = [field for field, _ in paid.most_common()]
    enough = [field for field in fields if paid[field] >= over > 0]
    for field in dict.fromkeys([*fields[: MOST_LISTED + 1], *enough[-MOST_LISTED - 1 :]]):
        yield Offer(f"Remove {labels[field]}", (Edit("remove", f"design.{field}"),), group=field)


def _worth_listing(
    ranked: list[tuple[int, Offer]], judge: Judge, is_beaten: Callable[[int, Offer], bool], grouped: bool
) -> Iterator[tuple[int, Offer, tuple[str, ...]]]:
    """Yield the best legal offer of each group, with its change in cost and its warnings."""
    groups, refused = set(), 0
    for change, offer in ranked:
        if (grouped and offer.group in groups) or is_beaten(change, offer):
            continue
        if (warnings := judge(offer)) is not None:
            groups.add(offer.group)
            yield change, offer, warnings
        elif (refused := refused + 1) == MOST_REFUSED:
            return


def _make_judge(advisor: Advisor, prices: Prices, result: Result, terms: Terms, *, may_reword: bool) -> Judge:
    """Return a function that gives an offer's warnings, or None if the offer would bring a new error.

    With `may_reword`, an error that stays counts as the same one though its figures change: a droid that is too heavy
    may shed gear, but may not take more.
    """
    book, bounds = prices.system.book, replace(terms, budget=None, house_rules=None)

    def problems(document: Any) -> list[Problem]:
        beyond = check(document, result, bounds) if terms.limits or terms.bans else ()
        return [*advisor.problems(document, book), *beyond]

    def errors(found: list[Problem]) -> Counter[tuple[str, str]]:
        return Counter(
            (unnumbered(problem.key), "" if may_reword else problem.message)
            for problem in found
            if problem.severity == "error"
        )

    def judge(offer: Offer) -> tuple[str, ...] | None:
        candidate = prices.candidate(offer.edits)
        if not all(_within_limits(candidate, edit) for edit in offer.edits):
            return None
        if not errors(found := problems(candidate)) <= present_errors:
            return None
        found += advisor.warnings(candidate, offer.edits, book)
        new = (each.message for each in found if each.severity != "note" and each.message not in said)
        return tuple(dict.fromkeys(new))

    present = problems(prices.document)
    present_errors, said = errors(present), {problem.message for problem in (*present, *result.problems)}
    return judge


def _within_limits(candidate: Any, edit: Edit) -> bool:
    """Say whether the list or number that an edit raised is still small enough for a Document."""
    if edit.op == "append":
        return len(part_at(candidate, edit.path)) <= MAX_ROWS
    return edit.op != "add" or part_at(candidate, edit.path) <= MAX_NUMBER
