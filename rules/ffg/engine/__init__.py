"""The FFG crafting rules in order: materials, the two checks, what their symbols buy, and gear."""

from collections.abc import Iterator
from dataclasses import asdict, replace

from rules.ffg.crafting.attempts import Check, build_status, checks_of
from rules.ffg.crafting.copies import copy_problems
from rules.ffg.design import Document
from rules.ffg.engine.assembly import assemble
from rules.ffg.engine.cybernetics import cybernetic_lines, cybernetic_problems, cybernetics_price
from rules.ffg.engine.droid import Droid
from rules.ffg.engine.gear import gear_lines, gear_price
from rules.ffg.engine.ledger import earlier_lines, hour_lines, material_lines, materials_price
from rules.ffg.engine.problems import check_problems, crafter_problems, order_problems, pick_problems
from rules.ffg.engine.qualities import near_miss_problems
from rules.ffg.engine.sketch import sketch
from rules.ffg.engine.stat_block import headline, stat_block, summary, tracks
from rules.ffg.engine.totals import droid_totals, play_details
from rules.ffg.engine.weapons import weapon_profile
from rules.ffg.rulebook import Book
from rules.result import Account, Line, Problem, Result, keyed, total
from rules.weapons import weapon_lines, weapons_price

ACCOUNTS = (Account("cost", "Cost", "cr"), Account("hours", "Time", "h"))


def cost(document: Document, book: Book) -> int:
    """Return what the ledger's credits add up to, without making its lines."""
    design = document.design
    return (
        sum([work.cost for work in design.earlier_work])
        + materials_price(document, book)
        + weapons_price(design.weapons, book.weapons, document.house_rules.prices)
        + gear_price(document, book)
        + cybernetics_price(document, book)
    )


def evaluate(document: Document, book: Book) -> Result:
    checks = checks_of(document, book)
    droid, spend_problems = assemble(document, checks, book)
    ledger = keyed(_ledger(document, checks, book))
    return Result(
        totals={
            "status": build_status(checks),
            **{account.total: total(ledger, account.total) for account in ACCOUNTS},
            **droid_totals(droid, checks),
        },
        ledger=ledger,
        problems=keyed(_problems(droid, checks, spend_problems)),
        accounts=ACCOUNTS,
        summary=summary(droid, checks),
        headline=headline(droid),
        stat_block=stat_block(droid, checks),
        sketch=sketch(droid, planned=build_status(checks) == "planned"),
        wound_boxes=droid.stat("wounds") * (document.design.group_size if droid.is_minion else 1),
        tracks=tracks(droid),
        details=play_details(droid),
        edition=4,
    )


def upgrade_result(result: Result, document: Document, book: Book) -> Result:
    """Add the design's weapons to the totals of a Result from release 1.0.0, which listed none."""
    weapons = [asdict(weapon_profile(weapon, book)) for weapon in document.design.weapons]
    return replace(result, totals=result.totals | {"weapons": weapons})


def _ledger(document: Document, checks: list[Check], book: Book) -> Iterator[Line]:
    yield from earlier_lines(document)
    yield from material_lines(checks, document)
    yield from hour_lines(checks, document)
    yield from weapon_lines(document.design.weapons, book.weapons, document.house_rules.prices)
    yield from gear_lines(document, book)
    yield from cybernetic_lines(document, book)


def _problems(droid: Droid, checks: list[Check], spend_problems: list[Problem]) -> Iterator[Problem]:
    design = droid.document.design
    if design.profile:
        return
    yield from order_problems(design, checks)
    yield from pick_problems(droid)
    yield from spend_problems
    for check in checks:
        yield from check_problems(check)
    yield from copy_problems(design, droid.book)
    yield from crafter_problems(design, checks)
    yield from cybernetic_problems(droid)
    yield from near_miss_problems(design, droid.book)
