"""A ready-made droid, whose typed profile stands in for a chassis, a directive and attempts."""

from rules.ffg.design import Document, Profile
from rules.ffg.engine.droid import STATS, Droid, FittedTerm, add_term
from rules.ffg.rulebook import Book, Chassis
from rules.sums import Term

# The slug of its rule, and of the chassis that holds its figures.
READY_MADE = "ready-made"
_SOURCE = "profile"


def profiled_droid(document: Document, profile: Profile, book: Book) -> Droid:
    """Return the droid as its profile has it, before any cybernetics, armor or weapons."""
    scores, stats = dict(profile.characteristics), {slug: getattr(profile, slug) for slug in STATS}
    chassis = Chassis(
        READY_MADE,
        "Ready-made",
        "",
        type=profile.type,
        characteristics=scores,
        strain=profile.strain,
        **stats,
        cost=0,
        rarity=0,
        restricted=False,
        difficulty=0,
        hours=0,
    )
    talents = {slug: rank if book.talents[slug].ranked else 1 for slug, rank in profile.talents.items()}
    figures, skills, ranks = (
        {slug: [Term(_SOURCE, value, "typed")] for slug, value in values.items()}
        for values in (scores | stats, profile.skills, talents)
    )
    return Droid(document, book, chassis, None, figures, skills, ranks)


def adjust(droid: Droid, profile: Profile) -> None:
    """Add the profile's adjustments to the finished figures. None takes a figure below 0."""
    for row in profile.adjustments:
        if amount := max(row.amount, -droid.stat(row.figure)):
            add_term(droid.stats, row.figure, FittedTerm(row.reason or "adjustment", amount, "typed"))
