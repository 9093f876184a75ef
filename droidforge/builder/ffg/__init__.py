"""The FFG workshop."""

from typing import Any

from droidforge.builder.ffg.attempts import attempt_cards
from droidforge.builder.ffg.copies import vet_start
from droidforge.builder.ffg.gear import gear_catalogue, gear_rows, weapon_catalogue, weapon_rows
from droidforge.builder.ffg.templates import template_picker
from droidforge.builder.games import Builder
from rules.ffg import sequels, workshop
from rules.ffg.assembly import assemble
from rules.ffg.checks import checks_of, last_checks
from rules.ffg.design import CONSTRUCTION, PROGRAMMING, Document
from rules.ffg.droid import Droid
from rules.ffg.forecast import chance_of_plan, percent
from rules.ffg.ledger import materials
from rules.ffg.rulebook import Book
from rules.ffg.stat_block import TO_MAKE_IT, finding_materials, rarity
from rules.result import Block, Figure, Result
from rules.wording import amount


def context(document: Document, book: Book, result: Result) -> dict[str, Any]:
    """A lambda is called only if its region is drawn."""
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
        "chassis_picker": template_picker(CONSTRUCTION, document, book),
        "directive_picker": template_picker(PROGRAMMING, document, book),
        "materials": Block("Materials", "rows", (each_attempt, rarity(droid), finding_materials(droid))),
        "construction": attempt_cards(CONSTRUCTION, checks, droid),
        "programming": attempt_cards(PROGRAMMING, checks, droid),
        "picks": _picks(droid),
        "directive": droid.directive,
        "weapons": weapon_rows(document, result),
        "weapon_catalogue": lambda: weapon_catalogue(book),
        "gear": gear_rows(document, book),
        "gear_catalogue": lambda: gear_catalogue(document, book),
        "outlook": Block("Outlook", "rows", (*chances, *(each for each in making.figures if each.rule == "odds"))),
    }


def _picks(droid: Droid) -> list[tuple[str, str, bool]]:
    """The skills on offer; and any other that is picked, so that it can be unticked."""
    picked, directive = droid.document.design.skills, droid.directive
    kind = directive.pick_kind if directive and directive.picks else None
    skills = droid.book.skills.values()
    return [(row.slug, row.name, row.slug in picked) for row in skills if row.kind == kind or row.slug in picked]


BUILDER = Builder(
    context,
    commands={
        "buy": workshop.buy,
        "give-back": workshop.give_back,
        "adjust": workshop.adjust,
        "enter": workshop.enter,
        "take-back": workshop.take_back,
        "template": sequels.change_template,
        "reprogram": lambda document, book, _: sequels.reprogram(document, book),
    },
    starts={
        "reprogram": sequels.reprogram,
        "copy": sequels.doppelganger_copy,
        "another": sequels.another,
        "duplicate": sequels.duplicate,
    },
    vet_start=vet_start,
)
