"""A drone's ledger, and the totals that are sums of its lines."""

from rules.custom_items import custom_item_lines
from rules.drone.design import Document
from rules.drone.engine.drives import drive_lines
from rules.drone.engine.locomotion import free_system_lines, locomotion_lines
from rules.drone.engine.parts import free_part_lines, part_lines
from rules.drone.engine.weapons import weapons_table
from rules.drone.rulebook import Book, Size
from rules.result import Account, Line, total
from rules.weapons import weapon_lines
from rules.wording import number

ACCOUNTS = (Account("cost", "Cost", "cr"),)


def ledger_and_costs(document: Document, size: Size, book: Book) -> tuple[list[Line], dict[str, int]]:
    """Return the ledger's lines, and three totals: the cost, the cost with nothing free, and that of locomotion."""
    design, house = document.design, document.house_rules
    systems, drives = [*locomotion_lines(document, size, book)], [*drive_lines(design, size, book)]
    fitted = [*part_lines(document, size, book), *custom_item_lines(design.custom_items, "Parts", "custom-items")]
    armed = [*weapon_lines(design.weapons, weapons_table(house, book), house.prices, listed="unconfirmed")]
    free_system, free_parts = free_system_lines(document, size, book), free_part_lines(document, size, book)
    lines = [*systems, *free_system, *drives, *fitted, *free_parts, *armed]
    if design.saga:
        formula = "Free: no formula for their price is known"
        lines.append(Line("character", "Character", "Levels, abilities and feats", formula, 0, "saga", "whole-price"))
    if (price := total(lines)) < 0:
        formula = f"0 − ({number(price)})"
        lines.append(Line("floor", "Parts", "A price is never below 0", formula, -price, "", "whole-price"))
    return lines, {
        "cost": total(lines),
        "list_cost": max(total([*systems, *drives, *fitted, *armed]), 0),
        "locomotion_cost": total([*systems, *drives]),
    }
