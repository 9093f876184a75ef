"""The choice of a chassis or a directive, each with this crafter's chance to pass."""

from django.utils.safestring import SafeString, mark_safe
from django.utils.text import Truncator

from droidforge.builder.ffg.parts import filled
from droidforge.builder.offers import button_value
from rules.edits import Edit, edited
from rules.ffg.checks import checks_of
from rules.ffg.design import CONSTRUCTION, Document
from rules.ffg.forecast import chance_to_pass, percent
from rules.ffg.ledger import cost_lines
from rules.ffg.rulebook import Book, Chassis
from rules.ffg.templates import Template, every_template
from rules.result import total
from rules.wording import amount, signed

LONGEST_NOTE = 140
# Each preview walks every attempt, so a very long log or list of homebrew would take quadratic time.
MOST_PREVIEWED = 25


def template_picker(step: str, document: Document, book: Book, cost: int) -> SafeString:
    """Radio buttons until the step has a roll; then buttons that ask before they clear its attempts."""
    field = "chassis" if step == CONSTRUCTION else "directive"
    chosen, path = getattr(document.design, field), f"design.{field}"
    rolled = any(attempt.roll for attempt in document.design.attempts(step))
    templates: list[Template | None] = [
        *every_template(step, document, book),
        *([] if step == CONSTRUCTION else [None]),
    ]
    drawn = []
    for position, template in enumerate(templates):
        slug = template.slug if template else None
        edits = [] if slug == chosen else [Edit("set", path, slug), *[Edit("set", f"design.{step}", ())] * rolled]
        chance = price = ""
        if template and position < MOST_PREVIEWED:
            candidate = edited(document, edits)
            checks = checks_of(candidate, book)
            chance = percent(chance_to_pass([check for check in checks if check.step == step][-1]))
            if edits and step == CONSTRUCTION:
                change = total(cost_lines(checks, candidate)) - cost
                price = signed(change) if change else "±0"
        drawn.append(
            filled(
                "template",
                {"chance": chance, "price": price},
                path=path,
                slug=slug or "",
                title=template.name if template else "None yet",
                note=_short(template.description) if template else "Leave the chassis unprogrammed for now.",
                facts=_facts(template, book) if template else "",
                chosen=not edits,
                button=button_value(edits) if rolled and edits else "",
                step=step,
            )
        )
    return mark_safe("".join(drawn))


def _short(text: str) -> str:
    return text if len(text) <= LONGEST_NOTE else Truncator(text).chars(LONGEST_NOTE)


def _facts(template: Template, book: Book) -> str:
    facts = [book.difficulty_name(template.difficulty), amount(template.hours, "h")]
    if isinstance(template, Chassis):
        price = amount(template.cost, "cr") + (" (restricted)" if template.restricted else "")
        return " · ".join([template.type.capitalize(), price, *facts])
    return " · ".join(facts)
