"""A droid that was bought ready-made: its price and then its changes, in place of its parts. No engine knows of it."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any, get_args

from rules.document import Document, DocumentT
from rules.kept import kept_of
from rules.refit import Engine, Stages, refit
from rules.result import Line, Problem, Result, keyed, total, unnumbered
from rules.schema.edits import Edit, edited
from rules.wording import counted, number

# The cost alone. What is spent in play has an account of its own, and is not counted twice.
ACCOUNTS = ("cost",)


def marked_as_bought(document: DocumentT, play_log: str = "") -> DocumentT:
    """Return the Document with its present design stored as the one that was bought ready-made.

    That copy has an empty play log. A stock model and price that are already set are kept.
    """
    design = edited(document, [Edit("set", play_log, ())] if play_log else []).design
    declared = type(document).model_fields["stock"].annotation
    stock = document.stock or get_args(declared)[0](design=design)
    return edited(document, [Edit("set", "stock", stock), Edit("set", "stock.design", design)])


def stock_cost(document: Document, parts_cost: Callable[[Any], int]) -> int:
    """Return the Document's cost, given the function that prices a design by its parts."""
    stock = document.stock
    if stock is None or stock.price is None:
        return parts_cost(document)
    kept = document.model_copy(update={"design": kept_of(stock.design, document.design)})
    return stock.price + max(parts_cost(document) - parts_cost(kept), 0)


def stock_result(document: Document, engine: Engine) -> Result:
    """Evaluate a Document, allowing for a droid that was bought ready-made.

    Such a droid costs its stock price, if it has one, plus later additions. The problems that it came with are made
    milder.
    """
    if document.stock is None:
        return engine(document)
    stages, price = Stages.of(document.as_bought(), document, engine), document.stock.price
    result = replace(
        stages.new,
        problems=tuple(_excused(stages.new.problems, stages.old.problems)),
        # Choices that its maker left open do not make it incomplete.
        choices_left=tuple(each for each in stages.new.choices_left if each not in stages.old.choices_left),
    )
    if price is None:
        note = Problem("stock:no-price", "note", "stock.price", "It has no stock price, so it costs its parts.")
        return replace(result, problems=(*result.problems, *keyed([note])))
    formula = f"As typed. Its parts as bought would cost {number(stages.old.cost)}"
    bought = Line("stock", "Stock", "Stock price", formula, price, "stock.price", "", origin="typed")
    removed = (replace(line, field="") for line in stages.removed(ACCOUNTS))
    bill = keyed([bought, *stages.added(ACCOUNTS), *removed])
    others = (line for line in result.ledger if line.adds_to not in ACCOUNTS)
    return replace(result, totals=result.totals | {"cost": total(bill)}, ledger=(*bill, *others))


def resale_value(before: Document, after: Document, engine: Engine) -> int:
    """Return the worth of what a refit takes out, on which a selling rate is reckoned.

    Parts that came with a stock droid are worth their share of its price, if that is less than their listed prices.
    Otherwise a cheap droid with one dear part could be broken up for a fortune.
    """
    removed = refit(before, after, engine, None).removed_value
    if before.stock is None or before.stock.price is None:
        return removed
    bought = before.as_bought()
    listed = engine(bought).cost
    if listed <= before.stock.price:
        return removed
    gone_before, gone_after = (refit(bought, each, engine, None).removed_value for each in (before, after))
    came_with_it = min(max(gone_after - gone_before, 0), removed)
    return removed - came_with_it + came_with_it * before.stock.price // listed


def stock_notes(document: Document, engine: Engine) -> Iterator[Problem]:
    """Yield the notes that tell a GM what the player says came with the droid, and which rules that breaks."""
    if document.stock is None:
        return
    bought = engine(document.as_bought())
    model = f" as {document.stock.model}" if document.stock.model else ""
    # No prices: a GM's repricing must not make this a new flag.
    parts = "; ".join(line.label for line in bought.ledger if line.adds_to in ACCOUNTS) or "nothing priced"
    yield Problem("stock:design", "note", "stock", f"Typed by hand: bought ready-made{model}, with {parts}.")
    if faults := [problem.message for problem in bought.problems if problem.severity != "note"]:
        message = f"As bought, it has {counted(len(faults), 'problem')} that a built droid may not: {' '.join(faults)}"
        yield Problem("stock:problems", "note", "stock", message)


def _excused(problems: tuple[Problem, ...], as_bought: tuple[Problem, ...]) -> Iterator[Problem]:
    """Yield the problems, with those that the droid was bought with made milder: its maker is not held to our rules.

    One that is just as it was becomes a note. One whose figures have moved since is a warning, for a GM to judge.
    """
    faults = [problem for problem in as_bought if problem.severity != "note"]
    unchanged = Counter((unnumbered(problem.key), problem.message) for problem in faults)
    now = Counter((unnumbered(problem.key), problem.message) for problem in problems)
    moved = Counter(key for key, _ in (unchanged - now).elements())
    for problem in problems:
        key = unnumbered(problem.key)
        if unchanged[key, problem.message]:
            unchanged[key, problem.message] -= 1
            yield replace(problem, severity="note", message=f"As bought, so allowed: {problem.message}", fix=None)
        elif moved[key] and problem.severity == "error":
            moved[key] -= 1
            yield replace(problem, severity="warning", message=f"As bought, but changed since: {problem.message}")
        else:
            yield problem
