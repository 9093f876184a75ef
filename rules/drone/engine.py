from collections.abc import Iterator
from dataclasses import replace

from rules.custom_items import custom_item_lines
from rules.drone.design import Design, Document
from rules.drone.drives import drive_lines, drive_price, drive_problems, working_drives
from rules.drone.fitted import compartment_kg
from rules.drone.locomotion import free_system_lines, free_system_price, locomotion_lines, locomotion_price
from rules.drone.locomotion_problems import locomotion_problems
from rules.drone.part_problems import part_problems
from rules.drone.parts import free_part_lines, part_lines, parts_price
from rules.drone.rulebook import Book, Size
from rules.drone.saga import stat_block as saga_block
from rules.drone.saga.attacks import attacks
from rules.drone.saga.character import Character
from rules.drone.saga.problems import character_problems
from rules.drone.saga.totals import Figures, character_totals
from rules.drone.sketch import sketch
from rules.drone.speeds import distance, speeds
from rules.drone.stat_block import stat_block, summary
from rules.drone.weapons import weapons_table
from rules.drone.weight import weight_kg
from rules.result import Account, Figure, Line, Meter, Problem, Result, keyed, total
from rules.weapons import weapon_lines, weapons_price
from rules.wording import number, plain_number

ACCOUNTS = (Account("cost", "Cost", "cr"),)
EDITION = 2


def cost(document: Document, book: Book) -> int:
    return max(price_with_refunds(document, book), 0)


def price_with_refunds(document: Document, book: Book) -> int:
    """It may be below zero."""
    design, house, size = document.design, document.house_rules, book.sizes[document.design.size]
    return (
        locomotion_price(document, size, book)
        - free_system_price(document, size, book)
        + sum([drive_price(drive, size, speed) for drive, speed in working_drives(design, size, book)])
        + parts_price(document, size, book)
        + sum([item.price for item in design.custom_items])
        + weapons_price(design.weapons, weapons_table(house, book), house.prices)
    )


def problems(document: Document, book: Book) -> list[Problem]:
    found = drone_problems(document, book)
    if document.design.saga:
        droid = Character(document.design, document.design.saga, book)
        found += character_problems(droid, attacks(droid, weapons_table(document.house_rules, book)))
    return found


def evaluate(document: Document, book: Book) -> Result:
    design, house, size = document.design, document.house_rules, book.sizes[document.design.size]
    systems, drives = [*locomotion_lines(document, size, book)], [*drive_lines(design, size, book)]
    fitted = [*part_lines(document, size, book), *custom_item_lines(design.custom_items, "Parts", "custom-items")]
    armed = [*weapon_lines(design.weapons, weapons_table(house, book), house.prices, listed="unconfirmed")]
    free_system, free_parts = free_system_lines(document, size, book), free_part_lines(document, size, book)
    priced = [*systems, *free_system, *drives, *fitted, *free_parts, *armed]
    ledger, moves = keyed([*priced, *_whole_price_lines(design, total(priced))]), speeds(design, size, book)
    kg, kg_formula = weight_kg(document, size, book)
    weight = Figure("Fittings weigh", f"{number(kg)} kg", kg_formula, "weight", on_card=False)
    fastest = max(moves, key=lambda speed: speed.squares, default=None)
    top_speed = Figure("Speed", distance(fastest.squares if fastest else 0, book), rule="speed")
    drone = Result(
        totals={
            "cost": total(ledger),
            "list_cost": max(total([*systems, *drives, *fitted, *armed]), 0),
            "locomotion_cost": total([*systems, *drives]),
            "cost_factor": size.cost_factor,
            "weight_kg": plain_number(kg),
            "speeds": {speed.kind: speed.squares for speed in moves},
        },
        ledger=ledger,
        problems=keyed(drone_problems(document, book)),
        accounts=ACCOUNTS,
        summary=summary(design, size),
        headline=(top_speed, Figure("Weight", weight.value, kg_formula, "weight")),
        stat_block=() if design.saga else stat_block(document, size, book, moves, weight),
        sketch=sketch(document, size, book),
        meters=tuple(_compartment_meter(design, size, book)),
        edition=EDITION,
    )
    if design.saga is None:
        return drone
    figures = Figures.of(document, design.saga, book)
    return replace(
        drone,
        totals=drone.totals | character_totals(figures),
        problems=(*drone.problems, *keyed(character_problems(figures.droid, figures.attacks))),
        summary=saga_block.summary(figures),
        headline=saga_block.headline(figures),
        stat_block=saga_block.stat_block(document, figures, moves, weight),
        meters=(*saga_block.meters(figures.droid), *drone.meters),
        wound_boxes=max(figures.statistics["hit_points"].value, 0),
        tracks=saga_block.tracks(figures),
    )


def drone_problems(document: Document, book: Book) -> list[Problem]:
    """Those that do not come from its character."""
    design, size = document.design, book.sizes[document.design.size]
    return [
        *locomotion_problems(document, size, book),
        *drive_problems(design, size, book),
        *part_problems(design, size, book),
    ]


def _whole_price_lines(design: Design, price: int) -> Iterator[Line]:
    if design.saga:
        formula = "Free: no formula for their price is known"
        yield Line("character", "Character", "Levels, abilities and feats", formula, 0, "saga", "whole-price")
    if price < 0:
        yield Line("floor", "Parts", "A price is never below 0", f"0 − ({number(price)})", -price, "", "whole-price")


def _compartment_meter(design: Design, size: Size, book: Book) -> Iterator[Meter]:
    if held := compartment_kg(design):
        most = book.frames[size.slug].compartment_kg
        yield Meter("Compartments", held, most, f"{held:,} of {most:,} kg", f"The limit at {size.name}", "parts")
