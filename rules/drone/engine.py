from rules.custom_items import custom_item_lines
from rules.drone.design import Document
from rules.drone.drives import drive_lines, drive_price, drive_problems, working_drives
from rules.drone.locomotion import free_system_lines, free_system_price, locomotion_lines, locomotion_price
from rules.drone.locomotion_problems import locomotion_problems
from rules.drone.parts import free_part_lines, part_lines, part_problems, parts_price
from rules.drone.rulebook import Book
from rules.drone.sketch import sketch
from rules.drone.speeds import distance, speeds
from rules.drone.stat_block import stat_block, summary
from rules.drone.weight import weight_kg
from rules.result import Account, Figure, Problem, Result, keyed, total
from rules.wording import number, plain_number

ACCOUNTS = (Account("cost", "Cost", "cr"),)


def cost(document: Document, book: Book) -> int:
    design, size = document.design, book.sizes[document.design.size]
    return (
        locomotion_price(document, size, book)
        - free_system_price(document, size, book)
        + sum([drive_price(drive, size, speed) for drive, speed in working_drives(design, size, book)])
        + parts_price(document, size, book)
        + sum([item.price for item in design.custom_items])
    )


def problems(document: Document, book: Book) -> list[Problem]:
    design, size = document.design, book.sizes[document.design.size]
    return [
        *locomotion_problems(document, size, book),
        *drive_problems(design, size, book),
        *part_problems(design, size, book),
    ]


def evaluate(document: Document, book: Book) -> Result:
    design, size = document.design, book.sizes[document.design.size]
    moving = [*locomotion_lines(document, size, book), *drive_lines(design, size, book)]
    fitted = [*part_lines(document, size, book), *custom_item_lines(design.custom_items, "Parts", "custom-items")]
    free = [*free_system_lines(document, size, book), *free_part_lines(document, size, book)]
    ledger, moves = keyed([*moving, *fitted, *free]), speeds(design, size, book)
    kg, kg_formula = weight_kg(document, size, book)
    weight = Figure("Fittings weigh", f"{number(kg)} kg", kg_formula, "locomotion")
    return Result(
        totals={
            "cost": total(ledger),
            "list_cost": total(moving) + total(fitted),
            "locomotion_cost": total(moving),
            "cost_factor": size.cost_factor,
            "weight_kg": plain_number(kg),
            "speeds": {speed.kind: speed.squares for speed in moves},
        },
        ledger=ledger,
        problems=keyed(problems(document, book)),
        accounts=ACCOUNTS,
        summary=summary(design, size),
        headline=(
            Figure("Speed", distance(max((speed.squares for speed in moves), default=0), book)),
            Figure("Weight", weight.value),
        ),
        stat_block=stat_block(document, size, book, moves, weight),
        sketch=sketch(document, size, book),
    )
