"""The android rules in order: body, items, weapons, programs and performance."""

from collections.abc import Iterator
from dataclasses import replace

from rules.android.design import Document
from rules.android.engine.body import body_line, body_notes, size_of
from rules.android.engine.catalogue import items_price
from rules.android.engine.criticals import matrix_block, matrix_hits
from rules.android.engine.hacking import head_hunt_lines, head_hunt_price, head_hunt_problems
from rules.android.engine.items import carrying_problems, item_lines, item_notes, load_problems
from rules.android.engine.performance import performance_problems, with_table_figures
from rules.android.engine.sketch import sketch
from rules.android.engine.stat_block import headline, meters, record_sheet, stat_block, summary, tracks
from rules.android.engine.totals import android_totals
from rules.android.engine.weapons import missing_figure_notes
from rules.android.rulebook import Book
from rules.result import Account, Line, Problem, Result, keyed, total
from rules.weapons import weapon_lines, weapons_price

ACCOUNTS = (Account("cost", "Cost", "$"),)


def cost(document: Document, book: Book) -> int:
    """Return what the ledger adds up to, without making its lines."""
    design = document.design
    return (
        design.body.cost
        + items_price(document, book)
        + weapons_price(design.weapons, book.weapons, document.house_rules.prices)
        + head_hunt_price(document, book)
    )


def evaluate(document: Document, book: Book) -> Result:
    document = with_table_figures(document, book)
    design, ledger = document.design, keyed(_ledger(document, book))
    return Result(
        totals={"cost": total(ledger), **android_totals(document, book)},
        ledger=ledger,
        problems=keyed(_problems(document, book)),
        accounts=ACCOUNTS,
        summary=summary(design),
        headline=headline(document, book),
        stat_block=stat_block(document, book),
        sketch=sketch(design, size_of(design.body, book)),
        meters=meters(design),
        wound_boxes=design.body.damage,
        details=record_sheet(design, book, document.house_rules.homebrew.criticals),
        tracks=tracks(document, book),
        edition=3,
    )


def upgrade_result(result: Result, document: Document, book: Book) -> Result:
    """Add the target matrix to the stat block of a Result from release 1.0.0, which had it only in its details."""
    matrix = matrix_block(matrix_hits(book, document.house_rules.homebrew.criticals))
    return replace(result, stat_block=(*result.stat_block, matrix))


def _ledger(document: Document, book: Book) -> Iterator[Line]:
    yield body_line(document, book)
    yield from item_lines(document, book)
    yield from weapon_lines(document.design.weapons, book.weapons, document.house_rules.prices)
    yield from head_hunt_lines(document, book)


def _problems(document: Document, book: Book) -> Iterator[Problem]:
    design = document.design
    yield from load_problems(design)
    yield from carrying_problems(design)
    yield from head_hunt_problems(design, book)
    yield from performance_problems(document)
    yield from body_notes(design.body)
    yield from item_notes(design)
    yield from missing_figure_notes(document, book)
