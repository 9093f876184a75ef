"""What can follow a build: new programming, a Doppelganger's copy, or another droid by the same crafter."""

from rules.edits import Edit, edited
from rules.ffg.assembly import assemble
from rules.ffg.checks import checks_of
from rules.ffg.design import CONSTRUCTION, PROGRAMMING, CarriedOver, Design, Document
from rules.ffg.rulebook import Book
from rules.fields import MAX_NAME
from rules.validation import MalformedError


def reprogram(document: Document, book: Book) -> Document:
    return edited(document, [Edit("set", "design.programming", ())])


def doppelganger_copy(document: Document, book: Book) -> Document:
    """Programmed alike, until it is reprogrammed."""
    checks = [check for check in checks_of(document, book) if check.passed]
    if assemble(document, checks, book)[0].copies == 1:
        raise MalformedError({"This droid": "has no Doppelganger, so this is an ordinary copy at full price"})
    suffix = " (copy)"
    name = document.title[: MAX_NAME - len(suffix)] + suffix
    return edited(document, [Edit("set", "design.is_copy", True), Edit("set", "name", name)])


def another(document: Document, book: Book) -> Document:
    """An empty workshop for the same crafter, with what their rolls earned. A plan earns nothing."""
    design = document.design
    held = {CONSTRUCTION: dict(design.crafter.schematics), PROGRAMMING: dict(design.crafter.patterns)}
    lessons, practice = design.carried_over.lessons, design.carried_over.practice
    for check in checks_of(document, book):
        if check.planned:
            continue
        lessons = check.gained("lesson")
        practice = check.gained("practice") if check.step == CONSTRUCTION else practice
        if gained := check.gained("schematic") + check.gained("pattern"):
            # Counted from what the crafter held at the roll, in case they have since entered it by hand.
            counts, slug = held[check.step], check.template.slug
            counts[slug] = max(counts.get(slug, 0), check.know_how + gained)
    crafter = design.crafter.model_copy(update={"schematics": held[CONSTRUCTION], "patterns": held[PROGRAMMING]})
    carried = CarriedOver(lessons=lessons, practice=practice)
    fresh = Design(crafter=crafter, carried_over=carried)
    return document.model_copy(update={"name": "", "notes": "", "design": fresh})
