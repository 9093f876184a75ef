"""The FFG workshop."""

from typing import Any

from droidforge.builder.ffg.attempts import attempt_cards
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
    checks = checks_of(document, book)
    droid, last = assemble(document, checks, book)[0], last_checks(checks)
    price, formula = materials(last[CONSTRUCTION])
    shopping = (
        Figure("Each attempt", amount(price, "cr"), formula, "materials"),
        rarity(droid),
        finding_materials(droid),
    )
    making = next(block for block in result.stat_block if block.title == TO_MAKE_IT)
    chances = [
        Figure(f"Chance of {step}{', as hoped' if check.bought() else ''}", percent(chance_of_plan(check)), rule="odds")
        for step, check in last.items()
        if check.planned
    ]
    averages = [figure for figure in making.figures if figure.rule == "odds"]
    return {
        "chassis_picker": template_picker(CONSTRUCTION, document, book, result.cost),
        "directive_picker": template_picker(PROGRAMMING, document, book, result.cost),
        "materials": Block("Materials", "rows", shopping),
        "construction": attempt_cards(CONSTRUCTION, checks, droid),
        "programming": attempt_cards(PROGRAMMING, checks, droid),
        "picks": _picks(droid),
        "directive": droid.directive,
        "outlook": Block("Outlook", "rows", (*chances, *averages)),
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
        "take-back": workshop.take_back,
        "template": sequels.change_template,
        "reprogram": lambda document, book, _: sequels.reprogram(document, book),
        "buy": workshop.buy,
        "give-back": workshop.give_back,
        "adjust": workshop.adjust,
        "enter": workshop.enter,
    },
    starts={"reprogram": sequels.reprogram, "copy": sequels.doppelganger_copy, "another": sequels.another},
)
