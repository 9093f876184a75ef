"""The game's `Crafting`, through which a garage keeps its crafter and pays for their attempts."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from typing import Annotated, Any

from annotated_types import MaxLen
from pydantic import TypeAdapter, ValidationError

from rules.crafting import Attempts, CrafterFigure, Crafting, Figures, Recorded, State
from rules.ffg.crafting.attempts import checks_of, last_checks
from rules.ffg.design import CONSTRUCTION, STEPS, Document
from rules.ffg.engine.ledger import is_free, materials
from rules.ffg.garage import figures as crafters
from rules.ffg.garage.records import MOST_RECORDS, Record, Workshop
from rules.ffg.rulebook import Book
from rules.ffg.workshop.next_builds import next_droid
from rules.schema.edits import Edit, edited
from rules.schema.validation import MalformedError

CRAFTED = ("chassis", "directive", "skills", "crafter", "carried_over", "is_copy", "earlier_work", "profile", *STEPS)
_RECORDS: TypeAdapter[list[Record]] = TypeAdapter(Annotated[list[Record], MaxLen(4 * MOST_RECORDS)])


@dataclass(frozen=True)
class GarageCrafting(Crafting[Document]):
    book: Book

    def state(self, figures: Figures, attempts: Attempts, settled: Document | None, number: int) -> State:
        workshop, credit = Workshop(self.book, figures, _RECORDS.validate_python(attempts)), 0
        if settled:
            # Paying for a revision pays for every attempt in it, the planned one too.
            workshop.adopt(settled)
            covered = sum(record.covered for record in workshop.records if record.covered_in == number)
            credit = max(self._planned_materials(settled) - covered, 0)
        return {"figures": figures, "attempts": _stored(workshop), "credit": credit, "settled": number}

    def with_crafter(self, document: Document, state: State) -> Document:
        design, checks = document.design, checks_of(document, self.book)
        if not checks:
            return document
        workshop, edits = self._after(document, state), []
        if checks[0].planned:
            edits.append(Edit("set", "design.carried_over", crafters.carried_of(workshop.figures)))
        elif (first := workshop.matched.get(checks[0].field)) and first.took:
            edits.append(Edit("set", "design.carried_over", first.took))
        for check in checks:
            # Another droid has had these lessons, so this one's programming cannot.
            used = record.used.get("lessons", 0) if (record := workshop.matched.get(check.field)) else 0
            if used > check.attempt.lessons_used:
                edits.append(Edit("set", f"design.{check.field}.lessons_used", used))
        # A finished droid is left as it is, so that it keeps its approval.
        if any(check.planned for check in checks):
            today = crafters.crafter_for(document, workshop.figures, self.book)
            if not last_checks(checks)[CONSTRUCTION].planned:
                # No schematic can help a chassis that is built, and its own must not look like a slip.
                today = today.model_copy(update={"schematics": design.crafter.schematics})
            if today != design.crafter:
                unpinned = (check for check in checks if not check.planned and check.attempt.crafter is None)
                edits += [Edit("set", f"design.{check.field}.crafter", design.crafter) for check in unpinned]
                edits.append(Edit("set", "design.crafter", today))
            pinned = (check for check in checks if check.planned and check.attempt.crafter)
            edits += [Edit("set", f"design.{check.field}.crafter", None) for check in pinned]
        return edited(document, edits)

    def as_refitted(self, document: Document, state: State) -> Document:
        today = crafters.crafter_for(document, self._after(document, state).figures, self.book)
        return edited(document, [Edit("set", "design.crafter", today)])

    def record(self, document: Document, state: State, number: int, others: Iterable[Attempts]) -> Recorded:
        twins = {each.get("twin", "") for attempts in others for each in attempts}
        workshop = self._after(document, state, number, twins)
        return Recorded(workshop.figures, _stored(workshop), tuple(workshop.charges))

    def refund(self, attempts: Attempts, number: int, place: int) -> Attempts:
        workshop = Workshop(self.book, {}, _RECORDS.validate_python(attempts))
        for record in workshop.records:
            if record.paid and (record.charged_in, record.charge) == (number, place):
                record.paid, record.refunded = 0, record.paid
        return _stored(workshop)

    def adopt(self, document: Document, paid: int) -> Attempts:
        workshop = Workshop(self.book, {}, [])
        workshop.adopt(document)
        for record in workshop.records:
            record.paid = min(record.price, paid)
            paid -= record.paid
        return _stored(workshop)

    def start_from(self, document: Document) -> Recorded:
        design = document.design
        workshop = Workshop(self.book, crafters.figures_of(design.crafter, design.carried_over), [])
        workshop.see(document)
        for record in workshop.records:
            record.paid = 0
        after = next_droid(document, self.book).design
        checks = checks_of(document, self.book)
        # A droid that has not been started has used nothing of what was carried over.
        carried = design.carried_over if checks and checks[0].planned else after.carried_over
        return Recorded(crafters.figures_of(after.crafter, carried), _stored(workshop), tuple(workshop.charges))

    def materials_paid(self, document: Document, state: State) -> int:
        workshop = self._after(document, state)
        unsaved = sum(charge.cost for charge in workshop.charges)
        return sum(record.paid for record in workshop.on_the_bill(document)) - unsaved

    def materials_due(self, document: Document, state: State) -> int:
        workshop = self._after(document, state)
        unsaved = sum(charge.cost for charge in workshop.charges)
        taken_back = sum(
            each.covered * (each.covered_in > workshop.settled) + each.refunded * (each.charged_in > workshop.settled)
            for each in workshop.on_the_bill(document)
        )
        return unsaved + taken_back + max(self._planned_materials(document) - workshop.credit, 0)

    def fitting_hours(self, before: Document | None, document: Document) -> int:
        before = before or (document.as_bought() if document.stock else None)
        had, rows = before.design.cybernetics if before else (), document.design.cybernetics
        added = Counter(row.item for row in rows) - Counter(row.item for row in had)
        own, own_before = (Counter(row.item for row in each if row.by != "shop") for each in (rows, had))
        return (added & (own - own_before)).total() * self.book.constants.fitting_hours

    def with_attempts_of(self, document: Document, other: Document) -> Document:
        design = document.design.model_copy(update={name: getattr(other.design, name) for name in CRAFTED})
        return document.model_copy(update={"design": design})

    def figures(self, figures: Figures, homebrew: Iterable[Mapping[str, Any]] = ()) -> list[CrafterFigure]:
        return crafters.every_figure(figures, homebrew, self.book)

    def describe(self, figures: Figures, homebrew: Iterable[Mapping[str, Any]] = ()) -> list[tuple[str, str]]:
        return crafters.describe(figures, homebrew, self.book)

    def typed_figures(self, figures: Figures) -> str:
        return crafters.crafter_words(crafters.crafter_of(figures), self.book)

    def crafters_in(self, document: Document) -> Collection[str]:
        bought = {(each.field, each.attempt.roll) for each in checks_of(document.as_bought(), self.book)}
        checks = checks_of(document, self.book)
        own = (each for each in checks if not (document.stock and (each.field, each.attempt.roll) in bought))
        return list(dict.fromkeys(crafters.crafter_words(each.crafter, self.book) for each in own))

    def clean_crafter(self, data: object) -> Figures:
        return crafters.clean(data, self.book)

    def clean_attempts(self, data: object) -> Attempts:
        try:
            return _stored(Workshop(self.book, {}, _RECORDS.validate_python(data)))
        except ValidationError:
            raise MalformedError({"The record of attempts": "could not be read"}) from None

    def _after(self, document: Document, state: State, number: int = 0, twins: Collection[str] = ()) -> Workshop:
        """Return the workshop as saving this Document would leave it."""
        records = _RECORDS.validate_python(state["attempts"])
        workshop = Workshop(self.book, dict(state["figures"]), records, state["credit"], state["settled"], number)
        workshop.see(document, twins)
        return workshop

    def _planned_materials(self, document: Document) -> int:
        checks = checks_of(document, self.book)
        return sum(materials(check)[0] for check in checks if check.planned and not is_free(check, document))


def _stored(workshop: Workshop) -> Attempts:
    return [record.model_dump(mode="json", exclude_defaults=True) for record in workshop.records]
