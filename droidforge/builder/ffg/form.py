"""The variables of the FFG form."""

from typing import Any

from droidforge.builder.ffg.attempts import attempt_cards
from droidforge.builder.ffg.gear import gear_catalogue, gear_rows, weapon_catalogue, weapon_rows
from droidforge.builder.ffg.picker import template_picker
from droidforge.builder.ffg.upgrades import cybernetic_options, cybernetic_rows
from rules.ffg.crafting.attempts import checks_of, last_checks
from rules.ffg.design import CONSTRUCTION, PROGRAMMING, Document
from rules.ffg.engine.assembly import assemble
from rules.ffg.engine.droid import Droid
from rules.ffg.engine.forecast import chance_of_plan, percent
from rules.ffg.engine.ledger import materials
from rules.ffg.engine.stat_block import TO_MAKE_IT, materials_check, rarity
from rules.ffg.rulebook import Book
from rules.result import Block, Figure, Result
from rules.wording import amount


def context(document: Document, book: Book, result: Result) -> dict[str, Any]:
    """Return the form's variables. A lambda is called only if its region is drawn."""
    crafted = document.design.profile is None
    return {
        "crafted": crafted,
        **(_crafting(document, book, result) if crafted else {}),
        "weapons": weapon_rows(document, result),
        "weapon_catalogue": lambda: weapon_catalogue(book),
        "cybernetics": cybernetic_rows(document, book, result),
        "cybernetic_options": cybernetic_options(document, book),
        "most_cybernetics": book.constants.top_cybernetics,
        "gear": gear_rows(document, book),
        "gear_catalogue": lambda: gear_catalogue(document, book),
    }


def _crafting(document: Document, book: Book, result: Result) -> dict[str, Any]:
    """Return the variables of the sections that a ready-made droid lacks."""
    checks = checks_of(document, book)
    droid, last = assemble(document, checks, book)[0], last_checks(checks)
    price, formula = materials(last[CONSTRUCTION])
    each_attempt = Figure("Each attempt", amount(price, "cr"), formula, "materials")
    making = next(block for block in result.stat_block if block.title == TO_MAKE_IT)
    chances = [
        Figure(f"Chance of {step}{', as hoped' if check.bought() else ''}", percent(chance_of_plan(check)), rule="odds")
        for step, check in last.items()
        if check.planned
    ]
    return {
        "new_profile": {},
        "chassis_picker": template_picker(CONSTRUCTION, document, book),
        "directive_picker": template_picker(PROGRAMMING, document, book),
        "materials": Block("Materials", "rows", (each_attempt, rarity(droid), materials_check(droid))),
        "construction": attempt_cards(CONSTRUCTION, checks, droid),
        "programming": attempt_cards(PROGRAMMING, checks, droid),
        "picks": _picks(droid),
        "directive": droid.directive,
        "outlook": Block("Outlook", "rows", (*chances, *(each for each in making.figures if each.rule == "odds"))),
    }


def _picks(droid: Droid) -> list[tuple[str, str, bool]]:
    """Return the skills on offer, and any other that is picked, so that it can be unticked."""
    picked, directive = droid.document.design.skills, droid.directive
    kind = directive.pick_kind if directive and directive.picks else None
    skills = droid.book.skills.values()
    return [(row.slug, row.name, row.slug in picked) for row in skills if row.kind == kind or row.slug in picked]
