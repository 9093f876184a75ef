from collections.abc import Iterator
from dataclasses import asdict
from typing import Any

from rules.android import turn
from rules.android.body import body_line, body_notes, size_of
from rules.android.catalogue import items_price, with_listed_figures
from rules.android.design import Document
from rules.android.hacking import hack_odds, hackable, head_hunt_lines, head_hunt_price, head_hunt_problems
from rules.android.items import (
    carrying_problems,
    fitted_weight,
    item_lines,
    load_problems,
    mount_notes,
    mounts_used,
    total_weight,
    unpriced_notes,
    unticked_notes,
)
from rules.android.performance import overloaded, performance_problems, with_charted_figures
from rules.android.rulebook import Book
from rules.android.sketch import sketch
from rules.android.stat_block import headline, meters, record_sheet, stat_block, summary, tracks
from rules.android.weapons import illegible_notes, profiles
from rules.result import Account, Line, Problem, Result, keyed, total
from rules.weapons import weapon_lines, weapons_price
from rules.wording import plain_number

ACCOUNTS = (Account("cost", "Cost", "$"),)


def settled(document: Document, book: Book) -> Document:
    """With every figure that a table or the group's chart gives written into the design."""
    return with_charted_figures(with_listed_figures(document, book))


def bill(document: Document, book: Book) -> list[Line]:
    return _bill(with_listed_figures(document, book), book)


def cost(document: Document, book: Book) -> int:
    design = document.design
    weapons = weapons_price(design.weapons, book.weapons, document.house_rules.prices)
    return design.body.cost + items_price(document, book) + weapons + head_hunt_price(document, book)


def evaluate(document: Document, book: Book) -> Result:
    document = settled(document, book)
    design, ledger = document.design, keyed(_bill(document, book))
    return Result(
        totals={"cost": total(ledger), **_totals(document, book)},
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
        edition=2,
    )


def _bill(document: Document, book: Book) -> list[Line]:
    return [
        body_line(document, book),
        *item_lines(document, book),
        *weapon_lines(document.design.weapons, book.weapons, document.house_rules.prices),
        *head_hunt_lines(document, book),
    ]


def _problems(document: Document, book: Book) -> Iterator[Problem]:
    design = document.design
    yield from load_problems(design)
    yield from carrying_problems(design)
    yield from head_hunt_problems(design, book)
    yield from performance_problems(document)
    yield from body_notes(design.body)
    yield from mount_notes(design)
    yield from unpriced_notes(design)
    yield from unticked_notes(design)
    yield from illegible_notes(document, book)


def _totals(document: Document, book: Book) -> dict[str, Any]:
    design, size = document.design, size_of(document.design.body, book)
    odds = {band: float(chance) for band, chance in hack_odds(design, book).items()} if hackable(design) else None
    return {
        "weight": plain_number(total_weight(design)),
        "mounts_used": mounts_used(design),
        "move_actions": turn.move_actions(design, book),
        "actions": turn.actions(design),
        "move_and_shoot": turn.move_and_shoot(design, book),
        "skill": turn.skill(design),
        "hackable": hackable(design),
        "hack_odds": odds,
        "fitted_weight": plain_number(fitted_weight(design)),
        "payload": plain_number(design.body.payload),
        "mounts": design.body.mounts,
        "damage": design.body.damage,
        "armour": design.armour,
        "speed": design.speed,
        "can_move": design.speed > 0 and not overloaded(document),
        "damage_bonus": design.damage_bonus,
        "height_cm": size.height_cm if size else None,
        "passes_for_human": size.passes_for_human if size else None,
        "weapons": [asdict(weapon) for weapon in profiles(document, book)],
    }
