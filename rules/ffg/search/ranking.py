"""Every chassis and directive, ranked for this crafter and these wishes."""

from fractions import Fraction
from typing import NamedTuple

from rules.ffg.crafting.attempts import Check, checks_of, last_checks
from rules.ffg.crafting.templates import every_template
from rules.ffg.design import CONSTRUCTION, PROGRAMMING, STEPS, Document
from rules.ffg.engine.assembly import assemble
from rules.ffg.engine.forecast import chance_of_plan, mean_hours, percent, round_half_up
from rules.ffg.engine.ledger import materials
from rules.ffg.rulebook import Book
from rules.ffg.workshop.next_builds import TEMPLATE_FIELDS, edits_to_clear
from rules.ranking import Ranked, Ranking
from rules.schema.edits import Edit, edited
from rules.wording import amount, listed

TABLES = {CONSTRUCTION: "chassis", PROGRAMMING: "directives"}
# Each is a whole candidate design, so a very long list of homebrew would take quadratic time.
MOST_RANKED = 25


class TemplateOdds(NamedTuple):
    plan: Check
    # Of passing and paying for every wish.
    chance: Fraction
    # Credits for a chassis, and hours for directives, if the plan is rolled until it comes off. None if it never can.
    average: Fraction | None


def rankings(document: Document, book: Book, bans: frozenset[str], by_cost: bool) -> tuple[Ranking, ...]:
    """Return a ranking of the chassis and one of the directives. A Doppelganger's copy gets only the second."""
    if document.design.profile:
        return ()
    steps = (PROGRAMMING,) if document.design.is_copy else STEPS
    return tuple(_ranking(step, document, rank_templates(step, document, book, bans, by_cost)) for step in steps)


def rank_templates(
    step: str, document: Document, book: Book, bans: frozenset[str], by_cost: bool
) -> list[TemplateOdds]:
    """Return the odds of each allowed template for this step, best first.

    A step that has been rolled is ranked as if started again, with any wishes that are still open.
    """
    attempts = document.design.attempts(step)
    plans = tuple(attempt for attempt in attempts[-1:] if attempt.roll is None)
    afresh = edited(document, [*edits_to_clear(document, step, book), Edit("set", f"design.{step}", plans)])
    chosen = getattr(document.design, TEMPLATE_FIELDS[step])
    allowed = [row for row in every_template(step, document, book) if f"{TABLES[step]}:{row.slug}" not in bans]
    found = [
        _template_odds(step, document if plans and row.slug == chosen else afresh, row.slug, book)
        for row in allowed[:MOST_RANKED]
    ]
    found.sort(key=lambda each: (-each.chance, each.average or 0))
    return sorted(found, key=lambda each: (each.average is None, each.average or 0)) if by_cost else found


def _template_odds(step: str, document: Document, slug: str, book: Book) -> TemplateOdds:
    candidate = edited(document, [Edit("set", f"design.{TEMPLATE_FIELDS[step]}", slug)])
    checks = checks_of(candidate, book)
    plan, problems = last_checks(checks)[step], assemble(candidate, checks, book)[1]
    # A wish may be one that this template cannot have, such as a rank in a skill that it does not give.
    barred = any(each.severity == "error" and each.field.startswith(f"{plan.field}.spends") for each in problems)
    chance = Fraction() if barred else chance_of_plan(plan)
    each_attempt = Fraction(materials(plan)[0]) if step == CONSTRUCTION else mean_hours(plan)
    return TemplateOdds(plan, chance, each_attempt / chance if chance else None)


def _ranking(step: str, document: Document, found: list[TemplateOdds]) -> Ranking:
    chosen, unit = getattr(document.design, TEMPLATE_FIELDS[step]), "cr" if step == CONSTRUCTION else "h"
    rolled = any(attempt.roll for attempt in document.design.attempts(step))
    question = f"This clears the {step} attempts. What they cost and earned is kept. Go on?" if rolled else ""
    wishes = listed(dict.fromkeys(option.name for each in found[:1] for option in each.plan.bought()))
    rows = tuple(
        Ranked(
            plan.template.name,
            (percent(chance), "Never" if average is None else amount(round_half_up(average), unit)),
            "" if plan.template.slug == chosen else f"template {step} {plan.template.slug}",
            question,
        )
        for plan, chance, average in found
    )
    aim = f"passes and pays for {wishes}" if wishes else "passes"
    spent = (
        "an attempt’s materials" if step == CONSTRUCTION else "an attempt’s hours, since programming costs only time,"
    )
    note = f"The chance that one roll {aim}. The average is {spent} divided by that chance."
    columns = ("Chance", "Average cost" if step == CONSTRUCTION else "Average time")
    return Ranking(TABLES[step].capitalize(), note, columns, rows)
