"""Doppelganger copies: what ties one to its original, and how many are still to be had."""

from collections.abc import Iterable, Iterator
from hashlib import sha256

from rules.edits import Edit
from rules.ffg.checks import Check, checks_of
from rules.ffg.design import CRAFTER, Design, Document
from rules.ffg.rulebook import Book
from rules.result import Problem, fix


def copies_earned(checks: list[Check]) -> int:
    return sum(check.gained("copy") for check in checks if check.passed)


def copies_left(original: Document, saved: Iterable[Document], book: Book) -> int:
    """`saved` are the owner's droids, this one among them. Those that share its chassis and rolls are one batch."""
    rolls = _rolls(original.design)
    batch = (each for each in saved if _rolls(each.design) == rolls)
    return max(sum(-1 if each.design.is_copy else copies_earned(checks_of(each, book)) for each in batch), 0)


def construction_digest(design: Design, book: Book) -> str:
    """The GM's spends are left out, since a campaign writes those in later. Documents store this: never change it."""
    bought = sorted(
        (spend.option, spend.choice or "")
        for attempt in design.construction
        for spend in attempt.spends
        if book.options[spend.option].spender == CRAFTER
    )
    return sha256(repr((_rolls(design), bought)).encode()).hexdigest()[:16]


def copy_problems(design: Design, book: Book) -> Iterator[Problem]:
    if design.is_copy and design.original and design.original != construction_digest(design, book):
        message = "A Doppelganger's copy keeps its original's chassis and construction. Undo that, or pay for this one."
        mend = fix("Pay for it", Edit("set", "design.is_copy", False))
        yield Problem("copy:changed", "error", "is_copy", message, "doppelganger", mend)


def _rolls(design: Design) -> tuple[object, ...]:
    rolls = [attempt.roll for attempt in design.construction if attempt.roll]
    return design.chassis, [(r.success, r.failure, r.advantage, r.threat, r.triumph, r.despair) for r in rolls]
