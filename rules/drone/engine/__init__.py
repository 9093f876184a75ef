"""The drone engine: `cost` prices a design, and `evaluate` works out its whole Result."""

from dataclasses import replace

from rules.drone.design import Document
from rules.drone.engine.drives import drive_price, working_drives
from rules.drone.engine.ledger import ACCOUNTS, ledger_and_costs
from rules.drone.engine.locomotion import free_system_price, locomotion_price
from rules.drone.engine.parts import parts_price
from rules.drone.engine.problems import build_problems
from rules.drone.engine.saga import stat_block as saga_block
from rules.drone.engine.saga.level_up import choices_left
from rules.drone.engine.saga.problems import character_problems
from rules.drone.engine.saga.totals import Figures, character_totals
from rules.drone.engine.sketch import sketch
from rules.drone.engine.speeds import quickened, speeds
from rules.drone.engine.stat_block import headline, meters, stat_block, summary
from rules.drone.engine.weapons import weapons_table
from rules.drone.engine.weight import weight_kg
from rules.drone.rulebook import Book
from rules.result import Figure, Result, Track, keyed
from rules.weapons import weapons_price
from rules.wording import number, plain_number


def cost(document: Document, book: Book) -> int:
    return max(price_with_refunds(document, book), 0)


def price_with_refunds(document: Document, book: Book) -> int:
    """Return the sum of all prices, which refunds may take below zero."""
    design, house, size = document.design, document.house_rules, book.sizes[document.design.size]
    return (
        locomotion_price(document, size, book)
        - free_system_price(document, size, book)
        + sum([drive_price(drive, size, speed) for drive, speed in working_drives(design, size, book)])
        + parts_price(document, size, book)
        + sum([item.price for item in design.custom_items])
        + weapons_price(design.weapons, weapons_table(house, book), house.prices)
    )


def evaluate(document: Document, book: Book) -> Result:
    design, size = document.design, book.sizes[document.design.size]
    ledger, costs = ledger_and_costs(document, size, book)
    moves, (kg, kg_formula) = speeds(design, size, book), weight_kg(document, size, book)
    figures = Figures(document, book) if design.saga else None
    moves = quickened(moves, figures.droid.bonuses("speed") if figures else [])
    weight = Figure("Fittings weigh", f"{number(kg)} kg", kg_formula, "weight", on_card=False)
    drone = Result(
        totals={
            **costs,
            "cost_factor": size.cost_factor,
            "weight_kg": plain_number(kg),
            "speeds": {speed.kind: speed.squares for speed in moves},
        },
        ledger=keyed(ledger),
        problems=keyed(build_problems(document, book)),
        accounts=ACCOUNTS,
        summary=summary(design, size),
        headline=headline(moves, weight, book),
        stat_block=() if design.saga else stat_block(document, size, book, moves, weight),
        sketch=sketch(document, size, book),
        meters=tuple(meters(design, size, book)),
        edition=4,
    )
    if figures is None:
        return drone
    hit_points = max(figures.statistics["hit_points"].value, 0)
    return replace(
        drone,
        totals=drone.totals | character_totals(figures),
        problems=(*drone.problems, *keyed(character_problems(figures.droid, figures.attacks))),
        summary=saga_block.summary(figures),
        headline=saga_block.headline(figures),
        stat_block=saga_block.stat_block(document, figures, moves, weight),
        meters=(*saga_block.meters(figures.droid), *drone.meters),
        wound_boxes=hit_points,
        choices_left=tuple(choices_left(figures.droid)),
        tracks=(Track("Hit points", hit_points),),
    )
