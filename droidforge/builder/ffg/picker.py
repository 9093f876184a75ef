"""The choice of a chassis or a directive, each with this crafter's chance to pass."""

from typing import NamedTuple

from django.utils.text import Truncator

from rules.ffg.crafting.attempts import checks_of, last_checks
from rules.ffg.crafting.templates import Template, every_template
from rules.ffg.design import CONSTRUCTION, Document
from rules.ffg.engine.forecast import chance_to_pass, percent
from rules.ffg.rulebook import Book, Chassis
from rules.ffg.workshop.next_builds import TEMPLATE_FIELDS, edits_to_clear
from rules.schema.edits import Edit, edited
from rules.wording import amount

LONGEST_NOTE = 140
# Each preview walks every attempt, so a very long log or list of homebrew would take quadratic time.
MOST_PREVIEWED = 25


class TemplateChoice(NamedTuple):
    slug: str
    name: str
    note: str
    facts: str
    chosen: bool
    # Whether picking it clears rolls, and so must be confirmed.
    asks: bool
    chance: str = ""
    priced: tuple[Edit, ...] = ()


def template_picker(step: str, document: Document, book: Book) -> list[TemplateChoice]:
    """Return the chassis on offer for construction, or the directives for programming."""
    field, picks = TEMPLATE_FIELDS[step], []
    chosen, rolled = getattr(document.design, field), any(each.roll for each in document.design.attempts(step))
    clear = edits_to_clear(document, step, book) if rolled else []
    for position, row in enumerate(every_template(step, document, book)):
        held, note = row.slug == chosen, _shorten(row.description)
        pick = TemplateChoice(row.slug, row.name, note, _facts(row, book), held, rolled and not held)
        if position < MOST_PREVIEWED:
            edits = () if held else (*clear, Edit("set", f"design.{field}", row.slug))
            check = last_checks(checks_of(edited(document, edits), book))[step]
            pick = pick._replace(chance=percent(chance_to_pass(check)), priced=edits if step == CONSTRUCTION else ())
        picks.append(pick)
    if step != CONSTRUCTION:
        note = "Leave the chassis unprogrammed for now."
        return [*picks, TemplateChoice("", "None yet", note, "", not chosen, rolled and bool(chosen))]
    return [pick for pick in picks if pick.chosen or not document.design.is_copy]


def _shorten(text: str) -> str:
    return text if len(text) <= LONGEST_NOTE else Truncator(text).chars(LONGEST_NOTE)


def _facts(template: Template, book: Book) -> str:
    """Return a chassis's or directive's difficulty and time as one line, led by a chassis's type and price."""
    facts = [book.difficulty_name(template.difficulty), amount(template.hours, "h")]
    if isinstance(template, Chassis):
        price = amount(template.cost, "cr") + (" (restricted)" if template.restricted else "")
        return " · ".join([template.type.capitalize(), price, *facts])
    return " · ".join(facts)
