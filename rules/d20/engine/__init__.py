"""The d20 engine: `cost` prices a design, and `evaluate` works out its whole Result."""

from rules.d20.design import Document
from rules.d20.engine.characteristics import points_price, total_points
from rules.d20.engine.equipment import gear_price
from rules.d20.engine.ledger import ACCOUNTS, ledger_lines
from rules.d20.engine.problems import all_problems
from rules.d20.engine.service_log import droid_now
from rules.d20.engine.sketch import sketch
from rules.d20.engine.stat_block import stat_block, summary, tracks
from rules.d20.engine.totals import Figures, meters, totals
from rules.d20.engine.training.choices_left import choices_left
from rules.d20.engine.training.levels import levels_price
from rules.d20.rulebook import Book
from rules.result import Result, keyed, total


def cost(document: Document, book: Book) -> int:
    design = document.design
    return (
        sum([levels_price(slug, count, book) for slug, count in design.levels.items()])
        + book.sizes[design.size].cost
        + points_price(total_points(design, book), book)
        + gear_price(document, book)
    )


def evaluate(document: Document, book: Book) -> Result:
    droid = droid_now(document, book)
    figures, ledger = Figures(droid), keyed(ledger_lines(droid))
    return Result(
        totals={**{account.total: total(ledger, account.total) for account in ACCOUNTS}, **totals(figures)},
        ledger=ledger,
        problems=keyed(all_problems(figures)),
        accounts=ACCOUNTS,
        summary=summary(droid),
        headline=tuple(figures.combat[name] for name in ("defense", "wounds", "speed")),
        stat_block=stat_block(figures),
        sketch=sketch(droid),
        meters=tuple(meters(figures)),
        wound_boxes=figures.combat_totals["wounds"],
        details={"service_log": [f"{entry.label}: {entry.value}" for entry in droid.history]},
        tracks=tracks(figures),
        choices_left=tuple(choices_left(figures)),
        edition=2,
    )
