"""What a GM's review checks beyond the game's own problems: unearned levels, adjustments and the log's typed rows."""

from collections.abc import Iterator

from rules.d20.design import Document, Level, Purchase
from rules.d20.engine.adjustments import in_words
from rules.d20.engine.cautions import increase_problems
from rules.d20.engine.droid import Droid
from rules.d20.engine.service_log import droid_now
from rules.d20.rulebook import Book
from rules.result import Problem
from rules.terms.typed_figures import altered_weapon_notes, typed_note, weapon_note
from rules.weapons import typed_profile
from rules.wording import listed


def review_problems(document: Document, book: Book) -> Iterator[Problem]:
    droid = droid_now(document, book)
    yield from _unearned_levels(droid)
    # The engine checks the ability increases of a droid that has a class.
    if not document.design.class_levels:
        yield from (each for each in increase_problems(droid, "log:extra-increases") if each.severity == "warning")
    yield from altered_weapon_notes(document.design.weapons, book.weapons)
    for index, row in enumerate(document.design.adjustments):
        yield typed_note(f"typed-adjustment:{row.figure}", f"adjustments.{index}", in_words(row))
    for index, event in enumerate(document.design.service_log):
        field = f"service_log.{index}"
        if isinstance(event, Level):
            if gains := [*event.class_bonuses.in_words, *event.feats]:
                yield typed_note("typed-level", field, f"a level with {listed(gains)}")
            if event.vitality_roll:
                words = f"a roll of {event.vitality_roll:,} for a level’s vitality"
                yield typed_note("typed-vitality", f"{field}.vitality_roll", words)
        elif isinstance(event, Purchase) and event.weapon and (not event.weapon.item or typed_profile(event.weapon)):
            yield weapon_note(field, event.weapon, book.weapons)


def _unearned_levels(droid: Droid) -> Iterator[Problem]:
    """Yield a warning for each level that was logged before the droid had the XP for it."""
    for field, mind in droid.minds_at_levels:
        level = sum(mind.levels.values())
        built = level - len(mind.gains)
        # The built levels that it still has came with their own XP.
        needed = droid.book.constants.programmed_xp * (level * (level - 1) - built * (built - 1))
        if mind.earned_xp < needed:
            message = (
                f"Level {level:,} takes {needed:,} earned XP, and the droid had {mind.earned_xp:,} when it was logged. "
                "Log its adventures first, or ask the GM."
            )
            yield Problem(f"log:level:unearned:{level}", "warning", field, message, "service-log")
