"""Doppelganger copies, which are free second chassis: what ties one to its original, and how many are left."""

from collections.abc import Iterable, Iterator
from hashlib import sha256

from rules.ffg.crafting.attempts import Check, checks_of
from rules.ffg.design import CRAFTER, Design, Document
from rules.ffg.rulebook import Book
from rules.result import Problem, fix
from rules.schema.edits import Edit


def copies_earned(checks: list[Check]) -> int:
    return sum(check.gained("copy") for check in checks if check.passed)


def is_same_build(one: Document, other: Document) -> bool:
    """Return whether two droids have the same chassis and construction rolls."""
    return _rolls(one.design) == _rolls(other.design)


def copies_left(build: Document, saved: Iterable[Document], book: Book) -> int:
    """Return how many Doppelgangers this build has earned that none of the `saved` droids has taken."""
    earned, taken = 0, 0
    # Duplicates and copies repeat a roll, so all of them together earn no more than one droid does.
    earned_once = copies_earned(checks_of(build, book))
    for each in saved:
        if not is_same_build(each, build):
            continue
        if each.design.is_copy:
            taken += 1
        elif each.design.original != construction_digest(each.design, book):
            earned += copies_earned(checks_of(each, book))
    return max(max(earned, earned_once) - taken, 0)


def construction_digest(design: Design, book: Book) -> str:
    """Return a hash of the chassis, its rolls and what the crafter bought with them.

    The GM's spends are left out, since a campaign writes those in later. Documents store this: never change it.
    """
    bought = sorted(
        (spend.option, spend.choice or "")
        for attempt in design.construction
        for spend in attempt.spends
        if book.options[spend.option].spender == CRAFTER
    )
    return sha256(repr((_rolls(design), bought)).encode()).hexdigest()[:16]


def copy_problems(design: Design, book: Book) -> Iterator[Problem]:
    """Yield an error if a copy's chassis or construction is no longer its original's."""
    if design.is_copy and design.original and design.original != construction_digest(design, book):
        message = "A Doppelganger's copy keeps its original's chassis and construction. Undo that, or pay for this one."
        mend = fix("Pay for it", Edit("set", "design.is_copy", False))
        yield Problem("copy:changed", "error", "is_copy", message, "doppelganger", mend)


def _rolls(design: Design) -> tuple[object, ...]:
    """Return the chassis and the symbols of each construction roll."""
    rolls = [attempt.roll for attempt in design.construction if attempt.roll]
    return design.chassis, [(r.success, r.failure, r.advantage, r.threat, r.triumph, r.despair) for r in rolls]
