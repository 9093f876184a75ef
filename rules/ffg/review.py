"""What a GM's review checks beyond the game's own problems and its dice: the crafter, fittings and altered weapons."""

from collections.abc import Iterator

from rules.ffg.crafting.attempts import checks_of
from rules.ffg.design import Crafter, Document
from rules.ffg.engine.cybernetics import cybernetic_of
from rules.ffg.engine.droid import STATS
from rules.ffg.garage.figures import crafter_words
from rules.ffg.rulebook import Book
from rules.result import Problem
from rules.terms.typed_figures import altered_weapon_notes, typed_note
from rules.wording import signed

FITTERS = {"crafter": "the crafter", "itself": "the droid itself"}


def review_problems(document: Document, book: Book) -> Iterator[Problem]:
    """Yield a note for each altered weapon, adjustment and fitting with a check, and each crafter not the default."""
    yield from altered_weapon_notes(document.design.weapons, book.weapons)
    for index, row in enumerate(document.design.profile.adjustments if document.design.profile else ()):
        words = f"{STATS[row.figure]} {signed(row.amount)} ({row.reason or 'no reason given'})"
        yield typed_note(f"typed-adjustment:{row.figure}", f"profile.adjustments.{index}", words)
    for index, fitted in enumerate(document.design.cybernetics):
        if fitted.by != "shop":
            name, who = cybernetic_of(fitted.item, document.house_rules, book).name, FITTERS[fitted.by]
            words = f"{name}, fitted by {who} with a Mechanics check that was not rolled here"
            yield typed_note(f"typed-fitting:{fitted.item}", f"cybernetics.{index}", words)
    # An attempt keeps the crafter as they were at its roll, so one design can have several.
    for figures in dict.fromkeys(crafter_words(check.crafter, book) for check in checks_of(document, book)):
        if figures != crafter_words(Crafter(), book):
            yield typed_note("typed-crafter", "", f"a crafter with {figures}")
