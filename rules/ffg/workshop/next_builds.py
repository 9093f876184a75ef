"""What can follow a roll: other templates, new programming, a Doppelganger's copy, or the crafter's next droid."""

from rules.ffg.crafting.attempts import Check, checks_of, last_checks
from rules.ffg.crafting.copies import construction_digest, copies_earned
from rules.ffg.crafting.templates import every_template, full_name
from rules.ffg.design import CONSTRUCTION, PROGRAMMING, CarriedOver, Crafter, Design, Document, EarlierWork
from rules.ffg.engine.ledger import hours, materials
from rules.ffg.rulebook import Book
from rules.ffg.workshop.moves import outdated_error, require_own_construction
from rules.fields import MAX_NAME
from rules.schema.edits import Edit, edited
from rules.schema.validation import MalformedError
from rules.wording import counted

TEMPLATE_FIELDS = {CONSTRUCTION: "chassis", PROGRAMMING: "directive"}
NOT_COPIED = (PROGRAMMING, "earlier_work", "weapons", "equipment", "custom_items", "gear", "cybernetics")


def reprogram(document: Document, book: Book) -> Document:
    """Return the Document with its programming attempts cleared, keeping what they cost and earned."""
    return edited(document, edits_to_clear(document, PROGRAMMING, book))


def change_template(document: Document, book: Book, argument: str) -> Document:
    """Change the chassis or directive, and first clear that step's attempts if any is rolled.

    The argument is "<step> <slug>", or "programming" alone for no directive.
    """
    step, _, slug = argument.partition(" ")
    if step not in TEMPLATE_FIELDS:
        raise outdated_error()
    if argument != PROGRAMMING and slug not in {row.slug for row in every_template(step, document, book)}:
        raise outdated_error()
    if getattr(document.design, TEMPLATE_FIELDS[step]) == (slug or None):
        return document
    require_own_construction(document, step)
    if any(attempt.roll for attempt in document.design.attempts(step)):
        document = edited(document, edits_to_clear(document, step, book))
    return edited(document, [Edit("set", f"design.{TEMPLATE_FIELDS[step]}", slug or None)])


def doppelganger_copy(document: Document, book: Book) -> Document:
    """Return a free copy of the chassis, with its directive as a plan. Gear and lessons stay with the original."""
    checks = checks_of(document, book)
    if document.design.is_copy or not copies_earned(checks):
        raise MalformedError({"This droid": "has no Doppelganger, so this is an ordinary copy at full price"})
    suffix = " (copy)"
    edits = [
        Edit("set", "name", document.title[: MAX_NAME - len(suffix)] + suffix),
        Edit("set", "stock", None),
        Edit("set", "design.is_copy", True),
        Edit("set", "design.original", construction_digest(document.design, book)),
        Edit("set", "design.crafter", _with_know_how(document.design.crafter, _rolled_checks(checks, PROGRAMMING))),
        *(Edit("set", f"design.{field}", ()) for field in NOT_COPIED),
    ]
    return edited(document, [*edits, *_mark_lessons_used(checks)])


def duplicate(document: Document, book: Book) -> Document:
    """Return an ordinary droid that pays for its chassis, marked so that one roll cannot earn Doppelgangers twice."""
    mark = construction_digest(document.design, book) if copies_earned(checks_of(document, book)) else None
    return edited(document, [Edit("set", "design.is_copy", False), Edit("set", "design.original", mark)])


def next_droid(document: Document, book: Book) -> Document:
    """Return an empty design for the same crafter, with the lessons and practice that this droid did not use."""
    design, checks = document.design, checks_of(document, book)
    if design.profile:
        fresh = Design(crafter=design.crafter, carried_over=design.carried_over)
        return document.model_copy(update={"name": "", "notes": "", "design": fresh, "stock": None})
    built, last = last_checks(checks)[CONSTRUCTION], checks[-1]
    carried = CarriedOver(
        lessons=0 if last.planned or design.is_copy else last.lessons_left,
        practice=0 if built.planned or design.is_copy else built.gained("practice"),
    )
    fresh = Design(crafter=_with_know_how(design.crafter, checks), carried_over=carried)
    return document.model_copy(update={"name": "", "notes": "", "design": fresh, "stock": None})


def edits_to_clear(document: Document, step: str, book: Book) -> list[Edit]:
    """Return the edits that drop a step's attempts, but keep what their rolls cost, earned or used up."""
    checks, edits = checks_of(document, book), [Edit("set", f"design.{step}", ())]
    if rolled := _rolled_checks(checks, step):
        # Unchecked, like any edit: a sum past the limit is refused when the Document is next parsed.
        work = EarlierWork.model_construct(
            name=f"{counted(len(rolled), 'attempt')} at the {full_name(rolled[0].template)}"[:MAX_NAME],
            cost=sum(materials(check)[0] for check in rolled),
            hours=sum(hours(check)[0] for check in rolled),
        )
        edits.append(Edit("append", "design.earlier_work", work))
        edits.append(Edit("set", "design.crafter", _with_know_how(document.design.crafter, rolled)))
        if step == PROGRAMMING:
            edits += _mark_lessons_used(checks)
        else:
            lessons = 0 if _rolled_checks(checks, PROGRAMMING) else rolled[-1].lessons_left
            carried = CarriedOver(lessons=lessons, practice=rolled[-1].gained("practice"))
            edits.append(Edit("set", "design.carried_over", carried))
    return edits


def _rolled_checks(checks: list[Check], step: str) -> list[Check]:
    return [check for check in checks if check.step == step and not check.planned]


def _mark_lessons_used(checks: list[Check]) -> list[Edit]:
    """Return the edit that marks the last construction's Lessons Learned as used, if it bought any."""
    built = last_checks(checks)[CONSTRUCTION]
    lessons = 0 if built.planned else built.gained("lesson")
    return [Edit("set", f"design.{built.field}.lessons_used", lessons)] if lessons else []


def _with_know_how(crafter: Crafter, checks: list[Check]) -> Crafter:
    """Return the crafter with the schematics and patterns that these rolls earned. A plan earns nothing."""
    held = {CONSTRUCTION: dict(crafter.schematics), PROGRAMMING: dict(crafter.patterns)}
    for check in checks:
        if not check.planned and (gained := check.gained("schematic") + check.gained("pattern")):
            # Counted from what the crafter held at the roll, in case they have since entered it by hand.
            counts, slug = held[check.step], check.template.slug
            counts[slug] = max(counts.get(slug, 0), check.know_how + gained)
    return crafter.model_copy(update={"schematics": held[CONSTRUCTION], "patterns": held[PROGRAMMING]})
