"""Every problem of a drone, gathered from the modules of the rules in the order shown."""

from rules.drone.design import Document
from rules.drone.engine.drives import drive_problems
from rules.drone.engine.locomotion_problems import locomotion_problems
from rules.drone.engine.part_problems import part_problems
from rules.drone.engine.saga.attacks import attacks
from rules.drone.engine.saga.character import Character
from rules.drone.engine.saga.problems import character_problems
from rules.drone.engine.weapons import weapons_table
from rules.drone.rulebook import Book
from rules.result import Problem


def all_problems(document: Document, book: Book) -> list[Problem]:
    found = build_problems(document, book)
    if document.design.saga:
        droid = Character.of(document, book)
        found += character_problems(droid, attacks(droid, weapons_table(document.house_rules, book)))
    return found


def build_problems(document: Document, book: Book) -> list[Problem]:
    """Return the problems of its locomotion, drives and parts, leaving out those of its character."""
    design, size = document.design, book.sizes[document.design.size]
    return [
        *locomotion_problems(document, size, book),
        *drive_problems(design, size, book),
        *part_problems(design, size, book),
    ]
